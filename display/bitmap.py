"""One-bit pictures, each held in one integer, so that drawing is a shift and an `or`."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 128, 64
_BINARY = str.maketrans("#.", "10")


class Bitmap(NamedTuple):
    width: int
    height: int
    bits: int = 0  # pixel (x, y) is bit y * WIDTH + x

    def at(self, x: int, y: int) -> int:
        """The bits, moved right and down."""
        return self.bits << (y * WIDTH + x)

    def flip(self, other: "Bitmap", x: int, y: int) -> "Bitmap":
        """Draw `other` on top: lit on a dark ground, dark on a lit one."""
        return Bitmap(self.width, self.height, self.bits ^ other.at(x, y))


def art(rows: Sequence[str]) -> Bitmap:
    """Pixel art, in which '#' is lit and '.' is dark."""
    bits = sum(int(row[::-1].translate(_BINARY), 2) << (y * WIDTH) for y, row in enumerate(rows))
    return Bitmap(len(rows[0]), len(rows), bits)


def solid(width: int, height: int, corner: int = 0) -> Bitmap:
    """A lit rectangle, with `corner` pixels cut off each corner."""
    bits = 0
    for y in range(height):
        cut = max(0, corner - min(y, height - 1 - y))
        bits |= ((1 << (width - 2 * cut)) - 1) << (y * WIDTH + cut)
    return Bitmap(width, height, bits)


def hollow(width: int, height: int, corner: int = 0) -> Bitmap:
    return solid(width, height, corner).flip(solid(width - 2, height - 2, max(0, corner - 1)), 1, 1)


def dotted(width: int) -> Bitmap:
    return art([("#." * width)[:width]])


UP = art(["..#..", ".###.", "#####"])
DOWN = art(["#####", ".###.", "..#.."])
