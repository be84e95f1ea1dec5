"""Pieces of a picture, and blocks of them that are stacked and lined up to make a screen."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from display.bitmap import WIDTH, Bitmap, solid
from display.font import SMALL, Font, draw, wrap

LINE = 9  # the pitch of small text: a row for accents, seven for capitals, one for descenders
GUTTER = 6  # kept free on the right, when needed, for the page mark or the scrollbar


class Piece(NamedTuple):
    """Something drawn, and where."""

    part: str  # "title", "face", "headline", "body", "entry", "more" and so on
    x: int
    y: int
    bitmap: Bitmap
    text: str = ""
    font: Font | None = None
    item: int = 0  # which of the screen's faces, bars or entries it belongs to

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom; the last two are just outside."""
        return self.x, self.y, self.x + self.bitmap.width, self.y + self.bitmap.height


class Block(NamedTuple):
    width: int
    height: int
    pieces: tuple[Piece, ...] = ()

    def at(self, x: int, y: int) -> tuple[Piece, ...]:
        return tuple(Piece(p.part, p.x + x, p.y + y, p.bitmap, p.text, p.font, p.item) for p in self.pieces)


NOTHING = Block(0, 0)


def picture(part: str, bitmap: Bitmap, text: str = "", font: Font | None = None, item: int = 0) -> Block:
    return Block(bitmap.width, bitmap.height, (Piece(part, 0, 0, bitmap, text, font, item),))


def lettering(part: str, font: Font, line: str, item: int = 0) -> Block:
    """A folded line, with no room around it."""
    return picture(part, draw(font, line).bitmap, line, font, item)


def small_line(line: str) -> Bitmap:
    """A folded line at the usual pitch. One with an accented capital is a little taller."""
    ink, rise = draw(SMALL, line)
    top = max(0, LINE - 1 - rise)
    return Bitmap(ink.width, top + rise + 1).flip(ink, 0, top)


def inverted(ink: Bitmap, width: int, height: int, x: int) -> Bitmap:
    return solid(width, height, corner=1).flip(ink, x, 0)


@lru_cache(512)
def paragraph(part: str, text: str, width: int = WIDTH) -> tuple[Block, ...]:
    """Small text, a block to each line."""
    return tuple(picture(part, small_line(line), line, SMALL) for line in wrap(SMALL, text, width))


def stack(blocks: Iterable[Block], gap: int = 0, centred: bool = True) -> Block:
    """Top to bottom."""
    blocks = [block for block in blocks if block.height]
    width = max((block.width for block in blocks), default=0)
    pieces: list[Piece] = []
    y = 0
    for block in blocks:
        pieces += block.at((width - block.width) // 2 if centred else 0, y)
        y += block.height + gap
    return Block(width, max(0, y - gap), tuple(pieces))


def beside(blocks: Iterable[Block], gap: int, centred: bool = True) -> Block:
    """Left to right."""
    blocks = [block for block in blocks if block.width]
    height = max((block.height for block in blocks), default=0)
    pieces: list[Piece] = []
    x = 0
    for block in blocks:
        pieces += block.at(x, (height - block.height) // 2 if centred else 0)
        x += block.width + gap
    return Block(max(0, x - gap), height, tuple(pieces))


def height_of(blocks: Iterable[Block]) -> int:
    return sum(block.height for block in blocks)
