"""How alike two small pictures of a face are, whichever way round each lies and whatever its colours."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Picture, halve, to_colour
from vision.sight import Face

SIDE, SPAN = 32, 0.9  # pixels and dice across the picture of a face
RIM = 12  # pixels round it in a close-up, since the reader may have misplaced the face
WIDE = SIDE + 2 * RIM
FARTHEST, MOST_ZOOM = 6.5, 1.35  # pixels by which two faces may be shifted to fit; and their scales' ratio
SKETCH = 12  # pixels across the copy by which the likely matches are picked out
ZOOMS = 0.82, 1.0, 1.2
ROUNDS, DAMPING = 4, 0.005  # of Gauss and Newton's method, which refines a fit

_X = np.tile(np.linspace(-1, 1, SIDE, dtype=np.float32), (SIDE, 1))
# A square with round corners and soft edges, so that a neighbour or the floor counts for nothing.
MASK = np.clip(5 - 5 * (_X**4 + _X.T**4) ** 0.25, 0, 1)
_MIDDLE = (WIDE - 1) / 2 * (1 + 1j)
INVERSE = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def close_up(picture: Picture, face: Face) -> Picture:
    """The face turned square, with a rim."""
    times = max(0, math.ceil(math.log2(face.size * SPAN / SIDE / 1.5)))  # halvings, so as to skip no pixel
    side = WIDE * 2**times
    step = cmath.rect(face.size * SPAN / SIDE / 2**times, face.angle)
    cut = _warped(picture, step, complex(face.x, face.y), side)
    for _ in range(times):
        cut = halve(cut)
    return to_colour(cut)


def without_rim(close_up: Picture) -> Picture:
    return close_up[RIM:-RIM, RIM:-RIM]


def _warped(picture: Picture, step: complex, middle: complex, side: int) -> Picture:
    corner = middle - step * (1 + 1j) * (side - 1) / 2
    matrix = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
    return cv2.warpAffine(picture, matrix, (side, side), flags=INVERSE, borderMode=cv2.BORDER_REPLICATE)


def _blurred(picture: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


_COVER = _blurred(MASK, 6)


def _unit(rows: Floats) -> Floats:
    rows = rows - rows.mean(-1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-6))


def ink_of(face: Picture) -> Floats:
    """The mix of blue, green and red in which the pips stand out best from speckles and noise."""
    colours = face.astype(np.float32)
    smooth = _blurred(colours, 1.2)
    ground = _blurred(colours * MASK[..., None], 6) / _COVER[..., None]
    blobs, grain = ((part * MASK[..., None]).reshape(-1, 3) for part in (smooth - ground, colours - smooth))
    noise = grain.T @ grain
    noise += np.eye(3) * (0.03 * np.trace(noise) + 0.3 * len(grain))
    strengths, mixes = np.linalg.eig(np.linalg.solve(noise, blobs.T @ blobs))
    mix = mixes[:, strengths.real.argmax()].real.astype(np.float32)
    return np.asarray(mix if ((blobs @ mix) ** 3).sum() > 0 else -mix)


def marks_of(inked: Floats) -> Floats:
    """What stands out from the face's own colour, at length 1."""
    marks = (_blurred(inked, 1.2) - _blurred(inked * MASK, 6) / _COVER) * MASK
    return np.asarray(marks / (np.linalg.norm(marks) + 1e-6))


class Template:
    """The picture of a face, made ready for matching."""

    def __init__(self, face: Picture) -> None:
        self.face, self.ink = face, ink_of(face)
        self.marks = marks_of(face @ self.ink)
        small = cv2.resize(self.marks, (SKETCH, SKETCH), interpolation=cv2.INTER_AREA)
        self.sketches = _unit(np.array([np.rot90(small, turns).ravel() for turns in range(4)]))


@dataclass(frozen=True)
class Match:
    likeness: float  # the correlation of the two faces' marks
    mismatch: float  # their greatest difference at any one spot, as a share of the boldest mark
    colour_gap: float  # between the two faces, pixel by pixel, in grey levels
    zoom: float  # the size of the face in the close-up, over that in the template


class Probe:
    """A close-up, made ready to be compared with templates."""

    def __init__(self, close_up: Picture) -> None:
        self._close_up = close_up
        self._own = Template(without_rim(close_up))
        self._inked = close_up @ self._own.ink
        windows, self._poses = [], []
        for zoom in ZOOMS:
            step = zoom * SIDE / SKETCH
            small = _warped(np.pad(self._own.marks, RIM), step, _MIDDLE, SKETCH + 4)
            windows.append(sliding_window_view(small, (SKETCH, SKETCH)).reshape(25, -1))
            self._poses += [(zoom, step * complex(x - 2, y - 2)) for y in range(5) for x in range(5)]
        self._windows = _unit(np.concatenate(windows))

    def rough_likeness(self, sketches: Floats) -> Floats:
        """For each of many templates' sketches at once."""
        fits = sketches.reshape(-1, SKETCH**2) @ self._windows.T
        return np.asarray(fits.reshape(len(sketches), -1).max(1))

    def match(self, template: Template) -> Match | None:
        """Nothing, if the two cannot be laid one on the other."""
        fits = template.sketches @ self._windows.T
        turns, pose = np.unravel_index(fits.argmax(), fits.shape)
        marks = np.ascontiguousarray(np.rot90(template.marks, int(turns)))
        if not (fitted := self._fit(marks, *self._poses[pose])):
            return None
        step, shift = fitted
        face = _warped(self._close_up, step, _MIDDLE + shift, SIDE)
        seen = marks_of(face @ self._own.ink)
        # A fit may leave a pip out of the frame, so the two are compared in the close-up's frame too.
        laid = _warped(marks, 1 / step, (SIDE - 1) / 2 * (1 + 1j) - shift / step, SIDE) * (MASK > 0)
        mismatch = max(_mismatch(marks, seen), _mismatch(laid, self._own.marks))
        gaps = _blurred(face.astype(np.float32) - np.rot90(template.face, int(turns)), 1.2)
        colour_gap = math.sqrt(np.average((gaps**2).mean(2), weights=MASK))
        return Match(float(np.vdot(marks, seen)), mismatch, colour_gap, abs(step))

    def _fit(self, marks: Floats, zoom: float, shift: complex) -> tuple[complex, complex] | None:
        """From a rough pose, the step and shift at which the close-up is most like these marks."""
        down, across = np.gradient(marks)
        # How the marks change as the face grows, turns, and moves across and down.
        slopes = np.array([across * _X + down * _X.T, down * _X - across * _X.T, across, down]).reshape(4, -1)
        products = slopes @ slopes.T
        solver = np.linalg.solve(products + DAMPING * np.eye(4) * (products.trace() + 1e-6), slopes)
        step = complex(zoom)
        for _ in range(ROUNDS):
            seen = marks_of(_warped(self._inked, step, _MIDDLE + shift, SIDE))
            error = marks - seen / max(0.5, float(np.vdot(marks, seen)))
            grow, turn, right, lower = (solver @ error.ravel()).tolist()
            shift += step * complex(right, lower)
            step *= 1 + complex(grow, turn) / (SIDE / 2)
        return (step, shift) if abs(shift) <= FARTHEST and 1 / MOST_ZOOM < abs(step) < MOST_ZOOM else None


def _mismatch(one: Floats, other: Floats) -> float:
    """Blurred, so that pips may differ a little in size and place, but none may be missing."""
    one, other = _blurred(one, 2.2), _blurred(other, 2.2)
    return float(abs(one / (one.max() + 1e-6) - other / (other.max() + 1e-6)).max())
