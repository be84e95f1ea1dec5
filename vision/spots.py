"""A second opinion that owes nothing to the networks: how many spots of one size a face plainly has."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, to_colour
from vision.sight import Face
from vision.view import View

SIDE, SPAN = 26, 1.04  # a face is cut this many pixels, and dice, across
INNER = np.s_[:, 4:-4, 4:-4]  # clear of the die's edges, even if it is a little out of place
LEVELS = 0.35, 0.6  # shares of the boldest spot's contrast, at each of which the spots are counted
LEAST_AREA = 3  # pixels
ALIKE = 0.45  # the smallest pip's area is at least this share of the largest's


def spots_on(view: View, faces: Sequence[Face]) -> list[tuple[int, ...]]:
    """For each face, the count at each level; 0 where the spots are not all alike."""
    if not faces:
        return []
    colours = to_colour(view.squares(faces, SIDE, SPAN)).reshape(-1, SIDE, SIDE, 3).astype(np.int16)
    inner = colours[INNER].reshape(len(colours), -1, 3)
    body = np.sort(inner[:, ::3], 1)[:, inner.shape[1] // 6]
    blue, green, red = np.moveaxis(abs(colours - body[:, None, None]), -1, 0)
    differences = np.maximum(np.maximum(blue, green), red)
    boldest = np.sort(differences[INNER].reshape(len(colours), -1), 1)[:, -LEAST_AREA, None, None] + 1.0
    return list(zip(*(count_alike(differences > level * boldest) for level in LEVELS), strict=True))


def count_alike(marked: Floats) -> Sequence[int]:
    """For each face, the marks that keep clear of its rim; or 0 unless all are round and of one size."""
    _, _, boxes, _ = cv2.connectedComponentsWithStats(marked.reshape(-1, SIDE).view(np.uint8), connectivity=4)
    areas = [list[int]() for _ in marked]
    for left, top, width, height, area in boxes[1:].tolist():
        face, top = divmod(top, SIDE)
        if area >= LEAST_AREA and min(left, top) > 0 and max(left + width, top + height) < SIDE:
            is_round = 2 * area >= max(width, height) ** 2 * 0.8
            areas[face].append(area if is_round else 0)
    return [len(each) if each and min(each) > ALIKE * max(each) else 0 for each in areas]
