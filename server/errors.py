"""Faults in what the user gave us. Each message is one sentence, with its cause and its cure."""


class Problem(Exception):
    """Something that the user can put right."""
