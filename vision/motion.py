"""Whether anything has moved, from a picture small enough to check at every frame."""

import cv2
import numpy as np

from vision.arrays import Grey, shrink

WIDTH = 160
LEAST_CHANGE = 10  # grey levels
LEAST_PIXELS = 3


def glimpse(grey: Grey) -> Grey:
    return shrink(grey, WIDTH, max(1, WIDTH * grey.shape[0] // grey.shape[1]))


def change(before: Grey, after: Grey) -> Grey:
    """The pixels that changed by more than the noise, which most of the picture shows."""
    difference = cv2.absdiff(before, after)
    sample = difference[::5, ::5].ravel()
    usual = int(np.partition(sample, len(sample) * 3 // 4)[len(sample) * 3 // 4])
    return cv2.threshold(difference, LEAST_CHANGE + 3 * min(usual, 6), 1, cv2.THRESH_BINARY)[1]


def moved(before: Grey, after: Grey) -> bool:
    return before.shape != after.shape or cv2.countNonZero(change(before, after)) >= LEAST_PIXELS
