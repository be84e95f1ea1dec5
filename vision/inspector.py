"""The close look: what each candidate is, from the picture at its full resolution."""

import cmath
import math
from collections.abc import Sequence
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


class Inspector:
    def __init__(self, mount: Mount) -> None:
        self._network = cv2.dnn.readNetFromONNX(nets.model("face"))
        self._cocked = nets.COCKED_UNDER if mount is Mount.UNDER else nets.COCKED_OVER

    def inspect(self, grey: Grey, faces: Sequence[Face]) -> list[Opinion]:
        if not faces:
            return []
        inputs = np.empty((len(faces), 3, nets.CROP, nets.CROP), np.float32)
        middle = complex(grey.shape[1], grey.shape[0]) / 2
        crops = [crop(grey, face) for face in faces]
        for planes, face, cut in zip(inputs, faces, crops, strict=True):
            # Where a die is in the picture says which of its sides should show if it lies flat.
            outward = (complex(face.x, face.y) - middle) / cmath.rect(max(grey.shape) / 2, face.angle)
            planes[0], planes[1], planes[2] = nets.normalise(cut), outward.real, outward.imag
        self._network.setInput(inputs)
        answers = self._network.forward().reshape(len(faces), -1).astype(float)
        odds, cocked = nets.softmax(answers[:, nets.KIND]), nets.sigmoid(answers[:, self._cocked])
        return [
            Opinion(corrected(face, answers[index]), odds[index], float(cocked[index]), crops[index])
            for index, face in enumerate(faces)
        ]


def corrected(face: Face, answer: Floats) -> Face:
    shift = complex(*answer[nets.SHIFT].clip(-0.5, 0.5)) * cmath.rect(face.size, face.angle)
    size = face.size * math.exp(min(0.6, max(-0.6, answer[nets.SIZE])))
    pips = int(answer[1:7].argmax()) + 1
    return Face(face.x + shift.real, face.y + shift.imag, size, face.angle, pips, sure=False)
