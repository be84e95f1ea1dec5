"""The usual recipe for reading dice, to measure our reader against: find blobs, and group them by distance.

python -m tools.recipe IMAGE...
"""

import sys

import cv2
import numpy as np

from firmware.media.pictures import load_picture
from vision.arrays import to_grey

WIDTH = 640
NEIGHBOURS = 4.2  # pip diameters: the two pips of a 2 are about this far apart


def detector(colour: int) -> cv2.SimpleBlobDetector:
    settings = cv2.SimpleBlobDetector_Params()
    settings.blobColor, settings.thresholdStep = colour, 10
    settings.filterByInertia, settings.minInertiaRatio = True, 0.6
    return cv2.SimpleBlobDetector_create(settings)


DETECTORS = detector(0), detector(255)


def count_pips(picture: np.ndarray) -> list[int]:
    """The pips on each die, sorted."""
    grey = to_grey(picture)
    scale = WIDTH / max(grey.shape)
    smooth = cv2.medianBlur(cv2.resize(grey, None, fx=scale, fy=scale), 5)
    groups: list[list[cv2.KeyPoint]] = []
    for blob in (blob for each in DETECTORS for blob in each.detect(smooth)):
        near = [g for g in groups if any(cv2.norm(blob.pt, b.pt) < NEIGHBOURS * blob.size for b in g)]
        groups = [g for g in groups if g not in near] + [[blob, *(b for g in near for b in g)]]
    return sorted(map(len, groups))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(name, *count_pips(load_picture(name)))
