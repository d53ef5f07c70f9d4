"""Faults in what the user gave us. Each message is one sentence, with its cause and its cure."""

from calibration.errors import TranslatableError


class Problem(TranslatableError):
    """Something that the user can put right."""
