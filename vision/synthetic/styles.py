"""What dice are made of, and how they are lit."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic import colours, textures
from vision.synthetic.textures import spread


@dataclass(frozen=True)
class Style:
    """Lengths other than `size` are in half-edges; colours are the share of light reflected."""

    size: float = 16.0
    body: float = 0.8
    pip: float = 0.02
    edge: float = 0.14  # radius of the rounded edges
    ball: float = 1.6  # the cube is cut by a sphere of this radius: 1.41 makes the faces round
    pitch: float = 0.5  # from the middle of a face to its outer pips
    six: tuple[float, float] = (1.0, 1.0)  # the six's pitches, across and along, as factors
    two: float = 1.0  # the two's pitch, as a factor
    upright_two: bool = False  # its pips one above the other, as on Asian dice
    radius: float = 0.18
    one: float = 1.0  # the 1's pip may be larger,
    red: tuple[int, ...] = ()  # and on some faces the pips are another colour
    red_pip: float = 0.15
    dimple: float = 0.6
    hollow: float = 0.0  # how much darker the middle of a pip is
    gloss: float = 0.3
    pip_gloss: float = 0.3
    sunken: float = 0.0  # how far the faces slope towards their pips
    clarity: float = 0.0  # how much light comes through
    grain: Floats | None = None  # a factor on the body's colour: one for all planes, or one for each
    tint: Floats = field(default_factory=colours.WHITE.copy)
    pip_tint: Floats = field(default_factory=colours.WHITE.copy)
    stencils: Mapping[int, Floats] = field(default_factory=dict)  # printed in place of these faces' pips


def random_style(rng: Generator, size: float) -> Style:
    style = grey_style(rng, size)
    pip_tint = colours.any_tint(rng, style.pip, neutral=0.7)
    return replace(style, tint=colours.any_tint(rng, style.body, neutral=0.25), pip_tint=pip_tint)


def shop_style(rng: Generator, size: float) -> Style:
    """As games shops sell them: plain, marbled or speckled, with pips that may differ only in colour."""
    resin = any_resin(rng)
    paints = [*colours.PAINTS.values(), *[colours.PAINTS["white"]] * 3, colours.PAINTS["black"]]
    paint = next(coded for coded in rng.normal(rng.permutation(paints), 10) if abs(coded - resin).max() > 70)
    return moulded(rng, size, resin, any_resin(rng), paint)


def gothic_style(rng: Generator, size: float) -> Style:
    """A wargamer's favourite: dark and glossy, with large, deep pips that are hardly lighter."""
    resin, other = rng.normal(colours.RESINS["black"], 5) * spread(rng, 0.8, 2), any_resin(rng)
    paint = rng.normal(colours.PAINTS[rng.choice(["red", "red", "red", "green", "blue", "copper"])], 8)
    style = moulded(rng, size, resin, other * 0.8, paint * rng.uniform(0.65, 1))
    pitch, gloss = rng.uniform(0.47, 0.57), spread(rng, 0.15, 0.8)
    style = replace(style, pitch=pitch, radius=pitch * rng.uniform(0.36, 0.5), two=1)
    return replace(style, dimple=rng.uniform(0.6, 1.1), gloss=gloss, pip_gloss=gloss * rng.uniform(0.3, 1))


def any_resin(rng: Generator) -> Floats:
    return np.asarray(rng.normal(rng.choice(list(colours.RESINS.values())), 14))


def moulded(rng: Generator, size: float, resin: Floats, other: Floats, paint: Floats) -> Style:
    """A die of this resin, which may have the other mixed in. The colours are as a camera codes them."""
    body, pip = colours.from_coded(resin), colours.from_coded(paint)
    body_level, pip_level = float(body[colours.DARK, 0, 0]), float(pip[colours.DARK, 0, 0])
    style = replace(
        grey_style(rng, size),
        body=body_level,
        tint=body / body_level,
        pip=pip_level,
        pip_tint=pip / pip_level,
        red=(),
        clarity=0,
        one=1,
        upright_two=False,
        grain=None,
    )
    kind, shape = rng.random(), (64, 64)
    if kind < 0.3:
        return style
    if kind < 0.42:
        return replace(style, body=body_level / 2, clarity=spread(rng, 0.1, 0.6))
    if kind < 0.57:
        return replace(style, grain=textures.pearl(rng, shape) ** rng.uniform(0.4, 1))
    mixed_in = textures.flecks(rng, shape) if kind < 0.82 else textures.swirls(rng, shape)
    return replace(style, grain=1 + (colours.from_coded(other) / body - 1) * mixed_in)


def white_style(rng: Generator, size: float) -> Style:
    """The commonest dice of all."""
    ivory = colours.tint(rng.normal(0.13, 0.03), rng.uniform(0, 0.3))
    style = replace(grey_style(rng, size), body=rng.uniform(0.6, 0.9), pip=spread(rng, 0.008, 0.06))
    return replace(style, tint=ivory, red=(), one=1, upright_two=False, clarity=0, grain=None)


