"""What the two networks take and give. `tools/train` makes them from generated pictures."""

from functools import cache
from importlib import resources

import cv2
import numpy as np

from vision.arrays import Floats, Grey

# The finder looks at a small copy of the picture, and answers for each cell of a grid.
CELL, HAND_CELL = 8, 16
USUAL_DIE = 19  # pixels; it knows dice from half to twice this size
FOUND, FOUND_SHIFT, FOUND_SIZE, FOUND_ANGLE, FOUND_PIPS = 0, slice(1, 3), 3, slice(4, 6), slice(6, 12)

# The face network looks at one die, turned square, in a crop of this many pixels and this many dice across.
CROP, CROP_SPAN = 40, 1.6
KIND, COCKED_UNDER, COCKED_OVER, SHIFT, SIZE = slice(0, 8), 8, 9, slice(10, 12), 12
NOTHING, ODD = 0, 7  # the kinds beside 1 to 6 pips: no die here; a blank, misprinted or spinning one

BLACK, LEAST_CONTRAST = 20, 0.05
LOG = np.log(np.arange(256, dtype=np.float32) + BLACK)


def normalise(grey: Grey) -> Floats:
    """Alike at any exposure, and with dark dice as plain as light ones."""
    light: Floats = cv2.LUT(grey, LOG)
    mean, deviation = (value.item() for value in cv2.meanStdDev(light))
    light -= mean
    light *= 1 / (deviation + LEAST_CONTRAST)
    return light


@cache
def model(name: str) -> Floats:
    return np.frombuffer(resources.files("vision").joinpath("models", f"{name}.onnx").read_bytes(), np.uint8)


def load(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(model(name))


def sigmoid(scores: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(scores / 2))


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
