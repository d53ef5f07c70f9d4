"""The kit on paper and as PNG files."""