def grey_style(rng: Generator, size: float) -> Style:
    light = rng.random() < 0.5
    body = spread(rng, 0.25, 0.9) if light else spread(rng, 0.008, 0.3)
    if light and rng.random() < 0.5:
        body = rng.uniform(0.7, 0.9)
    pitch = rng.uniform(0.41, 0.6) if rng.random() < 0.88 else rng.uniform(0.35, 0.42)
    ball = float(rng.choice([1.8, rng.uniform(1.45, 1.65), rng.uniform(1.33, 1.47)]))
    pitch = min(pitch, 0.52) if ball < 1.45 else pitch
    style = Style(
        size=size,
        body=body,
        pip=body * spread(rng, 0.01, 0.25) if light else rng.uniform(min(0.8, body * 2.5 + 0.1), 0.92),
        edge=spread(rng, 0.025, 0.36),
        ball=ball,
        pitch=pitch,
        six=(rng.uniform(0.6, 1.03), rng.uniform(0.95, 1.15)) if rng.random() < 0.55 else (1, 1),
        two=rng.uniform(0.6, 1) if rng.random() < 0.15 else 1,
        radius=min(rng.uniform(0.125, 0.25), pitch * rng.uniform(0.48, 0.55)),
        one=rng.uniform(1.1, 1.6) if rng.random() < 0.15 else 1,
        dimple=rng.uniform(0.3, 1.1) if rng.random() < 0.8 else 0,
        hollow=rng.uniform(0, 0.7) if rng.random() < 0.25 else 0,
        gloss=spread(rng, 0.03, 1),
        pip_gloss=spread(rng, 0.03, 1.3),
    )
    kind = rng.random()
    if kind < 0.24:
        pattern = (textures.marble, textures.wood, textures.speckle)[rng.integers(3)]
        return replace(style, grain=pattern(rng, (64, 64)))
    if kind < 0.42:
        clear = replace(style, body=spread(rng, 0.01, 0.14), pip=rng.uniform(0.45, 0.9))
        return replace(clear, clarity=spread(rng, 0.1, 0.85), dimple=style.dimple * rng.integers(2))
    if light and kind < 0.66:
        red = ((1,), (1, 4), (1, 4), (1, 3, 5))[rng.integers(4)]
        style = replace(
            style,
            pip=body * spread(rng, 0.02, 0.2),
            one=rng.uniform(1.2, 2.3),
            upright_two=rng.random() < 0.25,
        )
        return replace(style, red=red, red_pip=body * rng.uniform(0.1, 0.42))
    if not light and body > 0.1 and kind < 0.55:
        return replace(style, pip=body * spread(rng, 0.04, 0.25))
    return style


@dataclass(frozen=True)
class Lighting:
    ambient: float
    lamps: Floats  # a row a lamp: its direction, as long as it is bright
    glints: Floats  # what a mirror shows, by the x and y of the way it sends a ray
    fade: float  # how much darker a die's sides get, away from the camera


def random_lighting(rng: Generator, under: bool) -> Lighting:
    strips = rng.random() < (0.85 if under else 0.15)
    count = int(rng.choice([2, 4, 4]) if strips else rng.integers(1, 4))
    start, slant = rng.uniform(0, math.tau), rng.uniform(0.45, 1.1)
    lamps, glints = [], np.zeros((64, 64), np.float32)
    for index in range(count):
        bearing = start + index * math.tau / count if strips else rng.uniform(0, math.tau)
        slant = slant if strips else rng.uniform(0.05, 1.05)
        across = math.sin(slant) * np.array([math.cos(bearing), math.sin(bearing)])
        lamps.append(np.append(across, math.cos(slant) * (-1 if under else 1)) * rng.uniform(0.6, 1))
        length = rng.uniform(15, 40) if strips else rng.uniform(5, 18)
        outline = textures.bar(32 + 31 * across, rng.uniform(4, 12), length, bearing)
        textures.paint(glints, outline, spread(rng, 0.6, 3), rng.uniform(0.6, 2.5))
    ambient = rng.uniform(0.05, 0.7)
    scaled = np.array(lamps) * (1 - ambient) / abs(np.array(lamps)[:, 2].sum())
    return Lighting(ambient, scaled.astype(np.float32), glints, rng.uniform(0, 0.6))


def with_ring_lamp(rng: Generator, lighting: Lighting) -> Lighting:
    """A ring round the lens, which glossy dice mirror as arcs round their pips and along their edges."""
    glints = cv2.resize(lighting.glints, (256, 256)) * 0.2
    middle = rng.normal(128, 8, 2).astype(int).tolist()
    cv2.circle(glints, middle, int(rng.uniform(14, 55)), (spread(rng, 0.7, 4),), int(rng.integers(4, 12)))
    return replace(lighting, glints=cv2.GaussianBlur(glints, (0, 0), 1.2))
