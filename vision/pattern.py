"""A check by geometry alone: how well each of the six pip patterns fits a face."""

import itertools
from collections.abc import Sequence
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
NARROW = {2: 0.7 + 0.7j, 6: 1 + 0.7j}  # on some dice these are drawn in, along and across, by so much
TURNS = (-0.12, 0, 0.12, np.pi / 2 - 0.12, np.pi / 2, np.pi / 2 + 0.12)
PITCHES, RADII = (0.21, 0.245, 0.28), (0.075, 0.11)  # of a die's edge

_line = (np.arange(nets.CROP) - (nets.CROP - 1) / 2) * nets.CROP_SPAN / nets.CROP
POINTS = _line + 1j * _line[:, None]
ON_FACE = (np.maximum(abs(POINTS.real), abs(POINTS.imag)) < 0.4) & (abs(POINTS) < 0.5)
SQUARE = np.maximum(abs(POINTS.real), abs(POINTS.imag)) < 0.44
BESIDE = (np.maximum(abs(POINTS.real), abs(POINTS.imag)) > 0.53) & (abs(POINTS) < 0.64)
MIDDLE = abs(POINTS) < 0.09


def standard(samples: Floats) -> Floats:
    samples = samples - samples.mean(-1, keepdims=True)
    return np.asarray(samples / (np.linalg.norm(samples, axis=-1, keepdims=True) + 1e-6), np.float32)


def drawn(pips: int, narrow: bool, turn: float, pitch: float, radius: float) -> Floats:
    places, squeeze = np.array(PIPS[pips], complex), NARROW.get(pips, 1 + 1j) if narrow else 1 + 1j
    places = (places.real * squeeze.real + 1j * places.imag * squeeze.imag) * pitch * np.exp(1j * turn)
    return np.asarray(np.clip((radius - abs(POINTS[ON_FACE, None] - places).min(1)) * 15 + 0.5, 0, 1))


@cache
def templates() -> Floats:
    """By pips, then by pixel, then by variant."""
    variants = list(itertools.product((False, True), TURNS, PITCHES, RADII))
    patterns = standard(np.array([[drawn(pips, *variant) for variant in variants] for pips in PIPS]))
    return patterns.transpose(0, 2, 1).copy()


def contrast(crop: Grey) -> float:
    """Of the marks on a face; or, as pips can be washed out, of the face with what lies round it."""
    face = crop[ON_FACE]
    return float(max(np.ptp(face), abs(face.mean() - np.median(crop[BESIDE]))))


def has_lamp(crop: Grey) -> bool:
    """Marks that burn out to white on a dark ground, as fairy lights do."""
    return bool(crop[ON_FACE].max() >= 235 and np.median(crop[ON_FACE]) < 170)


def is_blank_square(crop: Grey) -> bool:
    """The shape of a die with nothing on it. A round lamp that fills the corners spills over the sides."""
    face = crop[SQUARE]
    return bool(abs(face.mean() - np.median(crop[BESIDE])) > 70 + 6 * face.std())


def middle_burnt_out(crop: Grey) -> bool:
    """Glare there could hide the pip that tells a 2 from a 3, or a 4 from a 5."""
    return bool(crop[MIDDLE].mean() >= 245 and np.percentile(crop[ON_FACE], 75) < 235)


def fits(crops: Sequence[Grey]) -> Floats:
    """For each crop of a face, its best correlation with 1 to 6 pips, light or dark."""
    faces = np.array(crops, np.float32).reshape(-1, ON_FACE.size).compress(ON_FACE.ravel(), 1)
    return np.asarray(abs(standard(faces) @ templates()).max(2).T)
