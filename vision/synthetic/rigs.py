"""A rig is all that stays the same from one throw to the next: camera, tray, room and dice."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic import backdrops, colours, matte, mirrors, styles, textures
from vision.synthetic.camera import PI_4_TOE, PI_5_TOE, CameraModel, Sensor
from vision.synthetic.layout import Floor
from vision.synthetic.mirrors import GlossyWall
from vision.synthetic.styles import Lighting, Style, random_lighting
from vision.synthetic.textures import spread


@dataclass(frozen=True)
class Rig:
    camera: CameraModel
    sensor: Sensor
    floor: Floor
    lighting: Lighting
    styles: tuple[Style, ...]
    ground: Floats  # the tray from below, or the table from above
    opening: Floats  # where the room shows
    room: Floats
    lamps: Floats
    bulbs: Floats  # fairy lights
    veil: Floats  # light from the acrylic, in front of the dice
    frost: float = 0.0  # a matte floor's blur, in millimetres for each millimetre over it
    glossy_walls: tuple[GlossyWall, ...] = ()

    @property
    def has_open_edges(self) -> bool:
        """Whether a die can come to rest half out of the picture."""
        return not self.camera.under or self.camera.span <= 2 * self.floor[0]


def tray_rig(rng: Generator, harsh: bool, width: int = 512) -> Rig:
    """A camera under a clear floor. A harsh build has glare, scratches, a wider lens and a worse picture."""
    half = 90 * spread(rng, 0.75, 1.15)
    floor = half, half * rng.uniform(0.68, 0.8)
    field = math.radians(rng.uniform(48, 105 if harsh else 88))
    if harsh and rng.random() < 0.1:
        field = math.radians(rng.uniform(100, 122))
    camera = CameraModel(
        width,
        width * 3 // 4,
        span=max(floor[0], floor[1] * 4 / 3) * rng.uniform(2.04, 2.6),
        field=field if rng.random() < 0.94 else 0.1,
        tilt=(rng.normal(0, 0.025), rng.normal(0, 0.025)),
        roll=rng.normal(0, 0.02),
        barrel=rng.uniform(-0.02, 0.13) * field,
        aim=(rng.normal(0, 2), rng.normal(0, 2)),
    )
    shape = camera.height, camera.width
    ground, opening = backdrops.tray(rng, camera, floor)
    room, lamps, bulbs = backdrops.ceiling(rng, shape)
    veil = backdrops.reflections(rng, shape, glare=harsh and rng.random() < 0.7)
    veil += backdrops.wear(rng, shape, spread(rng, 0.3, 2) if harsh else spread(rng, 0.05, 0.7))
    sensor, lighting = random_sensor(rng, harsh, width), random_lighting(rng, under=True)
    room *= spread(rng, 0.015, 0.7 if harsh else 0.35)
    veil = veil * colours.led_lit(colours.WHITE, 0.02)
    return Rig(camera, sensor, floor, lighting, dice_set(rng), ground, opening, room, lamps, bulbs, veil)


def with_matte_floor(rng: Generator, rig: Rig) -> Rig:
    """The same rig with a frosted floor, from lightly etched acrylic to tracing paper."""
    shape, haze = rig.opening.shape, spread(rng, 0.015, 0.22)
    veil = rig.veil * 0.5 + matte.haze(rng, shape, haze)
    if rng.random() < 0.6:
        veil += matte.mirrored_box(rng, shape)
    if rng.random() < 0.5:
        veil += matte.ledge(rng, rig.camera, rig.floor)
    # Only the floor glows, and what holds it may be black. A glossy wall would mirror the glow.
    if rng.random() < 0.4 and not rig.glossy_walls:
        veil *= backdrops.inside(rig.camera, tuple(rig.floor + rng.uniform(0, 4, 2)), 0)
    return replace(
        rig,
        veil=veil.astype(np.float32),
        frost=spread(rng, 0.15, 0.6) if rng.random() < 0.7 else spread(rng, 0.6, 1.6),
        room=rig.room * 0.6,
        lamps=rig.lamps * 0.3,  # most of a lamp's light is scattered far and wide
        sensor=replace(rig.sensor, exposure=rig.sensor.exposure / (1 + 2 * haze)),
    )


def reframed(rng: Generator, rig: Rig, span: float) -> Rig:
    """The camera takes in `span` times the floor's width. At 1 or less, the floor fills the picture."""
    camera = replace(rig.camera, span=2 * rig.floor[0] * span)
    floor = rig.floor[0] * min(1, span), min(rig.floor[1], camera.span * 3 / 8)
    ground, opening = backdrops.tray(rng, camera, floor)
    return replace(rig, camera=camera, floor=floor, ground=ground, opening=opening)


