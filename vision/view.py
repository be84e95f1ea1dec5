"""All that is known of one moment in the tray, cut and scaled into the planes that the networks take."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from vision import networks as nets
from vision.arrays import Floats, Grey, Picture, halve, shrink, to_grey
from vision.sight import Face

# The ribbon camera's tone curve: straight up to this share of full light, and then a plain gamma.
# Another camera's will do nearly as well, as the room is the same in both frames, and cancels.
TOE, GAMMA = 1 / 64, 2.2
BLACK, LEAST_CONTRAST = 20, 0.05
LOG = np.log(np.arange(256, dtype=np.float32) + BLACK)
MIDDLE_GREY = LOG[80]
# By grey, from 0 to 1. With no dark frame, being burnt out is the one sign that a spot is a bulb and no pip.
BURNT_OUT = np.interp(np.arange(256), (200, 255), (0, 1)).astype(np.float32) ** 2
LONGEST_STEP = 1.8  # pixels between samples; a longer one would skip detail
LONGEST_SIDE = 32_000  # pixels; OpenCV 4 warps no longer picture
THUMBNAIL = 160  # pixels along the longer side
BORDER = 1  # pixels round every cut, in place of the first layer's padding
PLANES = 10
# The first four planes are brightness, two by two pixels.
BLUE, RED, LED_SHARE, UNCHANGED, COLOUR_EDGE, LEVEL = range(4, PLANES)
CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Layer:
    """A picture that can be sampled at any scale without skipping pixels."""

    def __init__(self, picture: Picture, scale: float = 1.0) -> None:
        self._halvings = [picture]
        self._scale = scale  # its pixels to one of the lit picture's

    def halving(self, times: int) -> Picture:
        while len(self._halvings) <= times:
            self._halvings.append(halve(self._halvings[-1]))
        return self._halvings[times]

    def shrunk(self, width: int, height: int) -> Grey:
        times = max(0, math.floor(math.log2(self._halvings[0].shape[1] / width)))
        return to_grey(shrink(self.halving(times), width, height))

    def warp(self, matrix: Floats, size: tuple[int, int]) -> Picture:
        """`matrix` leads from the result's pixels to the lit picture's."""
        step = math.hypot(matrix[0, 0], matrix[1, 0]) * self._scale
        excess = max(step / LONGEST_STEP, max(self._halvings[0].shape) / LONGEST_SIDE)
        times = max(0, math.ceil(math.log2(excess)))
        zoom = self._scale / 2**times
        matrix = np.array([[zoom, 0, zoom / 2 - 0.5], [0, zoom, zoom / 2 - 0.5], [0, 0, 1]]) @ matrix
        flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        if matrix[2, 0] or matrix[2, 1]:
            return cv2.warpPerspective(self.halving(times), matrix, size, flags=flags, borderMode=border)
        return cv2.warpAffine(self.halving(times), matrix[:2], size, flags=flags, borderMode=border)


@dataclass(frozen=True)
class Thumbnails:
    """A view's pictures, all at one small size."""

    lit: Grey
    dark: Grey | None
    empty: Grey | None
    scale: float  # their pixels to one of the lit picture's


