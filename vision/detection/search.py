"""One search of one view. "Unsure" always beats a wrong name, so a read must clearly lead its rivals."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from calibration.arrays import Picture, Points
from vision.detection.align import align
from vision.detection.arcs import FEWEST_TEACHERS, Looks
from vision.detection.candidates import climb, motley_places, offsets_within
from vision.detection.collars import (
    CODES,
    MARKER_PX,
    NO_READS,
    PX_PER_MM,
    TURNS,
    Floats,
    Indices,
    Reads,
    angle_between,
)
from vision.detection.edges import edges_shown
from vision.detection.evidence import Evidence
from vision.detection.palette import Palette
from vision.detection.patterns import pattern_lead
from vision.kit.codes import SLOTS

# Scores are sums of log odds. A slot in plain view adds about 2, and a hidden one takes away about 1.
PLAIN_SCORE, PLAIN_LEAD, PLAIN_EDGES = 10.0, 4.0, 7.0
FAINT_SCORE, FAINT_LEAD, FAINT_EDGES = 0.0, 4.5, 5.5
HOPELESS_SCORE = -4.0
EDGE_WORTH, PATTERN_WORTH = 2.0, 35.0
FAINT_MERIT = 15.5
"""Inks and edges together. In a crisp picture, clutter with enough edges reaches about 14."""
PROOF = 23.0
"""Inks, edges and pattern together. In a blurred picture, clutter and wrong names reach about 22."""
PROVEN_EDGES = 5.0
"""Fewer will do with such proof. From the side, a figure and its base hide nearly half of them."""
AMPLE_PROOF = 32.0
"""With this, edges need not fit. From the side, near markers are far crisper than the inks as learned."""
ARC_LEAD, ARC_PROOF = 6.0, 8.0
"""Less proof will do if the stretch that shows leads by so much. Clutter and wrong names reach about 5."""
CRISP_EDGES = 9.8
"""A marker in plain view shows 10 to 12, or about 9 if its slots run into each other."""
FAMILIAR_BONUS, FAMILIAR_EDGES = 5.0, 1.5
"""What a marker is forgiven when it lies where it was last seen."""
EXPECTED_LEAD = 2.0
"""Over every other code. A chance leader would also have to be the one expected, and face the right way."""
EXPECTED_PX, EXPECTED_RAD = 35 * PX_PER_MM, np.radians(45)
"""How roughly people put a model down: by eye, they are often an inch out."""

CLOSEST_PX = 16 * PX_PER_MM
"""Two bases can't stand closer than this."""
SAME_PLACE_PX = 4 * PX_PER_MM
SHORTLIST = 3
FAINTEST_INK = 0.1
_PIXELS_TO_A_DOUBTFUL_PLACE = 5000
"""About 300 places on a whole table."""
_MOST_TO_CENTRE, _MOST_TO_LOOK_AT = 120, 48
"""Of the doubtful places. In a rough picture hundreds score a little, and markers are among the best."""
_NEARBY_PX = 4
"""How far a half-covered marker may lie from where its ink suggests."""
_NEARBY, _ROUND_A_GHOST = offsets_within(_NEARBY_PX, step=2), offsets_within(EXPECTED_PX, step=3)
_OVERLAP_PX = 0.95 * MARKER_PX
"""Two collars whose centres are nearer than this overlap."""
_NEIGHBOUR_PX = 1.2 * MARKER_PX


