"""Names for the kinds of array that pass between the modules here, and a quick way to shrink one."""

from typing import Any, TypeAlias

import cv2
from numpy.typing import NDArray

# OpenCV's stubs do not keep element types, so these say what is meant rather than enforce it.
Grey: TypeAlias = NDArray[Any]  # rows by columns, uint8
Floats: TypeAlias = NDArray[Any]


def shrink(grey: Grey, width: int, height: int) -> Grey:
    """Always a copy. Halving averages exactly, and is ten times as fast as INTER_AREA's general case."""
    while grey.shape[1] > 2 * width and grey.shape[0] > 2 * height:
        grey = cv2.resize(grey, (grey.shape[1] // 2, grey.shape[0] // 2))
    return cv2.resize(grey, (width, height))
