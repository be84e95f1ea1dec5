"""A matte floor: it blurs whatever does not lie on it, and scatters the LEDs' light back as haze."""

import itertools
import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic import colours, textures
from vision.synthetic.camera import CameraModel
from vision.synthetic.layout import Floor
from vision.synthetic.textures import Shape, anywhere, bar, on_the_edge, oval, paint, spread

HEIGHTS = 0.0, 1.5, 7.0  # millimetres over the floor at which the blur is exact; others lie between
ROOM_HEIGHT = 35  # a blur as of this height already leaves nothing of the room but its colours
SHARP_ENOUGH = 2  # pixels; a wider blur is worked out on a smaller copy


def blurred(canvas: Floats, sigma: float) -> Floats:
    height, width = canvas.shape[1:]
    shrink = max(1, int(sigma / SHARP_ENOUGH))
    small = (cv2.resize(p, (width // shrink, height // shrink), interpolation=cv2.INTER_AREA) for p in canvas)
    return np.stack([cv2.resize(cv2.GaussianBlur(p, (0, 0), sigma / shrink), (width, height)) for p in small])


def seen_through(canvas: Floats, heights: Floats, blur: float) -> Floats:
    """`heights` are each pixel's millimetres over the floor, and `blur` is in pixels for each of those."""
    seen, heights = canvas, cv2.GaussianBlur(np.clip(heights, 0, HEIGHTS[-1]), (0, 0), max(0.6, blur / 2))
    for low, high in itertools.pairwise(HEIGHTS):
        share = np.clip((heights - low) / (high - low), 0, 1)
        seen = seen + (blurred(canvas, blur * high) - seen) * share
    return seen


def haze(rng: Generator, shape: Shape, level: float) -> Floats:
    """The floor's own glow: uneven, grainy, and brightest towards the LEDs at its sides."""
    across = abs(textures.ramp(rng, shape, rng.choice([0, math.pi / 2]))) / shape[1]
    glow = np.exp(textures.noise(rng, shape, shape[1] / 2) * rng.uniform(0, 0.4))
    glow *= 1 + (2 * across) ** rng.uniform(2, 6) * rng.uniform(0, 1.5)
    glow *= 1 + textures.noise(rng, shape, spread(rng, 0.8, 1.8)) * spread(rng, 0.01, 0.15)
    tint = colours.tint(rng.normal(0.55, 0.15), rng.uniform(0, 0.15))
    mottle = np.stack([textures.noise(rng, shape, 1.5) for _ in range(4)]) * rng.uniform(0, 0.07)
    return np.asarray((1 + mottle) * glow * level * colours.led_lit(tint, rng.uniform(0, 0.15)))


def ledge(rng: Generator, camera: CameraModel, floor: Floor) -> Floats:
    """The floor's polished edges, and the clear strips that hold it: pale bands across the outermost dice."""
    x, y = camera.plane(0)
    light = np.zeros_like(x)
    for inwards in floor[0] - x, floor[0] + x, floor[1] - y, floor[1] + y:
        if rng.random() < 0.3:
            continue
        inset = rng.uniform(-1, 5)
        light += np.clip((inset - inwards) * spread(rng, 0.1, 3), 0, 1) * spread(rng, 0.02, 0.35)
        for _ in range(rng.integers(4)):
            line = np.clip(1 - abs(inwards - rng.normal(inset, 1.5)) / spread(rng, 0.3, 1.2), 0, 1)
            light += line * rng.uniform(-0.15, 0.3)
    uneven = np.exp(textures.noise(rng, x.shape, spread(rng, 20, 120)) * 0.3)
    return np.asarray(light * uneven * colours.led_lit(colours.WHITE, 0.02))


def mirrored_box(rng: Generator, shape: Shape) -> Floats:
    """The floor's smooth underside mirrors what is in the box: boards, sockets and wires."""
    light, width = np.zeros((4, *shape), np.float32), shape[1]
    for _ in range(rng.integers(1, 4)):
        middle = on_the_edge(rng, shape) if rng.random() < 0.4 else anywhere(rng, shape)
        blur = spread(rng, 0.8, 3)
        for _ in range(rng.integers(2, 9)):
            place, (long, short) = rng.normal(middle, width * 0.07), width * 0.2 * rng.random(2) ** 2 + 4
            outline = bar(place, long, short, rng.normal(0, 0.04))
            if rng.random() < 0.25:
                outline = oval(place, long / 3, long / 3 * rng.uniform(0.5, 1))
            level = spread(rng, 0.005, 0.5 if long * short < (width / 16) ** 2 else 0.06)
            paint(light, outline, colours.led_lit(colours.any_tint(rng, neutral=0.6)) * level, blur)
        for place in rng.normal(middle, width * 0.04, (rng.integers(12), 2)):  # solder and small parts
            long, short = width * rng.uniform(0.003, 0.02, 2)
            outline = bar(place, long, short, 0)
            paint(light, outline, colours.led_lit(colours.WHITE) * spread(rng, 0.02, 0.3), blur, add=True)
    wires = np.zeros(shape, np.uint8)
    for _ in range(rng.integers(3)):
        middle, axes = anywhere(rng, shape).astype(int).tolist(), rng.integers(20, width // 3, 2).tolist()
        cv2.ellipse(wires, middle, axes, rng.uniform(0, 360), 0, rng.uniform(60, 200), (1,), width // 150)
    return np.asarray((light + 0.015) * (1 - cv2.blur(wires.astype(np.float32), (3, 3))))
