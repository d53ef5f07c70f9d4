import re

import pypdfium2
import pytest

from server.printing.pdf import kit_pdf
from server.words.language import catalogue, inches, say_count, speaking
from tests.catalogue import texts

POLISH = catalogue("pl")


def fields(text):
    return set(re.findall(r"\{(\w+)", text))


def test_every_text_is_translated_and_no_translation_is_left_over():
    wanted = texts()
    assert len(wanted) > 500
    assert wanted.keys() == POLISH.keys(), "run python -m tests.catalogue, and translate what it adds"
    for text, plural in wanted.items():
        assert [fields(form) for form in POLISH[text]] == (
            [fields(text), fields(plural), fields(plural)] if plural else [fields(text)]
        ), text


@pytest.mark.parametrize(
    ("count", "noun"), [(1, "ofiara"), (2, "ofiary"), (5, "ofiar"), (12, "ofiar"), (22, "ofiary")]
)
def test_plurals(count, noun):
    with speaking("pl"):
        assert say_count("{count} kill", "{count} kills", count) == f"{count} {noun}"


def test_decimal_commas():
    with speaking("pl"):
        assert inches(5.25001) == '5,3"'


def test_a_refusal_and_its_cause_come_in_polish(page):
    answer = page.post("/api/layout/read?lang=pl&name=x.json", data=b"{")
    assert answer.json["error"].startswith("Nie można odczytać x.json: to nie jest poprawny JSON")


def test_the_kits_instructions_come_in_polish():
    with speaking("pl"):
        text = pypdfium2.PdfDocument(kit_pdf(1, 1))[0].get_textpage().get_text_range()
    assert "Wydrukuj i sprawdź rozmiar" in text
