"""Whether anything has moved, and where, from a picture small enough to check at every frame."""

import cv2
import numpy as np

from vision.arrays import Grey, shrink
from vision.sight import Face

WIDTH = 160
LEAST_CHANGE = 10  # grey levels
LEAST_PIXELS = 3


def glimpse(grey: Grey) -> Grey:
    return shrink(grey, WIDTH, max(1, WIDTH * grey.shape[0] // grey.shape[1]))


def changed(before: Grey, after: Grey) -> Grey:
    """The pixels that changed by more than the noise, which most of the picture shows."""
    difference = cv2.absdiff(before, after)
    sample = difference[::5, ::5].ravel()
    usual = int(np.partition(sample, len(sample) * 3 // 4)[len(sample) * 3 // 4])
    return cv2.threshold(difference, LEAST_CHANGE + 3 * min(usual, 6), 1, cv2.THRESH_BINARY)[1]


class Motion:
    """What differs between the glimpses of two frames that are `width` pixels across."""

    def __init__(self, before: Grey, after: Grey, width: int) -> None:
        self._changed = changed(before, after) if before.shape == after.shape else np.ones_like(after)
        self._scale = WIDTH / width

    def __bool__(self) -> bool:
        return cv2.countNonZero(self._changed) >= LEAST_PIXELS

    def touches(self, face: Face) -> bool:
        """Only the middle counts: the room shows round a die's edges."""
        reach = 0.3 * face.size
        left, right, top, bottom = (
            max(0, round((middle + side) * self._scale))
            for middle in (face.x, face.y)
            for side in (-reach, reach)
        )
        return int(self._changed[top:bottom, left:right].sum()) >= LEAST_PIXELS
