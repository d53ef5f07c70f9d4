"""Why a table could not be calibrated."""


class CalibrationError(Exception):
    """Its message is one sentence with cause and cure."""
