"""From pixels to inches and back."""
