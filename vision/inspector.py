"""The close look: what each candidate is, from the picture at its full resolution."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision import networks as nets
from vision.arrays import Floats, Grey, shrink
from vision.reading import Mount
from vision.sight import Face


@dataclass(frozen=True)
class Opinion:
    face: Face  # moved to where the network says that the die is
    odds: Floats  # of nothing, 1 to 6 pips, and an odd die
    cocked: float
    crop: Grey = field(compare=False)  # what was looked at


def crop(grey: Grey, face: Face) -> Grey:
    """The face turned square. It is sampled finely and then shrunk, so that no pip falls between samples."""
    side = nets.CROP * (2 if face.size < 100 else 4)
    step = cmath.rect(face.size * nets.CROP_SPAN / side, face.angle)
    corner = complex(face.x, face.y) - step * (1 + 1j) * (side - 1) / 2
    matrix = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(grey, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return shrink(fine, nets.CROP, nets.CROP)


def outward(grey: Grey, faces: Sequence[Face]) -> Floats:
    """Where a die is in the picture says which of its sides should show if it lies flat."""
    middle = complex(grey.shape[1], grey.shape[0]) / 2
    ways = [(complex(f.x, f.y) - middle) / cmath.rect(max(grey.shape) / 2, f.angle) for f in faces]
    return np.array([(way.real, way.imag) for way in ways], np.float32)


def planes(crops: Iterable[Grey], ways: Floats) -> Floats:
    inputs = np.empty((len(ways), 3, nets.CROP, nets.CROP), np.float32)
    inputs[:, 0], inputs[:, 1:] = [nets.normalise(cut) for cut in crops], ways[..., None, None]
    return inputs


def answers(network: cv2.dnn.Net, inputs: Floats) -> Floats:
    network.setInput(inputs)
    return network.forward().reshape(len(inputs), -1)


class Inspector:
    def __init__(self, mount: Mount, network: str) -> None:
        self._network = nets.load(network)
        self._cocked = nets.COCKED_UNDER if mount is Mount.UNDER else nets.COCKED_OVER

    def inspect(self, grey: Grey, faces: Sequence[Face]) -> list[Opinion]:
        if not faces:
            return []
        crops = [crop(grey, face) for face in faces]
        said = answers(self._network, planes(crops, outward(grey, faces))).astype(float)
        odds, cocked = nets.softmax(said[:, nets.KIND]), nets.sigmoid(said[:, self._cocked])
        moved = map(corrected, faces, said.tolist())
        return list(map(Opinion, moved, odds, cocked.tolist(), crops))


def corrected(face: Face, answer: list[float]) -> Face:
    across, down = (min(0.5, max(-0.5, part)) for part in answer[nets.SHIFT])
    shift = complex(across, down) * cmath.rect(face.size, face.angle)
    size = face.size * math.exp(min(0.6, max(-0.6, answer[nets.SIZE])))
    pips = max(range(1, 7), key=answer.__getitem__)
    return Face(face.x + shift.real, face.y + shift.imag, size, face.angle, pips, sure=False)
