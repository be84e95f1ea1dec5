"""Names for the kinds of array that pass between the modules here, and quick ways to reduce one."""

from typing import Any, TypeAlias

import cv2
from numpy.typing import NDArray

# OpenCV's stubs do not keep element types, so these say what is meant rather than enforce it.
Grey: TypeAlias = NDArray[Any]  # rows by columns, uint8
Picture: TypeAlias = NDArray[Any]  # grey, or with a last axis of blue, green and red
Floats: TypeAlias = NDArray[Any]


def to_grey(picture: Picture) -> Grey:
    return picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def to_colour(picture: Picture) -> Picture:
    return picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)


def halve(picture: Picture) -> Picture:
    """Averages each square of four pixels. An odd last row or column is dropped."""
    height, width = (max(1, side // 2) for side in picture.shape[:2])
    return cv2.resize(picture[: 2 * height, : 2 * width], (width, height))


def shrink(picture: Picture, width: int, height: int) -> Picture:
    """A copy at this size. Halving first is ten times as fast as INTER_AREA's general case."""
    while picture.shape[1] > 2 * width and picture.shape[0] > 2 * height:
        picture = halve(picture)
    return cv2.resize(picture, (width, height))
