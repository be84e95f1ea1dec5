"""What the networks take and give. `tools/train` makes them from generated pictures."""

from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats

FOLDER = Path(__file__).with_name("models")

# The finder looks at a small copy of the floor, and answers for each cell of a grid.
CELL, HAND_CELL = 8, 16
UNIT = 19  # pixels; its sizes are logarithms of a die's edge over this
FOUND, FOUND_SHIFT, FOUND_SIZE, FOUND_ANGLE = 0, slice(1, 3), 3, slice(4, 6)

# The face networks look at one die, turned square, in a crop of this many pixels and this many dice across.
CROP, CROP_SPAN = 40, 1.6
KINDS, COCKED_UNDER, COCKED_OVER, SHIFT, SIZE = slice(0, 15), 15, 16, slice(17, 19), 19
# Kinds 1 to 6 are pips, and NUMERAL + 1 to NUMERAL + 6 are numerals. An odd thing is die-sized, but no d6.
NOTHING, ODD, NUMERAL, LOGO = 0, 7, 7, 14


def load(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer((FOLDER / f"{name}.onnx").read_bytes(), np.uint8))


def sigmoid(scores: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(scores / 2))


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
