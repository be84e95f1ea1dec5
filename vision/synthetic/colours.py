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
