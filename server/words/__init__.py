"""Data turned into sentences, in the language of whoever is asking."""