def with_glossy_walls(rng: Generator, rig: Rig) -> Rig:
    """The camera stands well back in a pale box, and sees the dice again in its walls."""
    rig = reframed(rng, rig, rng.uniform(1.35, 1.75))
    beyond = 1 - backdrops.inside(rig.camera, rig.floor, 0)
    pale = np.exp(textures.noise(rng, beyond.shape, 150) * 0.25) * spread(rng, 0.12, 0.6)
    ground = rig.ground + (pale * colours.boxwork(rng, 1) ** 0.3 - rig.ground) * beyond
    return replace(rig, ground=ground, glossy_walls=mirrors.random_walls(rng))


def with_pale_rim(rng: Generator, rig: Rig) -> Rig:
    """A white wall stands on the floor, and the dark line between it and a white die is like a domino's."""
    gap, width = rng.uniform(0.3, 1.3), rng.uniform(4, 20)
    rim = 1 - backdrops.inside(rig.camera, (rig.floor[0] + gap, rig.floor[1] + gap), 0)
    rim *= backdrops.inside(rig.camera, (rig.floor[0] + width, rig.floor[1] + width), 0)
    return replace(rig, ground=rig.ground * (1 - rim) + rim * rng.uniform(0.45, 0.85))


def table_rig(rng: Generator, width: int = 512, zoom: float = 1.0) -> Rig:
    """A camera or a telephone above any surface, not always straight above."""
    slant = rng.choice([0.03, 0.15, 0.3])
    camera = CameraModel(
        width,
        width * 3 // 4,
        span=200 / zoom,
        field=math.radians(rng.uniform(15, 75)) / max(1, zoom / 1.5),
        under=False,
        tilt=tuple(np.clip(rng.normal(0, slant, 2), -0.55, 0.55)),
        barrel=rng.uniform(-0.02, 0.06),
    )
    floor = max(12, camera.span * rng.uniform(0.3, 0.46)), max(12, camera.span * rng.uniform(0.26, 0.34))
    ground = backdrops.table(rng, camera, floor)
    nothing = np.zeros_like(ground[0])
    sensor, lighting = random_sensor(rng, rng.random() < 0.5, width), random_lighting(rng, under=False)
    veil = backdrops.wear(rng, nothing.shape, 0.1) + spread(rng, 0.0005, 0.04)
    return Rig(
        camera, sensor, floor, lighting, dice_set(rng), ground, nothing, nothing, nothing, nothing, veil
    )


def dice_set(rng: Generator) -> tuple[Style, ...]:
    """A household's dice: one kind, a few kinds, or a bag in which no two are alike."""
    kinds = int(rng.choice([1, 1, 2, 3, 6, 12]))
    sizes = rng.uniform(12, 19, rng.choice([1, 1, 2, 3]) if kinds < 12 else kinds)
    makers = styles.white_style, styles.shop_style, styles.random_style
    chosen = rng.choice(len(makers), kinds, p=(0.25, 0.42, 0.33))
    return tuple(makers[maker](rng, float(rng.choice(sizes))) for maker in chosen)


def under_a_ring_lamp(rng: Generator, rig: Rig) -> Rig:
    glossy = (
        replace(style, gloss=spread(rng, 0.2, 1), sunken=spread(rng, 0.05, 0.45)) for style in rig.styles
    )
    return replace(rig, styles=tuple(glossy), lighting=styles.with_ring_lamp(rng, rig.lighting))


def random_sensor(rng: Generator, harsh: bool, width: int) -> Sensor:
    return Sensor(
        exposure=spread(rng, 0.25, 1.9) if harsh else spread(rng, 0.55, 1.25),
        blur=spread(rng, 0.4, 1.4 if harsh else 0.7) * width / 512,
        noise=spread(rng, 1, 6) if harsh else spread(rng, 0.4, 2.5),
        bloom=spread(rng, 0.005, 0.12 if harsh else 0.03),
        vignette=rng.uniform(0, 0.7 if harsh else 0.4),
        sharpen=rng.choice([0, 0, rng.uniform(0, 1.2)]),
        quality=int(rng.integers(45 if harsh else 70, 96)),
        pi_curve=rng.choice([0, rng.random(), 1]),
        balance=tuple(colours.tint(rng.random(), rng.uniform(0, 0.18)).ravel()[:3].tolist()),
        toe=rng.choice([0, PI_4_TOE, PI_5_TOE]),
        saturation=rng.choice([1, rng.uniform(0.85, 1.4)]),
    )
