"""A check by geometry alone: how well each of the six pip patterns fits a face."""

import itertools
from functools import cache

import numpy as np

from vision import networks as nets
from vision.arrays import Floats, Grey

CORNERS = (-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j)
PIPS = {
    1: (0,),
    2: CORNERS[:2],
    3: (0, *CORNERS[:2]),
    4: CORNERS,
    5: (0, *CORNERS),
    6: (*CORNERS, -1, 1),
}
TURNS = (-0.12, 0, 0.12, np.pi / 2 - 0.12, np.pi / 2, np.pi / 2 + 0.12)
PITCHES, RADII = (0.21, 0.245, 0.28), (0.075, 0.11)  # of a die's edge

_line = (np.arange(nets.CROP) - (nets.CROP - 1) / 2) * nets.CROP_SPAN / nets.CROP
POINTS = _line + 1j * _line[:, None]
ON_FACE = (np.maximum(abs(POINTS.real), abs(POINTS.imag)) < 0.4) & (abs(POINTS) < 0.5)


def standard(samples: Floats) -> Floats:
    samples = samples - samples.mean(-1, keepdims=True)
    return np.asarray(samples / (np.linalg.norm(samples, axis=-1, keepdims=True) + 1e-6), np.float32)


@cache
def templates() -> Floats:
    """By pips, then by turn, pitch and radius, then by pixel."""
    drawn = [
        [
            np.clip(
                (radius - abs(POINTS[ON_FACE, None] - np.array(pips) * pitch * np.exp(1j * turn)).min(1)) * 15
                + 0.5,
                0,
                1,
            )
            for turn, pitch, radius in itertools.product(TURNS, PITCHES, RADII)
        ]
        for pips in PIPS.values()
    ]
    return standard(np.array(drawn))


def fits(crop: Grey) -> Floats:
    """For 1 to 6 pips, light or dark, the best correlation with the crop of a face."""
    return np.asarray(abs(templates() @ standard(crop[ON_FACE])).max(1))
