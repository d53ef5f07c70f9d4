"""Faults that can be told in any language."""


def N_(template: str) -> str:  # noqa: N802
    """Marks a sentence for translation."""
    return template


MIRRORED = N_("The picture is mirrored; switch mirroring off in the camera's settings.")


class TranslatableError(Exception):
    """One sentence with cause and cure. Its fields hold names, numbers and other faults, never words."""

    def __init__(self, template: str, /, **fields: object) -> None:
        super().__init__(template)
        self.template, self.fields = template, fields

    def __eq__(self, other: object) -> bool:
        """The same fault again is no news."""
        return type(other) is type(self) and str(other) == str(self)

    def __hash__(self) -> int:
        return hash(self.template)

    def __str__(self) -> str:
        return self.template.format(**self.fields) if self.fields else self.template


class CalibrationError(TranslatableError):
    """Why a table could not be calibrated."""
