import functools
import re

import cv2
import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from calibration.cards import Corner, clear_cards
from server.printing.pdf import kit_pdf
from server.printing.pngs import PX_PER_MM
from vision.kit.artwork import marker_piece
from vision.kit.codes import BY_ID
from vision.kit.raster import rasterise
from vision.quality import darkest, lightest

MM_PER_POINT = 25.4 / 72
A4, LETTER = (210, 297), (215.9, 279.4)


@functools.cache
def kit(heroes=12, zombies=48, **options):
    return pdfium.PdfDocument(kit_pdf(heroes, zombies, **options))


def rendered(page, px_per_mm):
    return np.asarray(page.render(scale=px_per_mm * MM_PER_POINT).to_pil().convert("RGB"))


def text_of(page):
    return page.get_textpage().get_text_bounded()


def coloured(picture):
    return lightest(picture) - darkest(picture) > 100


def spans(flags):
    """The middle and the length of each run of true values."""
    starts, ends = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).T
    return (starts + ends) / 2, ends - starts


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_every_page_fits_the_paper_with_a_centimetre_to_spare(paper):
    for page in *kit(16, 80), *kit(1, 20, squares=True):
        assert np.all(np.multiply(page.get_size(), MM_PER_POINT) <= np.add(paper, 0.01))
        inked = darkest(rendered(page, 2)) < 250
        assert inked.sum() == inked[20:-20, 20:-20].sum() > 0


def test_the_kit_is_vector_art_and_asks_not_to_be_scaled():
    kinds = {item.type for page in kit() for item in page.get_objects()}
    assert kinds == {pdfium.raw.FPDF_PAGEOBJ_PATH, pdfium.raw.FPDF_PAGEOBJ_TEXT}
    assert not pdfium.raw.FPDF_VIEWERREF_GetPrintScaling(kit())


def test_the_kit_asks_for_one_side_of_the_paper():
    assert pdfium.raw.FPDF_VIEWERREF_GetDuplex(kit()) == pdfium.raw.Simplex


@pytest.mark.parametrize(("heroes", "zombies", "pages"), [(12, 48, 5), (16, 80, 7), (0, 21, 4), (0, 0, 2)])
def test_the_kit_has_as_many_markers_as_asked(heroes, zombies, pages):
    _, *others = kit(heroes, zombies)
    names = re.findall(r"[HZ]\d+", " ".join(map(text_of, others)))
    asked = [f"H{n + 1}" for n in range(heroes)] + [f"Z{n + 1}" for n in range(zombies)]
    assert sorted(names) == sorted(asked * 2)  # On its plate, and in its middle.
    assert len(kit(heroes, zombies)) == pages


@pytest.mark.parametrize(("heroes", "zombies"), [(17, 0), (0, 81), (-1, 0)])
def test_markers_that_do_not_exist_are_refused(heroes, zombies):
    with pytest.raises(ValueError, match="up to 16 heroes and 80 zombies"):
        kit_pdf(heroes, zombies)


def test_every_page_has_the_version_its_number_and_a_50_mm_bar():
    for number, page in enumerate(kit(), start=1):
        assert re.search(rf"kit v1\W+page {number} of 5", text_of(page))
        _, lengths = spans(rendered(page, 5)[-59].min(axis=1) < 200)
        assert lengths.max() / 5 == pytest.approx(50, abs=0.4)


@pytest.mark.parametrize(("marker", "counts"), [("H1", (1, 0)), ("Z1", (0, 1))])
def test_a_printed_marker_matches_its_png(marker, counts):
    png = rasterise(marker_piece(BY_ID[marker]), PX_PER_MM)
    on_paper = np.asarray(Image.alpha_composite(Image.new("RGBA", png.size, "white"), png).convert("RGB"))
    page = rendered(kit(*counts)[1], PX_PER_MM)
    left, top = np.subtract(*(cv2.boundingRect(coloured(p).view(np.uint8))[:2] for p in (page, on_paper)))
    printed = page[top : top + png.height, left : left + png.width]
    differs = (lightest(cv2.absdiff(printed, on_paper)) > 60).view(np.uint8)
    assert not cv2.erode(differs, np.ones((4, 4)), borderValue=0).any()  # Only edges may differ.


@pytest.mark.parametrize(("zombies", "across", "down"), [(20, 6, 5), (6, 3, 5), (1, 2, 2)])
def test_every_cut_between_squares_is_straight_through_and_counted(zombies, across, down):
    page = kit(0, zombies, squares=True)[1]
    picture = rendered(page, 8)
    ink = darkest(picture) < 230
    rows = spans(ink[:, 12 * 8 : -12 * 8].all(axis=1))[0].astype(int)
    columns = spans(ink[rows[0] : rows[-1]].all(axis=0))[0].astype(int)
    assert np.diff(rows) / 8 == pytest.approx([45] * (across - 1), abs=0.2)
    assert np.diff(columns) / 8 == pytest.approx([45] * (down - 1), abs=0.2)
    assert not coloured(picture)[rows].any()
    assert not coloured(picture)[:, columns].any()
    corner = ink[rows[0] :, columns[0] :][8:104, 8:14]
    assert not corner.any()  # No line to snip along.
    assert f"Straight cuts: {across + down}." in text_of(page)


def test_only_markers_have_colour_and_only_cards_look_like_cards():
    instructions, cards = (rendered(page, 4) for page in kit(0, 0))
    assert not coloured(instructions).any()
    assert not coloured(cards).any()
    assert clear_cards(instructions) == []


def test_cards_are_found_at_their_true_size_in_the_middle_of_their_cut_lines():
    page = rendered(kit()[4], 8)
    cards = {card.corner: card.outline for card in clear_cards(page)}
    assert set(cards) == set(Corner)
    for outline in cards.values():
        assert np.hypot(*(outline - np.roll(outline, 1, axis=0)).T) / 8 == pytest.approx([66] * 4, abs=0.3)
        x, y = outline.mean(axis=0)
        clear_of_the_pattern = 35 * 8
        for line, middle in (
            (page[int(y) + clear_of_the_pattern], x),
            (page[:, int(x) + clear_of_the_pattern], y),
        ):
            offsets = (spans(line.min(axis=1) < 230)[0] - middle) / 8
            assert offsets[abs(offsets) < 46] == pytest.approx([-45, 45], abs=0.25)


def test_the_ruler_and_the_sticks_are_true():
    def lengths_of_lines(ink):
        return {round(length / 8 / 25.4, 1) for line in ink for length in spans(line)[1]}

    ink = darkest(rendered(kit()[0], 8)) < 128
    assert 6.0 in lengths_of_lines(ink)
    assert 8.0 in lengths_of_lines(ink.T)
    between_lettering_and_edge = ink[:, round(198.2 * 8)]
    ends = spans(between_lettering_and_edge)[0][-4:-1] / 8  # The check bar comes last.
    assert np.diff(ends) == pytest.approx([4 * 25.4] * 2, abs=0.2)
