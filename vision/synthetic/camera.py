"""A lens and a sensor. The floor is the plane z = 0, in millimetres; dice stand on it at z > 0."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Grey


def turn(axis: tuple[float, float, float], angle: float) -> Floats:
    return np.asarray(cv2.Rodrigues(np.array(axis, float) / math.hypot(*axis) * angle)[0])


@dataclass(frozen=True)
class Camera:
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

    def develop(self, light: Floats, rng: np.random.Generator) -> Grey:
        height, width = light.shape
        y, x = (np.linspace(-0.7, 0.7, n, dtype=np.float32) ** 2 for n in light.shape)
        light = light * (self.exposure * (1 - self.vignette * (y[:, None] + x)))
        haze = cv2.GaussianBlur(cv2.resize(light, (64, 48), interpolation=cv2.INTER_AREA), (0, 0), 1.5)
        light = cv2.GaussianBlur(light, (0, 0), self.blur) + self.bloom * cv2.resize(haze, (width, height))
        grey = 255 * np.clip(light, 1e-5, 1) ** 0.4545
        grey += self.noise * rng.standard_normal(light.shape, np.float32)
        grey += self.sharpen * (grey - cv2.GaussianBlur(grey, (0, 0), 1.3))
        options = [cv2.IMWRITE_JPEG_QUALITY, self.quality]
        jpeg = cv2.imencode(".jpg", np.clip(grey, 0, 255).astype(np.uint8), options)[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