class View:
    """A picture and, where there are any, its twin with the LEDs off and a thumbnail of the empty tray."""

    def __init__(self, lit: Picture, dark: Picture | None = None, empty: Grey | None = None) -> None:
        self.height, self.width = lit.shape[:2]
        self.paired = dark is not None
        self._lit = Layer(lit)
        self._dark = None if dark is None else Layer(to_grey(dark))
        self._empty, self._unchanged = empty, None
        if empty is not None:
            self._unchanged = Layer(likeness(self.thumbnails.lit, empty), self.thumbnails.scale)

    @property
    def knows_empty_tray(self) -> bool:
        return self._empty is not None

    @cached_property
    def thumbnails(self) -> Thumbnails:
        size = thumbnail_size(self.width, self.height) if self._empty is None else self._empty.shape[::-1]
        dark = None if self._dark is None else self._dark.shrunk(*size)
        return Thumbnails(self._lit.shrunk(*size), dark, self._empty, size[0] / self.width)

    def shrunk(self, width: int, height: int) -> Grey:
        return self._lit.shrunk(width, height)

    def window(self, matrix: Floats, width: int, height: int) -> Floats:
        """The finder's input. `matrix` leads from its pixels, border left out, to the picture's."""
        size = width + 2 * BORDER, height + 2 * BORDER
        matrix = matrix @ np.array([[1, 0, -BORDER], [0, 1, -BORDER], [0, 0, 1]])
        return self._planes([matrix], size)

    def crops(self, faces: Sequence[Face]) -> Floats:
        """The face networks' input: each face turned square, and which way it lies from the lens's axis."""
        side = nets.CROP + 2 * BORDER
        middle, reach = complex(self.width, self.height) / 2, max(self.width, self.height) / 2
        ways = np.array([(complex(f.x, f.y) - middle) / cmath.rect(reach, f.angle) for f in faces])
        inputs = np.empty((len(faces), PLANES + 2, side // 2, side // 2), np.float32)
        matrices = [square_matrix(face, side, nets.CROP_SPAN / nets.CROP) for face in faces]
        inputs[:, :PLANES] = self._planes(matrices, (side, side))
        inputs[:, PLANES], inputs[:, PLANES + 1] = ways.real[:, None, None], ways.imag[:, None, None]
        return inputs

    def squares(self, faces: Sequence[Face], side: int, span: float) -> Picture:
        """The faces in the lit picture, turned square, one below another. `span` is in dice."""
        return cuts(self._lit, [square_matrix(face, side, span / side) for face in faces], (side, side))

    def middle_burnt_out(self, face: Face) -> bool:
        """Whether glare covers the middle of a face that is otherwise not white."""
        return bool(self._patch(face, 0.16).mean() >= 245 and np.percentile(self._patch(face, 0.7), 75) < 235)

    def lightest_grey(self, face: Face) -> int:
        return int(self._patch(face, 0.7).max())

    def _patch(self, face: Face, share: float) -> Grey:
        side = max(1, round(face.size * share))
        return to_grey(cv2.getRectSubPix(self._lit.halving(0), (side, side), (face.x, face.y)))

    def _planes(self, matrices: list[Floats], size: tuple[int, int]) -> Floats:
        """The cuts are laid one below another, so that each step is a single call."""
        width, height = size[0] // 2, size[1] // 2
        planes = np.zeros((len(matrices), PLANES, height, width), np.float32)
        stacked = len(matrices), height, width
        lit = cuts(self._lit, matrices, size)
        grey = to_grey(lit)
        coarse = halve(grey).astype(np.float32)
        if self._dark is None:
            light = cv2.LUT(grey, LOG)
            planes[:, LED_SHARE] = -halve(cv2.LUT(grey, BURNT_OUT)).reshape(stacked)
        else:
            dark = cuts(self._dark, matrices, size)
            light = led_light().take(grey.astype(np.uint16) << 8 | dark)
            planes[:, LED_SHARE] = np.maximum(1 - 2 * (halve(dark) + 4.0) / (coarse + 4), -1.5).reshape(
                stacked
            )
        # Once standardised, a fingerprint is as bold as a die. This plane says how bright it really is.
        planes[:, LEVEL] = (halve(light) - MIDDLE_GREY).reshape(stacked)
        squares = standardised(light.reshape(len(matrices), -1)).reshape(len(matrices), height, 2, width, 2)
        for plane, (row, column) in enumerate(((0, 0), (0, 1), (1, 0), (1, 1))):
            planes[:, plane] = squares[:, :, row, :, column]
        if lit.ndim == 3:
            blue, _, red = cv2.split(halve(lit))
            for plane, colour in ((BLUE, blue), (RED, red)):
                tinge = tinge_of(colour, coarse)
                planes[:, plane] = tinge.reshape(stacked)
                # A die of any colour has this outline, though its grey be that of the ceiling.
                planes[:, COLOUR_EDGE] += cv2.morphologyEx(tinge, cv2.MORPH_GRADIENT, CROSS).reshape(stacked)
        if self._unchanged is not None:
            halved = [matrix @ HALF_AS_FINE for matrix in matrices]
            planes[:, UNCHANGED] = cuts(self._unchanged, halved, (width, height)).reshape(stacked)
        return planes


HALF_AS_FINE = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]])