class Search:
    def __init__(self, view: Picture, palette: Palette, last_seen: Reads, elsewhere: Indices) -> None:
        self._view, self.palette, self._last_seen, self._elsewhere = view, palette, last_seen, elsewhere
        self._evidence = Evidence(view, palette)
        self.found = NO_READS
        self._unread: Points | None = None
        self.is_blurred = True
        """Then inks are mistaken for each other, and more proof is asked. The plain markers tell."""

    @classmethod
    def begin(
        cls,
        view: Picture,
        palette: Palette,
        last_seen: Reads,
        elsewhere: Indices = NO_READS.markers,
        given: Reads = NO_READS,
    ) -> "Search":
        """A search that has taken the markers in plain view. Those known to be `elsewhere` are not sought."""
        search = cls(view, palette, last_seen, elsewhere)
        search._evidence.explain(given)
        search.found = given
        if len(places := search._places()):
            search._take_plain(places)
        return search

    def _places(self) -> Points:
        """Where a marker not yet found may lie. That changes only when one is taken."""
        if self._unread is None:
            inked = self._evidence.places()
            new = inked[(cdist(inked, self._last_seen.places) > SAME_PLACE_PX).all(1)]
            self._unread = np.vstack([self._last_seen.places, new])
        return self._unread[self._has_room(self._unread)]

    def _has_room(self, places: Points) -> NDArray[np.bool_]:
        """For each place, whether it is clear of every marker found so far."""
        return np.asarray((cdist(places, self.found.places) > CLOSEST_PX).all(1))

    def _take_plain(self, places: Points) -> None:
        shortlist, scores = self._shortlist(places[:, None], 2)
        clear = (scores[:, 0] > PLAIN_SCORE) & (scores[:, 0] > scores[:, 1] + PLAIN_LEAD)
        if not clear.any():
            return
        reads = align(self._view, shortlist[np.flatnonzero(clear) * 2], self.palette)
        edges = edges_shown(self._view, reads, self.palette)
        self._take(reads[edges > PLAIN_EDGES], edges[edges > PLAIN_EDGES], room=CLOSEST_PX)
        self.is_blurred = bool(np.median(edges) < CRISP_EDGES)

    def finish(self, expected: Reads = NO_READS, *, thorough: bool = False) -> Reads:
        """Adds the markers in shadow or half covered, and then any that are `expected` and still missing.

        A `thorough` search also tries places that show little ink, as a bleached or dim marker does.
        """
        self._take_all_faint(self._places())
        if thorough:
            self._take_all_faint(self._doubtful_places())
        if len(self.found) >= FEWEST_TEACHERS:
            self._take_by_arcs(self._places())
        while len(expected := expected[expected.are_among(self._sought())]):
            if not len(self._take_expected(expected)):
                break
        return self.found

    def _doubtful_places(self) -> Points:
        most = max(1, self._view[..., 0].size // _PIXELS_TO_A_DOUBTFUL_PLACE)
        places = np.vstack([motley_places(self._view, most), self._evidence.inked_places(FAINTEST_INK, most)])
        places = self._hopeful(places[self._has_room(places)], most=_MOST_TO_CENTRE)
        return self._hopeful(climb(places, self._best_scores, strides=(3,)), FAINT_SCORE, _MOST_TO_LOOK_AT)

    def _take_all_faint(self, places: Points) -> None:
        while len(places) and len(taken := self._take_faint(places)):
            # With those explained, a collar that they half cover may stand out.
            nearest = cdist(places, taken.places).min(1)
            places = places[(nearest > CLOSEST_PX) & (nearest < _NEIGHBOUR_PX)]

    def _take_faint(self, places: Points) -> Reads:
        """Looks harder: all round each place, and at several markers for each."""
        reads, merit, edges = self._leaders(self._hopeful(places), FAINT_SCORE, FAINT_LEAD)
        if not len(reads):
            return reads
        edges = edges + FAMILIAR_EDGES * self._is_familiar(reads)
        needs_proof = self.is_blurred or self.palette.has_wide_bases
        sure = (edges > FAINT_EDGES) & (merit > FAINT_MERIT) & (not needs_proof)
        needed = np.where(edges[~sure] > PROVEN_EDGES, PROOF, AMPLE_PROOF)
        sure[~sure] = self._proof(reads[~sure], merit[~sure]) > needed
        # A faint read that overlaps a better one may be made of that one's ink, so it waits a round.
        return self._take(reads[sure], merit[sure], room=_OVERLAP_PX)

    def _take_by_arcs(self, places: Points) -> None:
        """Takes the half-hidden markers whose other half is decisive, once its blur is allowed for."""
        reads, merit, edges = self._leaders(self._hopeful(places), HOPELESS_SCORE, FAINT_LEAD)
        edges = edges + FAMILIAR_EDGES * self._is_familiar(reads)
        likely = (edges > PROVEN_EDGES) & (self._proof(reads, merit) > ARC_PROOF)
        if likely.any():
            reads = reads[likely]
            leads = Looks(self._view, self.found, self.palette.radii).leads(reads)
            self._take(reads[leads > ARC_LEAD], leads[leads > ARC_LEAD], room=_OVERLAP_PX)

    def _hopeful(
        self, places: Points, least_score: float = HOPELESS_SCORE, most: int | None = None
    ) -> Points:
        scores = self._best_scores(places)
        best = np.argsort(-scores)[:most]
        return places[best[scores[best] > least_score]]

    def _best_scores(self, places: Points) -> Floats:
        return np.asarray(self._evidence.scores(places, self._sought()).max((1, 2), initial=-np.inf))

    def _sought(self) -> Indices:
        """The markers that are neither found nor known to be elsewhere."""
        is_sought = np.ones(len(CODES), bool)
        is_sought[self.found.markers] = is_sought[self._elsewhere] = False
        return np.flatnonzero(is_sought)

    def _proof(self, reads: Reads, merit: Floats) -> Floats:
        lead = pattern_lead(self._view, reads, self.palette, self._evidence.showing(reads))
        return merit + PATTERN_WORTH * lead

    def _take_expected(self, expected: Reads) -> Reads:
        """Takes the expected markers, of which less need show.

        Each must still beat its rivals unaided, or the game would confirm itself.
        """
        reads, merit, edges = self._leaders(self._likeliest_places(expected), HOPELESS_SCORE, EXPECTED_LEAD)
        turned = angle_between(reads.turns[:, None], expected.turns)
        as_expected = (
            (reads.markers[:, None] == expected.markers)
            & (cdist(reads.places, expected.places) < EXPECTED_PX)
            & (turned < EXPECTED_RAD)
        ).any(1)
        sure = as_expected & (edges + FAMILIAR_EDGES > FAINT_EDGES)
        return self._take(reads[sure], merit[sure], room=_OVERLAP_PX)

    def _likeliest_places(self, expected: Reads) -> Points:
        """Near each expectation, the free spot whose inks are most like its marker's."""
        places = []
        for marker, place, turn in zip(expected.markers, expected.places, expected.turns, strict=True):
            spots = place + _ROUND_A_GHOST
            if len(spots := spots[self._has_room(spots)]):
                scores = self._evidence.scores(spots, np.array([marker]))[..., 0]
                places.append(spots[scores[:, angle_between(TURNS, turn) < EXPECTED_RAD].max(1).argmax()])
        return np.array(places).reshape(-1, 2)

    def _leaders(self, places: Points, least_score: float, lead: float) -> tuple[Reads, Floats, Floats]:
        """Near each place, the marker that leads by so much, if one does, with its merit and its edges."""
        if not len(places):
            return NO_READS, NO_READS.turns, NO_READS.turns
        shortlist, scores = self._shortlist(places[:, None] + _NEARBY, SHORTLIST)
        reads = align(self._view, shortlist[np.repeat(scores[:, 0] > least_score, SHORTLIST)], self.palette)
        edges = edges_shown(self._view, reads, self.palette, self._evidence.explained(reads))
        familiar = self._is_familiar(reads)
        merit = self._evidence.support(reads) + EDGE_WORTH * edges + FAMILIAR_BONUS * familiar
        ranks = np.argsort(-merit.reshape(-1, SHORTLIST), axis=1)
        best, second = (ranks[:, :2] + np.arange(0, len(reads), SHORTLIST)[:, None]).T
        best = best[merit[best] - merit[second] > lead]
        return reads[best], merit[best], edges[best]

    def _shortlist(self, spots: Points, length: int) -> tuple[Reads, Floats]:
        """For each row of spots, the best markers not yet found, each at its best spot and turn."""
        rows, tries = np.arange(len(spots))[:, None], spots.shape[1] * len(TURNS)
        tried = sought = self._sought()
        if len(sought) < length:  # nearly the whole kit is placed, so placed markers fill the list
            tried = np.hstack([sought, np.setdiff1d(np.arange(length), sought)])
        scores = self._evidence.scores(spots.reshape(-1, 2), tried).reshape(len(spots), tries, len(tried))
        # In two steps, since `max` is slow over many short rows.
        best = scores.reshape(len(spots), -1, SLOTS, len(tried)).max(1).max(1)
        best[:, len(sought) :] = -np.inf
        ranks = np.argsort(-best, axis=1)[:, :length]
        spot, turn = np.divmod(scores[rows, :, ranks].argmax(2), len(TURNS))
        reads = Reads(tried[ranks].ravel(), spots[rows, spot].reshape(-1, 2), TURNS[turn].ravel())
        return reads, best[rows, ranks]

    def _is_familiar(self, reads: Reads) -> Floats:
        same_marker = reads.markers[:, None] == self._last_seen.markers
        same_place = cdist(reads.places, self._last_seen.places) < SAME_PLACE_PX
        return np.asarray((same_marker & same_place).any(1), float)

    def _take(self, reads: Reads, merit: Floats, room: float) -> Reads:
        """Keeps the best of any that share a name or stand too close."""
        clashes = (cdist(reads.places, reads.places) < room) | (reads.markers[:, None] == reads.markers)
        free = self._has_room(reads.places) & ~reads.are_among(self.found.markers)
        kept: list[int] = []
        for index in np.argsort(-merit):
            if free[index] and not clashes[index, kept].any():
                kept.append(index)
        taken = reads[np.array(kept, int)]
        self._evidence.explain(taken)
        self.found += taken
        if len(taken):
            self._unread = None
        return taken
