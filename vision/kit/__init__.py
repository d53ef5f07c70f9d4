"""The printed kit: marker codes, and the artwork that both the PDF and the PNGs are made from."""
