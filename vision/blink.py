"""Whether a frame with the LEDs off can be trusted as the twin of a lit one."""

from vision.arrays import Picture, shrink, to_grey
from vision.view import THUMBNAIL

BANDS = 8  # a rolling shutter can catch the LEDs in some rows only
DIMMED = 0.8  # at most this much of its grey is left to what the LEDs lit
LEAST_DIMMED = 0.03  # the share of each band, walls if nothing else, that must have dimmed so


def is_dark(lit: Picture, dark: Picture) -> bool:
    """Whether the LEDs were off for the whole of the dark frame."""
    if lit.shape[:2] != dark.shape[:2]:
        return False
    on, off = (to_grey(shrink(frame, THUMBNAIL, 12 * BANDS)) for frame in (lit, dark))
    dimmed = on * DIMMED > off + 1.0
    return bool(dimmed.reshape(BANDS, -1).mean(1).min() > LEAST_DIMMED)
