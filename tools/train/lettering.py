"""Dice with numerals, logos and other marks, set in the fonts of two Debian packages."""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Floats, Grey
from vision.synthetic import colours, markings, textures
from vision.synthetic.styles import Style

FONTS = Path("/usr/share/fonts")
SYMBOL_FONT = "truetype/dejavu/DejaVuSans.ttf"
NUMERAL_FONTS = [
    *(f"truetype/dejavu/DejaVu{name}.ttf" for name in ("Sans", "Sans-Bold", "SansMono-Bold", "Serif-Bold")),
    *(
        f"opentype/urw-base35/{name}.otf"
        for name in (
            *("NimbusSans-Regular", "NimbusSans-Bold", "NimbusSansNarrow-Bold", "NimbusSans-BoldItalic"),
            *("URWGothic-Book", "URWGothic-Demi", "URWBookman-Demi", "C059-Bold", "P052-Bold"),
            *("NimbusRoman-Regular", "NimbusRoman-Bold", "NimbusMonoPS-Bold", "Z003-MediumItalic"),
        )
    ),
]
SYMBOLS = "☀☂☃☄★☆☘☠☢☣☤☥☧☨☩☪☫☬☭☮☯☸☹☺☻☼☽♔♕♖♘♚♛♜♝♞♠♣♥♦♨♫♻⚑⚒⚓⚔⚕⚖⚘⚙⚚⚛⚜⚠⚡✂✈✝✠✡✤✦✪✯✵✹✿❁❄❉❖❦➳ΩΨΔΣ"
LETTERS = list("AKMNRWXYQ&@")


@cache
def font(name: str) -> ImageFont.FreeTypeFont:
    if not (FONTS / name).exists():
        sys.exit(f"{FONTS / name} is missing; apt-get install fonts-dejavu-core fonts-urw-base35")
    return ImageFont.truetype(FONTS / name, 96)


def typeset(text: str, name: str, stroke: int = 0) -> Grey:
    page = Image.new("L", (130 * len(text), 150))
    ImageDraw.Draw(page).text((14, 14), text, 255, font(name), stroke_width=stroke)
    return np.asarray(page)


def numerals(rng: Generator, texts: list[str], height: float) -> list[Floats]:
    """Stencils of these numbers, all in one random typeface."""
    name, stroke, stretch = rng.choice(NUMERAL_FONTS), int(rng.choice([0, 0, 0, 1, 2])), rng.uniform(0.8, 1.2)
    plain, marked = rng.random() < 0.12, rng.random() < 0.5
    faces = []
    for text in texts:
        ink = markings.plain_text(text, 3 + 2 * stroke) if plain else typeset(text, name, stroke)
        face = markings.stencil(bent(rng, ink), height, stretch)
        faces.append(markings.with_base_mark(rng, face) if marked and text in ("6", "9") else face)
    return faces


def bent(rng: Generator, ink: Grey) -> Grey:
    """The ink, smoothly distorted, so that a few fonts stand for many."""
    rows, columns = np.indices(ink.shape, np.float32)
    x, y = (cv2.resize(rng.normal(0, 2.2, (5, 5)).astype(np.float32), ink.shape[::-1]) for _ in range(2))
    return cv2.remap(ink, columns + x, rows + y, cv2.INTER_LINEAR)


def with_numerals(rng: Generator, style: Style) -> Style:
    faces = numerals(rng, list("123456"), rng.uniform(0.34, 0.6 if style.ball < 1.45 else 0.72))
    if style.body < 0.42 and rng.random() < 0.4:
        sheen = textures.pearl(rng, (64, 64)) ** rng.uniform(0.3, 1)
        style = replace(style, grain=sheen, pip=rng.uniform(0.7, 0.95), pip_tint=colours.WHITE)
    return replace(style, stencils=dict(enumerate(faces, 1)), red=(), hollow=0)


def logo(rng: Generator) -> Floats:
    chance = rng.random()
    if chance < 0.35:
        ink = typeset(rng.choice(list(SYMBOLS)), SYMBOL_FONT, int(rng.choice([0, 1, 2, 3])))
    elif chance < 0.45:
        ink = typeset("".join(rng.choice(LETTERS, rng.integers(1, 4))), rng.choice(NUMERAL_FONTS), 1)
    else:
        ink = (markings.emblem, markings.crest, markings.crest, markings.skull)[rng.integers(4)](rng)
    return markings.stencil(ink, rng.uniform(0.52, 0.82))


def odd_face(rng: Generator) -> Floats:
    """A Fate die's face, or a number that no d6 has."""
    if rng.random() < 0.6:
        return markings.fate(rng, rng.choice(list("++-- ")))
    number = rng.choice([0, 7, 8, rng.integers(10, 21), rng.integers(10, 99)])
    return numerals(rng, [str(number)], rng.uniform(0.4, 0.65))[0]
