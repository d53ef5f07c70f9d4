"""Profiles, weapons, charts and dice: who hits whom on what. Nothing here knows the table."""
