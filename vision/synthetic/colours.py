"""Colours, as the generator paints with them.

A canvas has four planes of linear light: blue, green and red with the tray's LEDs on, and grey with them
off. A colour is a factor on each plane, shaped to multiply a canvas.
"""

import colorsys

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats

GAMMA = 2.2
LUMA = np.array([0.114, 0.587, 0.299])
DARK = 3  # the plane with the LEDs off
WHITE = np.ones((4, 1, 1), np.float32)


def tint(hue: float, saturation: float) -> Floats:
    """A colour that changes no grey level: it is as bright as white in a grey picture."""
    coded = np.array(colorsys.hsv_to_rgb(hue % 1, saturation, 1)[::-1])
    return np.append((coded / (coded @ LUMA)) ** GAMMA, 1).astype(np.float32)[:, None, None]


def any_tint(rng: Generator, level: float = 0.1, neutral: float = 0.3) -> Floats:
    """A random tint, as strong as a surface that reflects `level` of the light can have."""
    if rng.random() < neutral:
        return tint(rng.random(), rng.uniform(0, 0.08))
    hue = rng.normal(0.09, 0.03) if rng.random() < 0.3 else rng.random()
    saturation = rng.uniform(0.15, 0.92)
    while level * tint(hue, saturation).max() > 1 and saturation > 0.03:
        saturation *= 0.8
    return tint(hue, saturation)


# As a camera codes them: blue, green and red.
RESINS = {
    "white": (235, 238, 238), "ivory": (190, 220, 228), "black": (28, 26, 26), "grey": (110, 110, 108),
    "red": (35, 30, 190), "wine": (60, 35, 115), "pink": (160, 70, 235), "orange": (40, 130, 240),
    "yellow": (30, 215, 235), "lime": (50, 200, 150), "green": (70, 140, 25), "teal": (125, 115, 20),
    "sky": (200, 140, 50), "blue": (170, 70, 25), "navy": (85, 40, 25), "purple": (110, 35, 70),
    "bronze": (40, 95, 135), "lilac": (185, 135, 165), "rust": (35, 70, 175), "ice": (215, 185, 140),
}  # fmt: skip
PAINTS = {
    "white": (238, 240, 240), "black": (25, 25, 25), "gold": (70, 160, 195), "copper": (60, 120, 195),
    "silver": (175, 175, 170), "red": (40, 35, 185), "yellow": (30, 200, 220), "green": (60, 140, 50),
    "blue": (160, 70, 30),
}  # fmt: skip


def from_coded(coded: Floats) -> Floats:
    """The share of light that a surface reflects in each plane, from the colour that a camera gives it."""
    shares = np.clip(coded, 12, 243) / 255
    return np.asarray(np.append(shares, shares @ LUMA) ** GAMMA, np.float32)[:, None, None]


def boxwork(rng: Generator, level: float) -> Floats:
    """A box is mostly wood, or is painted black, grey or white. Other colours are dark, as baize is."""
    kind = rng.random()
    if kind < 0.4:
        return tint(rng.normal(0.09, 0.015), rng.uniform(0.2, 0.6))
    if kind < 0.8 or level > 0.15:
        return tint(rng.random(), rng.uniform(0, 0.12))
    return tint(rng.random(), rng.uniform(0.3, 0.85))


def lamplight(rng: Generator) -> Floats:
    if rng.random() < 0.65:
        return tint(rng.normal(0.1, 0.02), rng.uniform(0, 0.5))
    return tint(rng.normal(0.62, 0.03), rng.uniform(0, 0.2))


def skin(rng: Generator) -> Floats:
    return tint(rng.normal(0.05, 0.02), rng.uniform(0.2, 0.62))


def fleshy(rng: Generator) -> Floats:
    """Pink, red or tan, as felt and wood can be."""
    return tint(rng.normal(0.01, 0.04), rng.uniform(0.2, 0.7))


def led_lit(colour: Floats, spill: float = 0.0) -> Floats:
    """The colour of something that the LEDs light. `spill` is the share of its light that is the room's."""
    lit = colour.copy()
    lit[DARK] *= min(spill, 0.85)
    return lit
