import string
import unicodedata

import pytest

from display.font import BOLD, BOX, HUGE, LARGE, SMALL, draw, fold, glyph, measure, pictures, wrap

FONTS = pytest.mark.parametrize("font", [SMALL, BOLD, LARGE, HUGE], ids=lambda font: font.name)
LATIN_1 = "".join(letter for letter in map(chr, range(0xC0, 0x100)))
REPERTOIRE = string.ascii_letters + string.digits + string.punctuation + LATIN_1 + "½°±←→↑↓…"


@FONTS
def test_every_character_has_a_picture_of_its_own(font):
    assert fold(REPERTOIRE) == REPERTOIRE
    assert len({glyph(font, character) for character in REPERTOIRE + BOX}) == len(REPERTOIRE) + 1


@FONTS
def test_the_art_is_rectangular_and_capitals_are_as_tall_as_declared(font):
    for rows in pictures(font).values():
        assert len(set(map(len, rows))) == 1 and set("".join(rows)) <= {"#", "."}
    for letter in string.ascii_uppercase + string.digits + "ÐÞÆ":
        assert glyph(font, letter).rise == glyph(font, letter).bitmap.height == font.capital, letter


@FONTS
def test_a_line_is_drawn_as_wide_as_it_is_measured(font):
    assert draw(font, "Þú á 5").bitmap.width == measure(font, "Þú á 5")


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("\u201cGrýla\u2019s\u201d \u2014 \u22122", '"Grýla\'s" - -2'),
        (unicodedata.normalize("NFD", "Þvörusleikir Ása"), "Þvörusleikir Ása"),
        ("Dvořák, Łódź, Nguyễn", "Dvorák, Lódz, Nguyen"),
        ("a\tb\nc\xa0d", "a b c d"),
        ("🎲雪\x00\ud800≠", BOX * 5),
    ],
)
def test_folding(text, drawn):
    assert fold(text) == drawn


def test_any_character_can_be_drawn():
    for character in set(fold("".join(map(chr, range(0x2400))))) - {" "}:
        assert glyph(SMALL, character).bitmap.bits and glyph(HUGE, character).bitmap.bits


def test_words_are_broken_only_when_wider_than_a_line():
    assert wrap(SMALL, "Snowglobe of Dubious Omens", 70) == ("Snowglobe of", "Dubious Omens")
    assert wrap(SMALL, "a " + "m" * 12, 30) == ("a", "mmmmm", "mmmmm", "mm")
    assert wrap(SMALL, "  ") == ()


@FONTS
@pytest.mark.parametrize(("first", "last"), [("\u0430", "\u045f"), ("\u03b1", "\u03c9")])
def test_cyrillic_and_greek_letters_each_have_a_picture(font, first, last):
    letters = "".join(map(chr, range(ord(first), ord(last) + 1)))
    assert fold(letters + letters.upper()) == letters + letters.upper()
    assert len({glyph(font, letter) for letter in letters + BOX}) == len(letters) + 1
