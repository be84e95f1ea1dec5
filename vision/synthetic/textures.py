"""Random surfaces. Each is a factor on brightness, near 1."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats

Shape = tuple[int, ...]


def spread(rng: Generator, low: float, high: float) -> float:
    """A random number, as likely in one octave as in another."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def noise(rng: Generator, shape: Shape, grain: float, stretch: float = 1.0) -> Floats:
    """Smooth noise with features `grain` pixels across and `stretch` times as long."""
    cells = rng.standard_normal((96, 96) if grain < 8 else (32, 32), np.float32)
    if stretch == 1 and grain >= 8:
        rows, columns = (min(32, int(n / grain) + 2) for n in shape)
        return cv2.resize(cells[:rows, :columns], shape[::-1], interpolation=cv2.INTER_CUBIC)
    angle = rng.choice([0, math.pi / 2, rng.uniform(0, math.pi)]) + rng.normal(0, 0.03)
    c, s = math.cos(angle) / grain, math.sin(angle) / grain
    matrix = np.array([[c / stretch, s / stretch, 0], [-s, c, 0]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(cells, matrix, shape[::-1], flags=flags, borderMode=cv2.BORDER_WRAP)


def ramp(rng: Generator, shape: Shape, angle: float | None = None) -> Floats:
    """Pixels along some direction, from the middle."""
    angle = rng.uniform(0, math.tau) if angle is None else angle
    y, x = (np.arange(n, dtype=np.float32) - n / 2 for n in shape)
    return np.asarray(x * math.cos(angle) + y[:, None] * math.sin(angle))


def plain(rng: Generator, shape: Shape) -> Floats:
    return np.asarray(np.exp(noise(rng, shape, spread(rng, 40, 300)) * rng.uniform(0, 0.12)))


def wood(rng: Generator, shape: Shape) -> Floats:
    grain = noise(rng, shape, spread(rng, 1, 7), spread(rng, 4, 60))
    if rng.random() < 0.35:  # open pores: short dark dashes
        grain = -np.maximum(grain - 0.6, 0) * 5 + grain * 0.3
    if rng.random() < 0.5:
        grain += np.sin(noise(rng, shape, spread(rng, 20, 90), 6) * rng.uniform(4, 14))
    return np.asarray(np.exp(grain * spread(rng, 0.04, 0.35)))


def felt(rng: Generator, shape: Shape) -> Floats:
    fibres = noise(rng, shape, spread(rng, 0.8, 5), rng.uniform(1, 2)) * spread(rng, 0.05, 0.7)
    return np.asarray(np.exp(fibres + noise(rng, shape, spread(rng, 8, 60)) * rng.uniform(0, 0.2)))


def weave(rng: Generator, shape: Shape) -> Floats:
    """Cloth, checks and polka dots."""
    angle, pitch = rng.uniform(0, math.pi), math.tau / spread(rng, 3.5, 40)
    wander = noise(rng, shape, spread(rng, 8, 60)) * rng.uniform(0, 1.2)
    warp = np.sin(ramp(rng, shape, angle) * pitch + wander)
    weft = np.sin(ramp(rng, shape, angle + math.pi / 2) * pitch * rng.choice([1, 0.6]) - wander)
    threads = warp + weft + noise(rng, shape, spread(rng, 2, 7)) * rng.uniform(0, 1)
    marks = np.tanh((threads - rng.uniform(0, 1.3)) * spread(rng, 0.5, 5))
    return np.asarray(np.exp(marks * rng.uniform(-1.1, 1.3)))


def marble(rng: Generator, shape: Shape) -> Floats:
    swirl = noise(rng, shape, spread(rng, 8, 28)) + 0.3 * noise(rng, shape, spread(rng, 2.5, 7))
    return np.asarray(np.exp(np.sin(swirl * rng.uniform(0.8, 3)) * rng.uniform(0.15, 0.9)))


def pearl(rng: Generator, shape: Shape) -> Floats:
    """The fine, curved streaks of pearlescent resin."""
    swirl = noise(rng, shape, spread(rng, 12, 30)) * rng.uniform(3, 9) + ramp(rng, shape) * rng.uniform(
        0, 0.6
    )
    strength = np.exp(noise(rng, shape, 16) * 0.4) * rng.uniform(0.25, 0.8)
    return np.asarray(np.exp(np.sin(swirl) * strength + noise(rng, shape, spread(rng, 8, 20)) * 0.4))


def speckle(rng: Generator, shape: Shape) -> Floats:
    flecks = np.clip((noise(rng, shape, spread(rng, 1, 2.8)) - rng.uniform(0.3, 1.1)) * 4, 0, 1)
    return np.asarray(np.exp(flecks * rng.uniform(-1.6, 1.3)))


def flecks(rng: Generator, shape: Shape) -> Floats:
    """The share of a second colour, sprinkled more thickly in some places than in others."""
    sparseness = rng.uniform(0.1, 1.3) + noise(rng, shape, 24) * rng.uniform(0, 0.6)
    return np.asarray(np.clip((noise(rng, shape, spread(rng, 1, 2.4)) - sparseness) * 4, 0, 1))


def swirls(rng: Generator, shape: Shape) -> Floats:
    """The share of a second colour, stirred into the first."""
    stirred = noise(rng, shape, spread(rng, 10, 40)) + noise(rng, shape, 4, 5) * rng.uniform(0, 0.5)
    return np.asarray(0.5 + 0.5 * np.tanh(np.sin(stirred * rng.uniform(0.7, 2.5)) * spread(rng, 1, 4)))


def surface(rng: Generator, shape: Shape) -> Floats:
    kinds = (plain, wood, felt, weave, marble, speckle)
    return kinds[rng.choice(6, p=(0.27, 0.33, 0.2, 0.12, 0.04, 0.04))](rng, shape)


def paint(
    canvas: Floats, outline: Floats, level: float | Floats, blur: float = 0.6, add: bool = False
) -> None:
    """Lays a soft-edged polygon of a grey, a colour or another canvas; or adds it as light."""
    margin = int(blur * 3) + 2
    left, top = np.maximum(outline.min(0).astype(int) - margin, 0)
    right, bottom = np.minimum(outline.max(0).astype(int) + margin, canvas.shape[:-3:-1])
    if right <= left or bottom <= top:
        return
    stencil = np.zeros((bottom - top, right - left), np.uint8)
    cv2.fillPoly(stencil, [((outline - (left, top)) * 16).astype(np.int32)], (255,), cv2.LINE_AA, 4)
    cover = cv2.GaussianBlur(stencil, (0, 0), blur).astype(np.float32) / 255
    window = np.s_[..., top:bottom, left:right]
    colour = level[window] if isinstance(level, np.ndarray) and level.shape[-1] > 1 else level
    canvas[window] += cover * (colour if add else colour - canvas[window])


def oval(centre: Floats, long: float, short: float, angle: float = 0.0, sides: int = 28) -> Floats:
    around = (np.arange(sides) + 0.5) * math.tau / sides
    points = (long * np.cos(around) + 1j * short * np.sin(around)) * np.exp(1j * angle)
    return np.asarray(np.stack([points.real, points.imag], 1) + centre)


def bar(centre: Floats, length: float, width: float, angle: float) -> Floats:
    return oval(centre, length / math.sqrt(2), width / math.sqrt(2), angle, 4)


def anywhere(rng: Generator, shape: Shape) -> Floats:
    return rng.random(2) * (shape[-1], shape[-2])


def on_the_edge(rng: Generator, shape: Shape) -> Floats:
    """A place just inside the picture, where a scrap of anything may pass for half a die."""
    place = rng.random(2)
    place[rng.integers(2)] = abs(rng.integers(2) - rng.uniform(0, 0.04))
    return place * (shape[-1], shape[-2])
