"""What goes into the pipeline beside a frame, and what comes out of it.

Places here are inches on the table's surface, as the camera has them: a model on a hill appears shifted.
"""

from dataclasses import dataclass, field
from enum import Enum, auto

from calibration.errors import CalibrationError
from calibration.model import Calibration, TableSize
from vision.kit.codes import MarkerId, MarkerSide


@dataclass(frozen=True)
class Sighting:
    """Where one marker is believed to lie."""

    marker: MarkerId
    side: MarkerSide
    x: float
    y: float
    facing: float
    seen: bool
    """False for a marker that is remembered, but hidden just now."""


class Shows(Enum):
    """What the camera sees at the last place of a marker that it does not read."""

    HAND = auto()
    """A hand or an arm, or whatever else is moving there."""
    COLLAR = auto()
    """The marker may well lie there still, too buried by its neighbours or too faint to be read."""
    COVER = auto()
    """Something else that keeps still, such as the model on its side."""
    MAT = auto()
    """The bare table, or another marker in its stead."""


@dataclass(frozen=True)
class Absence:
    """A marker that has been read, and is not read now."""

    shows: Shows
    since_s: float
    """The frame time since which its place has shown that."""


@dataclass(frozen=True)
class Expectation:
    """A place where the game thinks that a marker may be."""

    marker: MarkerId
    x: float
    y: float
    facing: float


Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Light:
    """What a projector throws on the table."""

    areas: tuple[Outline, ...] = ()
    """Filled shapes: lines, parts of rings, numbers. A marker that lies wholly inside one may not be read."""
    is_pattern: bool = False
    """The projector's whole picture is a pattern, under which nothing can be believed."""


NO_LIGHT = Light()


class Belief(Enum):
    """What the game makes of a piece of terrain, given what the camera has said of it."""

    IN_PLACE = auto()
    IN_DOUBT = auto()
    """The piece is being asked about, so how its place looks now is not how the piece does."""
    VOUCHED_FOR = auto()
    """Somebody has said that the piece stands in its outline, however that looks."""


@dataclass(frozen=True)
class ExpectedPiece:
    outline: Outline
    """Round the piece's foot, perhaps roughly."""
    height: float = 0
    """About how far above the table most of the piece seems to be."""
    is_ground: bool = False
    """The piece fills most of its outline, as a hill does and a ruin does not."""
    belief: Belief = Belief.IN_PLACE


@dataclass(frozen=True)
class Displacement:
    """A piece of terrain that is not in its outline."""

    lies: Outline | None
    """The outline, corner for corner, where the piece is now. None if it cannot be found."""
    since_s: float


@dataclass(frozen=True)
class Expected:
    """What the game knows. It says where to look harder, and never what is there."""

    table: TableSize | None = None
    standing: tuple[Expectation, ...] = ()
    sent: tuple[Expectation, ...] = ()
    """Where markers may be about to land. One marker may have several such places."""
    game: str = ""
    """Plain rings take their names from the game, so they are named afresh when this changes."""
    light: Light = NO_LIGHT
    """The light as it is now. The pipeline allows for the camera's lag."""
    terrain: tuple[ExpectedPiece, ...] = ()
    is_set_up: bool = False
    """Pieces are still being laid, so one that cannot be found is no news."""


NOTHING_EXPECTED = Expected()


class Tracking(Enum):
    """Whether the picture can be believed. Unless it is verified, the sightings are held as they were."""

    CHECKING = auto()
    """In doubt for the moment, as it is after every knock."""
    VERIFIED = auto()
    NOT_FOUND = auto()
    LOST = auto()
    TORN = auto()
    DARK = auto()

    @property
    def is_held(self) -> bool:
        """Whether the doubt has lasted, so that no marker counts as seen."""
        return self not in (Tracking.VERIFIED, Tracking.CHECKING)


class Coordinates:
    """Which inches mean which spot of the table. They outlast a knock, and end with a recalibration."""


Calibrations = dict[Coordinates, Calibration]


@dataclass(frozen=True)
class Observation:
    """All that the pipeline knows after a frame: whether the picture can be believed, and every sighting."""

    tracking: Tracking = Tracking.CHECKING
    fault: CalibrationError | None = None
    """Why the table is not found."""
    calibrations: Calibrations = field(default_factory=dict)
    """The calibrations that fit the picture as it is now, the present one last. Empty until one does."""
    sightings: tuple[Sighting, ...] = ()
    faceless: bool = False
    """The sightings are of plain rings, whose facings are only guesses."""
    game: str | None = None
    """The game for which plain rings were named, or of which a photo was taken. None if any game will do."""
    photo: int | None = None
    """The frame's number, if it is a photo. Nothing is then known of the camera's height."""
    cards_disagree: bool = False
    """The corners were set by hand, and cards in view put them elsewhere."""
    uncut: bool = False
    """The picture is of a rehearsal: the card sheet or, on a known table, a sheet of markers."""
    mirrored: bool = False
    """The markers show as in a mirror, so none is read."""
    time_s: int = 0
    """The frame's time in whole seconds, so that a still table gives one new observation a second."""
    absences: dict[MarkerId, Absence] = field(default_factory=dict)
    """The markers that are not read, with those that have left `sightings` because their places lie bare."""
    put_down_s: dict[MarkerId, float] = field(default_factory=dict)
    """For each of `sightings`, the frame time since which the marker has lain there."""
    still_since_s: float | None = None
    """The frame time since which nothing has moved on the table. None while something does."""
    terrain: dict[Outline, Displacement | None] = field(default_factory=dict)
    """The expected pieces of which anything is known. None for one that is in its outline."""

    @property
    def coordinates(self) -> Coordinates | None:
        return next(reversed(self.calibrations), None)

    @property
    def calibration(self) -> Calibration | None:
        return next(reversed(self.calibrations.values()), None)