def cuts(layer: Layer, matrices: list[Floats], size: tuple[int, int]) -> Picture:
    return np.concatenate([layer.warp(matrix, size) for matrix in matrices])


def square_matrix(face: Face, side: int, dice_a_pixel: float) -> Floats:
    step = cmath.rect(face.size * dice_a_pixel, face.angle)
    corner = complex(face.x, face.y) - step * (1 + 1j) * (side - 1) / 2
    return np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag], [0, 0, 1]])


def tinge_of(colour: Grey, grey: Floats) -> Floats:
    """From -2 to 2. Faint tinges count for most: only they tell an ivory die from a white ceiling."""
    excess = colour - grey
    return np.asarray(2 * excess / (abs(excess) + grey / 5 + 8))


def standardised(rows: Floats) -> Floats:
    """Each row at mean 0 and spread near 1, so that exposure does not matter and dark dice show."""
    rows = rows - rows.mean(1, keepdims=True)
    spread = np.sqrt(np.einsum("ij,ij->i", rows, rows) / rows.shape[1])
    return np.asarray(rows / (spread[:, None] + np.float32(LEAST_CONTRAST)))


@cache
def led_light() -> Floats:
    """The logarithm of the grey that the LEDs alone would give, by 256 times a lit grey plus a dark one."""
    greys = np.arange(256)
    light = np.maximum((greys / 255) ** GAMMA, greys / 255 * TOE ** (1 - 1 / GAMMA))
    difference = np.interp(light[:, None] - light, light, greys)
    return np.asarray(np.log(difference + BLACK), np.float32).ravel()


@dataclass(frozen=True)
class Appearance:
    """Plain measures of a face, as logarithms, which the decision weighs beside the networks' answers."""

    contrast: float  # between its lightest part and its darkest
    lightest: float  # in a pair, by the LEDs' light alone
    outline: float  # between its body and what lies round it, in brightness or colour


def appearances(crops: Floats) -> list[Appearance]:
    planes = crops[:, [LEVEL, BLUE, RED]]
    face = np.sort(planes[..., 6:15, 6:15].reshape(len(crops), 3, -1))
    around = np.concatenate([planes[..., 1::18, 1::3], planes[..., 1::3, 1::18].swapaxes(2, 3)], 2)
    steps = np.sort(abs(around.reshape(len(crops), 3, -1) - face[..., [face.shape[2] // 2]]).max(1))
    lightest, darkest, outline = face[:, 0, -1], face[:, 0, 0], steps[:, steps.shape[1] // 2]
    measures = np.log(lightest - darkest + LEAST_CONTRAST), lightest, np.log(outline + LEAST_CONTRAST)
    return [Appearance(*row) for row in np.transpose(measures).tolist()]


def thumbnail_size(width: int, height: int) -> tuple[int, int]:
    scale = THUMBNAIL / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def thumbnail(picture: Picture) -> Grey:
    return to_grey(shrink(picture, *thumbnail_size(picture.shape[1], picture.shape[0])))


def likeness(now: Grey, before: Grey) -> Floats:
    """Near 2 where both show the same detail, in any light; 0 where they differ, or show none."""
    one, other = (cv2.LUT(grey, LOG) for grey in (now, before))
    one, other = one - cv2.blur(one, (5, 5)), other - cv2.blur(other, (5, 5))
    return np.asarray(4 * cv2.blur(one * other, (5, 5)) / cv2.blur(one * one + other * other + 0.002, (5, 5)))
