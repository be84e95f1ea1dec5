"""The rigs that the networks learn on. What is hard to read is far commoner here than in life."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.train import lettering
from vision.synthetic import backdrops, colours, rigs, styles, textures
from vision.synthetic.rigs import Rig
from vision.synthetic.textures import spread


def training_rig(rng: Generator) -> Rig:
    rig = random_rig(rng)
    if rng.random() < 0.45:
        rig = scaled_down(rig)
    if rig.frost:
        return rigs.with_pale_rim(rng, rig) if rng.random() < 0.3 else rig
    if not rig.camera.under:
        if rng.random() < 0.25:
            return with_red_felt(rng, rig)
        return among_prints(rng, rig) if rng.random() < 0.25 else rig
    if rng.random() < 0.5:
        rig = with_lookalikes(rng, rig)
    if rng.random() < 0.25:
        rig = with_glare_by_the_walls(rng, rig)
    return with_fairy_lights(rng, rig) if rng.random() < 0.4 else rig


def with_other_dice(rng: Generator, rig: Rig) -> Rig:
    """The same rig with another set of dice, in another light."""
    under, chance = rig.camera.under, rng.random()
    rig = replace(rig, styles=rigs.dice_set(rng), lighting=rigs.random_lighting(rng, under))
    if chance < 0.1:
        rig = with_hard_dice(rng, rig)
    elif chance < (0.45 if rig.frost else 0.25):
        rig = with_a_bag_of_shop_dice(rng, rig)
    elif chance < 0.75 and rig.frost:  # white dice that touch melt into each other there
        rig = replace(rig, styles=(styles.white_style(rng, rng.uniform(12, 16)),))
    elif chance < 0.45 and under:
        rig = with_clear_dice(rng, rig)
    elif chance < 0.45:
        return rigs.under_a_ring_lamp(rng, with_gothic_dice(rng, rig))
    if rng.random() < (0.04 if under else 0.25):
        rig = with_emblem_dice(rng, rig)
    else:
        rig = with_numeral_dice(rng, rig, rng.choice([0, 0, 0, 0.2] if under else [0, 0.15, 0.9]))
    return rigs.under_a_ring_lamp(rng, rig) if rng.random() < (0.04 if under else 0.35) else rig


def random_rig(rng: Generator, width: int = 512) -> Rig:
    kind = rng.random()
    if kind < 0.41:
        rig = rigs.tray_rig(rng, rng.random() < 0.5, width)
    elif kind < 0.71:
        rig = matte_rig(rng, width)
    else:
        zoom = spread(rng, 0.8, 1.6) if rng.random() < 0.7 else spread(rng, 1.6, 4)
        rig = rigs.table_rig(rng, width, zoom)
        if rng.random() < 0.12:
            rig = in_a_square_tray(rng, rig)
    if rng.random() < 0.015:  # so that a die that cannot be read is still noticed
        fault = {"blur": spread(rng, 1.4, 4)} if rng.random() < 0.6 else {"exposure": spread(rng, 0.08, 0.25)}
        rig = replace(rig, sensor=replace(rig.sensor, **fault))
    return rig


def scaled_down(rig: Rig) -> Rig:
    """As crisp as a picture that was taken at twice the size."""
    sensor = replace(rig.sensor, blur=rig.sensor.blur * 0.65, noise=rig.sensor.noise * 0.6)
    return replace(rig, sensor=replace(sensor, quality=95, full_colour=True))


def matte_rig(rng: Generator, width: int) -> Rig:
    """A matte floor that fills the picture, or lies among walls that may be glossy."""
    rig, framing = rigs.tray_rig(rng, rng.random() < 0.25, width), rng.random()
    if framing < 0.18:  # a close look, and not from straight below
        rig = replace(rig, camera=replace(rig.camera, tilt=tuple(rng.normal(0, 0.15, 2))))
        rig = rigs.reframed(rng, rig, rng.uniform(0.35, 0.6))
    elif framing < 0.58:
        rig = rigs.reframed(rng, rig, rng.uniform(0.9, 1.08))
    elif framing < 0.78:
        rig = rigs.with_glossy_walls(rng, rig)
    return rigs.with_matte_floor(rng, rig)


def in_a_square_tray(rng: Generator, rig: Rig) -> Rig:
    """A plain tray that is itself like a die, with the dice for its pips."""
    camera, shape = rig.camera, rig.opening.shape
    half = camera.span * rng.uniform(0.24, 0.34)
    ground, lining = backdrops.material(rng, shape, 0.02), colours.any_tint(rng) * spread(rng, 0.001, 0.6)
    for side, colour in (2.1 * half, lining * spread(rng, 0.3, 3)), (2 * half, lining):
        corners = np.pad(textures.bar(np.zeros(2), side, side, 0), ((0, 0), (0, 1)))
        textures.paint(ground, camera.project(corners), colour)
    return replace(rig, ground=ground, floor=(max(12, half * rng.choice([0.2, 0.6])),) * 2)


def with_red_felt(rng: Generator, rig: Rig) -> Rig:
    """A table or a dice tray of the colour of a hand."""
    if rng.random() < 0.25:
        return replace(rig, ground=rig.ground[1] * colours.fleshy(rng))
    felt = textures.plain(rng, rig.opening.shape) * spread(rng, 0.08, 0.5) * colours.fleshy(rng)
    felt *= np.exp(textures.noise(rng, rig.opening.shape, spread(rng, 6, 40)) * rng.uniform(0, 0.1))
    return replace(rig, ground=backdrops.in_a_bowl(rng, rig.camera, rig.floor, felt.astype(np.float32)))


def among_prints(rng: Generator, rig: Rig) -> Rig:
    """The dice lie in a printed box lid, or in a tray on a patterned cloth."""
    floor = rig.floor[0] * 0.85, rig.floor[1] * 0.85
    beyond = 1 - backdrops.inside(rig.camera, floor, 0)
    if rng.random() < 0.5:
        rim = rng.uniform(5, 16)
        beyond *= backdrops.inside(rig.camera, (floor[0] + rim, floor[1] + rim), 0)
    pattern = backdrops.print_pattern(rng, beyond.shape, rig.camera.scale)
    return replace(rig, ground=rig.ground + (pattern - rig.ground) * beyond, floor=floor)


def with_lookalikes(rng: Generator, rig: Rig) -> Rig:
    """Adds what is easily taken for a die from below: lamps, bulbs and fingerprints."""
    room, lamps, veil, die = rig.room.copy(), rig.lamps.copy(), rig.veil.copy(), 16 * rig.camera.scale
    for _ in range(rng.integers(3)):
        place, radius = textures.anywhere(rng, room.shape), die * spread(rng, 0.35, 1.8)
        outline = textures.oval(place, radius, radius)
        globe = 0.4 + backdrops.dome(rig.opening.shape, place, radius)
        textures.paint(room, outline, room * rng.uniform(0.15, 0.8))
        textures.paint(lamps, outline, globe * spread(rng, 0.7, 4) * colours.lamplight(rng))
    bulbs = np.zeros_like(rig.opening)
    for _ in range(rng.choice([0, 3, 6])):
        backdrops.fairy_lights(rng, bulbs)
    if rng.random() < 0.4:
        backdrops.scattered_lights(rng, bulbs)
    blotches = np.maximum(1 + textures.noise(rng, rig.opening.shape, die / 5) * 0.7, 0)
    for _ in range(rng.integers(2, 7)):
        outline = textures.oval(textures.anywhere(rng, room.shape), die * 0.5, die * 0.4, rng.uniform(0, 3))
        textures.paint(veil[: colours.DARK], outline, blotches * spread(rng, 0.001, 0.02), 2, add=True)
    bulbs = rig.bulbs + bulbs * colours.lamplight(rng)
    room *= spread(rng, 0.02, 0.6) / float(np.median(room[1]))
    return replace(rig, room=room, lamps=lamps, bulbs=bulbs, veil=veil)


def with_fairy_lights(rng: Generator, rig: Rig) -> Rig:
    """Strings of bulbs, as large and as far apart as pips. Switched off, they are dark spots."""
    bulbs, die = np.zeros_like(rig.opening), 16 * rig.camera.scale
    for _ in range(rng.integers(3, 12)):
        backdrops.fairy_lights(rng, bulbs, radius=die * rng.uniform(0.06, 0.12))
    room = rig.room * (spread(rng, 0.006, 0.35) / float(np.median(rig.room[1])))
    room *= 1 - np.minimum(bulbs, 1) * rng.uniform(0, 0.7)
    return replace(rig, room=room, bulbs=bulbs * colours.lamplight(rng) ** 0.5)


def with_glare_by_the_walls(rng: Generator, rig: Rig) -> Rig:
    """Mirrors the LED strips just where dice come to lie, faintly enough for most to be read through it."""
    glare, shape = np.zeros_like(rig.opening), rig.opening.shape
    level, width, pitch = spread(rng, 0.08, 0.7), rng.uniform(8, 20), rng.uniform(1, 3) * rig.camera.scale
    for side in range(4):
        half_length, out = rig.floor[(side + 1) % 2] * rng.uniform(0.7, 1), rig.floor[side % 2]
        middle, angle = 1j**side * (out - rng.uniform(-4, 12)), (side + 1) * math.pi / 2
        beads = 1 + rng.uniform(0, 0.3) * np.sin(textures.ramp(rng, shape, angle) / pitch)
        for share in (1, rng.uniform(0.5, 0.9)):  # each face of the acrylic mirrors it
            corners = textures.bar(
                np.array([middle.real, middle.imag]), half_length * 2, width * share, angle
            )
            outline = rig.camera.project(np.pad(corners, ((0, 0), (0, 1))))
            textures.paint(glare, outline, beads * level / 2, spread(rng, 0.5, 2), add=True)
    return replace(rig, veil=rig.veil + glare * colours.led_lit(colours.WHITE, 0.02))


def with_hard_dice(rng: Generator, rig: Rig) -> Rig:
    """Gives the rig dice of one patterned kind, often so sharp that no seam shows where they touch."""
    style = rig.styles[0]
    pattern = (textures.pearl, textures.marble, textures.speckle)[rng.integers(3)]
    style = replace(style, grain=pattern(rng, (64, 64)), clarity=0)
    return replace(
        rig, styles=(replace(style, edge=spread(rng, 0.02, 0.08), ball=1.8) if rng.random() < 0.6 else style,)
    )


def with_numeral_dice(rng: Generator, rig: Rig, share: float) -> Rig:
    styles = [lettering.with_numerals(rng, style) if rng.random() < share else style for style in rig.styles]
    return replace(rig, styles=tuple(styles))


def with_emblem_dice(rng: Generator, rig: Rig) -> Rig:
    """Wargamers' dice, whose 6 or 1 is a badge."""
    stencils = {int(rng.choice([1, 6, 6])): lettering.logo(rng)}
    return replace(rig, styles=(replace(rig.styles[0], stencils=stencils, hollow=0), *rig.styles[1:2]))


def with_a_bag_of_shop_dice(rng: Generator, rig: Rig) -> Rig:
    return replace(rig, styles=tuple(styles.shop_style(rng, rng.uniform(14, 17)) for _ in range(12)))


def with_gothic_dice(rng: Generator, rig: Rig) -> Rig:
    return replace(rig, styles=tuple(styles.gothic_style(rng, rng.uniform(14, 17)) for _ in range(4)))


def with_clear_dice(rng: Generator, rig: Rig) -> Rig:
    """Coloured glass with white pips, through which the room and the far pips show."""
    size, clear = rng.uniform(14, 19), []
    for _ in range(3):
        tint, body = colours.tint(rng.random(), rng.uniform(0.55, 0.9)), spread(rng, 0.02, 0.16)
        style = replace(styles.white_style(rng, size), body=body, pip=rng.uniform(0.4, 0.85))
        clear.append(replace(style, tint=tint, clarity=spread(rng, 0.15, 0.85)))
    return replace(rig, styles=tuple(clear))
