"""A lens and a sensor. The floor is the plane z = 0, in millimetres; dice stand on it at z > 0."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Grey, Picture
from vision.synthetic import colours

LEVELS = 4096  # of light, in the tone curve's table
# A Raspberry Pi's tone curve: shares of full light, and the greys that they give.
PI_CURVE = (0, 0.016, 0.05, 0.125, 0.228, 0.409, 0.647, 1), (0, 20, 50, 100, 150, 200, 230, 255)
# Asked for a plain gamma, a Pi still starts with a straight piece, up to this share of full light.
PI_4_TOE, PI_5_TOE = 1 / 64, 1 / 128


def turn(axis: tuple[float, float, float], angle: float) -> Floats:
    return np.asarray(cv2.Rodrigues(np.array(axis, float) / math.hypot(*axis) * angle)[0])


@dataclass(frozen=True)
class CameraModel:
    width: int
    height: int
    span: float  # millimetres of floor across the picture
    field: float  # radians across the picture
    under: bool = True
    tilt: tuple[float, float] = (0.0, 0.0)
    roll: float = 0.0
    barrel: float = 0.0
    aim: tuple[float, float] = (0.0, 0.0)

    @property
    def focal(self) -> float:
        return self.width / 2 / math.tan(self.field / 2)

    @property
    def scale(self) -> float:
        """Pixels a millimetre, in the middle."""
        return self.width / self.span

    @cached_property
    def axes(self) -> Floats:
        """Columns: the picture's right, its down, and the way the lens looks."""
        facing = np.eye(3) if self.under else np.diag([1.0, -1.0, -1.0])
        tilted = turn((1, 0, 0), self.tilt[0]) @ turn((0, 1, 0), self.tilt[1])
        return np.asarray(tilted @ turn((0, 0, 1), self.roll) @ facing, np.float32)

    @cached_property
    def position(self) -> Floats:
        return np.asarray((*self.aim, 0) - self.axes[:, 2] * self.focal / self.scale, np.float32)

    def rays(self, columns: Floats, rows: Floats) -> Floats:
        """Directions through a grid of pixels, as 3 x rows x columns."""
        x = (columns.astype(np.float32)[None, :] - (self.width - 1) / 2) / self.focal
        y = (rows.astype(np.float32)[:, None] - (self.height - 1) / 2) / self.focal
        stretch = self._stretch(x * x + y * y)
        x, y = x * stretch, y * stretch
        return np.stack([a * x + b * y + c for a, b, c in self.axes])

    def project(self, points: Floats) -> Floats:
        seen = (points - self.position) @ self.axes
        ideal = seen[:, :2] / np.maximum(seen[:, 2:], 1)
        bent = ideal
        for _ in range(6):
            bent = (bent + ideal / self._stretch((bent * bent).sum(1, keepdims=True))) / 2
        return np.asarray(bent * self.focal + ((self.width - 1) / 2, (self.height - 1) / 2))

    def plane(self, z: float) -> Floats:
        """Where each pixel meets the plane at this height, as 2 x rows x columns."""
        return np.asarray(self.position[:2, None, None] + self._slopes * (z - self.position[2]))

    @cached_property
    def _slopes(self) -> Floats:
        rays = self.rays(np.arange(self.width), np.arange(self.height))
        return np.asarray(rays[:2] / np.copysign(np.maximum(abs(rays[2]), 0.05), self.axes[2, 2]))

    def _stretch(self, squared: Floats) -> Floats:
        return 1 + squared * (self.barrel * 4 * self.focal**2 / (self.width**2 + self.height**2))


@dataclass(frozen=True)
class Sensor:
    exposure: float = 1.0
    blur: float = 0.6  # pixels
    noise: float = 1.5  # grey levels
    bloom: float = 0.01
    vignette: float = 0.15
    sharpen: float = 0.0
    quality: int = 90
    pi_curve: float = 0.0  # how far the tone curve is from gamma 2.2 towards a Pi's
    balance: tuple[float, float, float] = (1.0, 1.0, 1.0)
    toe: float = 0.0  # the share of full light below which the tone curve is a straight line
    saturation: float = 1.0
    full_colour: bool = False  # as fine as the grey, as in a larger picture that was scaled down

    def lit_frame(self, canvas: Floats, rng: np.random.Generator) -> Picture:
        planes = [self._expose(plane, gain) for plane, gain in zip(canvas, self.balance, strict=False)]
        shared = self.noise * grain(rng, planes[0].shape)
        coded = cv2.merge([plane + shared + self.noise / 2 * grain(rng, plane.shape) for plane in planes])
        if self.saturation != 1:
            coded = cv2.transform(coded, np.eye(3) * self.saturation + colours.LUMA * (1 - self.saturation))
        return self._compress(coded)

    def dark_frame(self, canvas: Floats, rng: np.random.Generator) -> Grey:
        """A moment later, with the LEDs off: the room's lamps have flickered meanwhile."""
        plane = self._expose(canvas[colours.DARK], rng.normal(1, 0.04))
        return self._compress(plane + self.noise * grain(rng, plane.shape))

    def _expose(self, light: Floats, gain: float) -> Floats:
        height, width = light.shape
        y, x = (np.linspace(-0.7, 0.7, n, dtype=np.float32) ** 2 for n in light.shape)
        light = light * (
            np.float32(gain * self.exposure) * (1 - np.float32(self.vignette) * (y[:, None] + x))
        )
        haze = cv2.GaussianBlur(cv2.resize(light, (64, 48), interpolation=cv2.INTER_AREA), (0, 0), 1.5)
        light = cv2.GaussianBlur(light, (0, 0), self.blur) + cv2.resize(haze * self.bloom, (width, height))
        return np.asarray(self._curve.take((np.sqrt(np.clip(light, 0, 1)) * (LEVELS - 1)).astype(np.intp)))

    @cached_property
    def _curve(self) -> Floats:
        """Greys by the square root of the light, which spends the table's entries where they show."""
        light = np.linspace(0, 1, LEVELS) ** 2
        plain = 255 * light ** (1 / colours.GAMMA)
        if self.toe:
            plain = np.minimum(plain, 255 * self.toe ** (1 / colours.GAMMA) * light / self.toe)
        return np.asarray(plain + self.pi_curve * (np.interp(light, *PI_CURVE) - plain), np.float32)

    def _compress(self, coded: Floats) -> Picture:
        if self.sharpen:
            coded = cv2.addWeighted(
                coded, 1 + self.sharpen, cv2.GaussianBlur(coded, (7, 7), 1.3), -self.sharpen, 0
            )
        options = [cv2.IMWRITE_JPEG_QUALITY, self.quality]
        if self.full_colour:
            options += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
        jpeg = cv2.imencode(".jpg", np.clip(coded, 0, 255).astype(np.uint8), options)[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_UNCHANGED))


@cache
def noise_bank(size: int) -> Floats:
    return np.random.default_rng(0).standard_normal(2 * size, np.float32)


def grain(rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """Normal noise, cut at random from a stock of it: drawing it afresh takes longer than the rest."""
    size = math.prod(shape)
    start = rng.integers(size)
    return noise_bank(size)[start : start + size].reshape(shape)
