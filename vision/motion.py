"""When each part of the picture last changed, from a copy small enough to check at every frame."""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Grey, Picture
from vision.sight import Face
from vision.view import LOG, thumbnail

LEAST_CHANGE = 10  # grey levels
LEAST_DETAIL = 0.1  # a change of detail, as a share of the brightness
LEAST_PIXELS = 3


def changed(before: Grey, after: Grey) -> Grey:
    """The pixels that changed by more than the noise, which most of the picture shows."""
    difference = cv2.absdiff(before, after)
    sample = difference[::5, ::5].ravel()
    usual = int(np.partition(sample, len(sample) * 3 // 4)[len(sample) * 3 // 4])
    return cv2.threshold(difference, LEAST_CHANGE + 3 * min(usual, 6), 1, cv2.THRESH_BINARY)[1]


def detail_changed(before: Grey, after: Grey) -> Floats:
    """The pixels that changed unlike their neighbours. A shadow or a lamp changes them all alike."""
    ratio = cv2.LUT(after, LOG) - cv2.LUT(before, LOG)
    return np.asarray(abs(ratio - cv2.blur(ratio, (3, 3))) > LEAST_DETAIL / 2)


class Motion:
    def __init__(self) -> None:
        self.latest = -math.inf  # when anything last changed, be it only the light
        self._rest: Grey = np.empty((0, 0), np.uint8)  # the picture as it has been since then
        self._stirred: Floats = np.empty((0, 0))  # when each pixel's detail last changed
        self._scale = 1.0

    def see(self, frame: Picture, seconds: float) -> bool:
        """Whether the frame differs from the last one that did."""
        small = thumbnail(frame)
        self._scale = small.shape[1] / frame.shape[1]
        if small.shape != self._rest.shape:
            self._stirred = np.full(small.shape, seconds, float)
        elif cv2.countNonZero(different := changed(self._rest, small)) >= LEAST_PIXELS:
            self._stirred[detail_changed(self._rest, small) & different.view(bool)] = seconds
        else:
            return False
        self._rest, self.latest = small, seconds
        return True

    def last_stirred(self, face: Face) -> float:
        """When something last moved at this face. Only its middle counts: the room shows round its edges."""
        reach = max(1.5, 0.36 * face.size * self._scale)
        left, right, top, bottom = (
            max(0, round((middle + 0.5) * self._scale + side))
            for middle in (face.x, face.y)
            for side in (-reach, reach)
        )
        times = np.sort(self._stirred[top:bottom, left:right], None)
        return float(times[-LEAST_PIXELS]) if len(times) >= LEAST_PIXELS else -math.inf
