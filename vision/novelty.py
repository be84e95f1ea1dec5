"""Measures what is on the floor, without the networks, so that a die they pass over is still noticed.

A die brings edges that the empty tray lacks, and that the LEDs light. Where there are such edges and no die
was read, something is unexplained.
"""

import cmath
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.sight import Face
from vision.view import LOG, Thumbnails, led_light

NOISE = 0.06  # the edges of a plain surface, as a step in the logarithm of its grey
STRONGEST = 0.6  # a bolder edge counts no more, so that one bulb does not weigh as much as a die
COVER = 1.35  # dice across what a die that was read explains, with its blurred outline
SIDES = 0.08  # a die's sides reach about this share of the way to the picture's middle
FAINTEST_PATCH, FAINTEST_STRAY = 0.05, 0.01
MOST_PATCHES = 2
FAINTEST_SPOT, SURROUNDINGS = 0.2, (31, 31)  # a step in the logarithm of the grey; and a thumbnail's pixels
SQUARE, SWAY = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)
CORNERS = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j]) / 2


def edges(light: Floats) -> Floats:
    return cv2.morphologyEx(light, cv2.MORPH_GRADIENT, SQUARE)


def new_edges(lit: Grey, dark: Grey | None, empty: Grey | None) -> Floats:
    """The edges that are not in the empty tray and, as far as is known, not the room's."""
    new = edges(cv2.LUT(lit, LOG))
    before = dark if empty is None else empty
    if before is not None:
        new -= cv2.dilate(edges(cv2.LUT(before, LOG)), SQUARE)
    if dark is not None:
        new = np.minimum(new, edges(by_the_leds(lit, dark)))
        new = np.minimum(new, lit_spots(lit, dark) + NOISE)
    return np.asarray(np.clip(new - NOISE, 0, STRONGEST))


def by_the_leds(lit: Grey, dark: Grey) -> Floats:
    """The room's lamps flicker, so a little more than the dark frame is taken away."""
    room: Grey = cv2.convertScaleAbs(dark, alpha=1.05)
    return np.asarray(led_light().take(lit.astype(np.uint16) << 8 | room))


def lit_spots(lit: Grey, dark: Grey) -> Floats:
    """Where the LEDs light something more than its surroundings. A bulb or a swaying head is no such spot."""
    light = by_the_leds(lit, cv2.dilate(dark, SWAY))
    return cv2.dilate(light - cv2.blur(light, SURROUNDINGS) - FAINTEST_SPOT, SQUARE)


def mean_over(new: Floats, die: float) -> Floats:
    side = int(die / 2) * 2 + 1
    return cv2.blur(new, (side, side), borderType=cv2.BORDER_CONSTANT)


def lies_beyond(floor: Floats, small: Thumbnails, die: float) -> bool:
    """Whether something new lies outside these corners. They are too close if a wall's foot was unseen."""
    new = new_edges(small.lit, None, small.empty)
    cv2.fillConvexPoly(new, np.rint(floor * small.scale).astype(np.int32), (0,))
    return bool(mean_over(new, die * small.scale).max() > FAINTEST_STRAY)


def outline_of(die: Face, small: Thumbnails) -> Floats:
    """The corners, in a thumbnail's pixels, of what a die accounts for."""
    middle, place = complex(*small.lit.shape[::-1]) / 2, complex(die.x, die.y) * small.scale
    face = place + CORNERS * cmath.rect(die.size * small.scale * COVER, die.angle)
    corners = np.concatenate([face, face + (middle - place) * SIDES])
    return cv2.convexHull(corners.view(float).reshape(-1, 2).astype(np.int32))


class Novelty:
    """How much is new at each place: the mean of the new edges over a die's square, from 0 to 0.6."""

    def __init__(self, small: Thumbnails, die: float, read: Sequence[Face]) -> None:
        """The dice that were `read` are left out. Sizes and places are in the full picture's pixels."""
        self._scale, self._die = small.scale, die
        new = new_edges(small.lit, small.dark, small.empty)
        for face in read:
            cv2.fillConvexPoly(new, outline_of(face, small), (0,))
        self._means = mean_over(new, die * small.scale)

    def at(self, face: Face) -> float:
        height, width = self._means.shape
        row, column = int(face.y * self._scale), int(face.x * self._scale)
        return float(self._means[row, column]) if 0 <= row < height and 0 <= column < width else 0.0

    def patches(self) -> list[Face]:
        """The places with the most that is unexplained, as faces of the usual size."""
        means, found = self._means.copy(), list[Face]()
        while len(found) < MOST_PATCHES:
            _, most, _, (column, row) = cv2.minMaxLoc(means)
            if most < FAINTEST_PATCH:
                break
            found.append(Face((column + 0.5) / self._scale, (row + 0.5) / self._scale, self._die, 0))
            cv2.circle(means, (column, row), round(1.4 * self._die * self._scale), (0,), -1)
        return found
