"""A one-bit picture as lines of characters, for a terminal."""

from PIL import Image

_BRAILLE = "".join(chr(0x2800 + dots) for dots in range(256))
# The pixel in a character's cell that each bit of its code stands for, lowest bit first.
_HALVES = ((0, 0), (0, 1))
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def as_blocks(image: Image.Image) -> str:
    """Draws the picture in half blocks. The OLED takes 128 columns and 32 lines."""
    return _as_cells(image, _HALVES, " ▀▄█")


def as_braille(image: Image.Image) -> str:
    """Draws the picture in Braille dots. The OLED takes 64 columns and 16 lines."""
    return _as_cells(image, _DOTS, _BRAILLE)


def _as_cells(image: Image.Image, cell: tuple[tuple[int, int], ...], characters: str) -> str:
    width, pixels = image.width, image.convert("L").tobytes()
    across, down = (size + 1 for size in cell[-1])
    lines = []
    for top in range(0, image.height, down):
        codes = [0] * (width // across)
        for bit, (x, y) in enumerate(cell):
            row = pixels[(top + y) * width + x : (top + y + 1) * width : across]
            codes = [code | 1 << bit if pixel > 127 else code for code, pixel in zip(codes, row, strict=True)]
        lines.append("".join(characters[code] for code in codes))
    return "\n".join(lines)
