"""What lies behind the dice: a tray and a ceiling from below, a table from above."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic import colours, textures
from vision.synthetic.camera import CameraModel
from vision.synthetic.layout import Floor
from vision.synthetic.textures import Shape, anywhere, bar, oval, paint, spread


def inside(camera: CameraModel, floor: Floor, z: float) -> Floats:
    """The pixels that look between the walls at this height."""
    x, y = abs(camera.plane(z))
    return np.asarray(np.clip(np.minimum(floor[0] - x, floor[1] - y) * camera.scale + 0.5, 0, 1))


def tray(rng: Generator, camera: CameraModel, floor: Floor) -> tuple[Floats, Floats]:
    """The tray's underside and walls, and the opening through which the room shows."""
    shape = camera.height, camera.width
    height, colour = rng.uniform(18, 50), spread(rng, 0.008, 0.7)
    base, opening = inside(camera, floor, 0), inside(camera, floor, height)
    x, y = abs(camera.plane(0))
    ends = x / floor[0] > y / floor[1]
    material = textures.wood if rng.random() < 0.5 else textures.plain
    first, second = material(rng, shape), material(rng, shape)
    climb = np.clip(np.maximum(x / floor[0], y / floor[1]), 0, 1) ** rng.uniform(0, 4)
    walls = np.where(ends, second * rng.uniform(0.3, 1), first * rng.uniform(0.3, 1)) * climb
    ground = (np.where(ends, first, second) * (1 - base) + walls * base) * colour
    return ground.astype(np.float32) * colours.boxwork(rng, colour), opening * base


def ceiling(rng: Generator, shape: Shape) -> tuple[Floats, Floats, Floats]:
    """The room by its own light, the lamps that shine when it is switched on, and its fairy lights."""
    width = shape[1]
    room = (textures.wood if rng.random() < 0.3 else textures.plain)(rng, shape)
    room *= np.exp(textures.ramp(rng, shape) / width * rng.uniform(0, 1.5))
    angle = rng.uniform(0, math.pi)
    for turned in (0, math.pi / 2)[: rng.choice([0, 0, 1, 2])]:
        pitch = width * rng.uniform(0.08, 0.35)
        along = textures.ramp(rng, shape, angle + turned) / pitch
        room *= np.where(along - np.floor(along) < spread(rng, 0.03, 0.3), rng.uniform(0.15, 0.7), 1)
    lamps: Floats = np.zeros(shape, np.float32)
    for _ in range(rng.choice([0, 1, 1, 2, 4])):
        place, radius = anywhere(rng, shape), width * spread(rng, 0.008, 0.15)
        outline = oval(place, radius, radius * rng.uniform(0.85, 1), angle, 4 if rng.random() < 0.25 else 28)
        paint(room, outline, rng.uniform(0.1, 1.5))
        globe = 1 - rng.choice([0, 0.7]) * (1 - dome(shape, place, radius))
        paint(lamps, outline, globe * spread(rng, 0.4, 5))
        if rng.random() < 0.4:
            paint(lamps, oval(place, radius / 3.5, radius / 3.5), 5.0, min(radius / 8 + 0.5, 4))
    bulbs: Floats = np.zeros(shape, np.float32)
    for _ in range(rng.choice([0, 0, 1, 2, 4, 7])):
        fairy_lights(rng, bulbs)
    if rng.random() < 0.25:
        scattered_lights(rng, bulbs)
    room *= 1 - np.minimum(bulbs, 1) * rng.uniform(0, 0.7)
    softness, warmth = spread(rng, 0.5, 2.5), colours.lamplight(rng)
    room, lamps, bulbs = (cv2.GaussianBlur(plane, (0, 0), softness) for plane in (room, lamps, bulbs))
    paintwork = colours.boxwork(rng, 0.5) if rng.random() < 0.2 else warmth
    bulb_tint = colours.any_tint(rng) if rng.random() < 0.2 else colours.lamplight(rng)
    return room * paintwork, lamps * warmth, bulbs * bulb_tint


def scattered_lights(rng: Generator, canvas: Floats) -> None:
    """Bulbs in loose bunches, which can fall into the patterns of pips."""
    radius, level = canvas.shape[1] * spread(rng, 0.004, 0.012), spread(rng, 0.9, 8)
    for _ in range(rng.integers(2, 12)):
        middle = anywhere(rng, canvas.shape)
        for place in rng.normal(middle, radius * rng.uniform(2, 5), (rng.integers(1, 8), 2)):
            paint(canvas, oval(place, radius * 0.85, radius * 0.85, 0, 10), level)


def fairy_lights(rng: Generator, canvas: Floats, radius: float | None = None) -> None:
    place, bearing = anywhere(rng, canvas.shape), rng.uniform(0, math.tau)
    radius = radius or canvas.shape[1] * spread(rng, 0.003, 0.011)
    step, bend, wobble = radius * rng.uniform(2.8, 9), rng.normal(0, 0.07), rng.choice([0, 0.1, 0.25, 0.5])
    level, halo = spread(rng, 0.9, 8), rng.uniform(0, 0.3) * radius
    for _ in range(rng.integers(10, 40)):
        bearing += bend
        place = place + step * np.array([math.cos(bearing), math.sin(bearing)])
        bulb = oval(place + rng.normal(0, step * wobble, 2), radius * 0.85, radius * 0.85, 0, 10)
        paint(canvas, bulb, level * rng.uniform(0.7, 1.3), 0.5 + halo)


def dome(shape: Shape, place: Floats, radius: float) -> Floats:
    """How squarely a ball at this place faces the camera: 1 in its middle, and 0 at its outline."""
    x, y = (
        (np.arange(n, dtype=np.float32) - float(at)) / radius
        for n, at in zip(shape[::-1], place, strict=True)
    )
    return np.asarray(np.sqrt(np.maximum(1 - x * x - (y * y)[:, None], 0)))


def onlooker(rng: Generator, canvas: Floats) -> None:
    """A head over the tray. It has swayed a little by the time of the dark frame."""
    place, radius = (
        rng.uniform(0.15, 0.85, 2) * canvas.shape[:0:-1],
        canvas.shape[-1] * spread(rng, 0.04, 0.2),
    )
    angle, blur = rng.uniform(0, math.tau), spread(rng, 0.5, 3)
    down = radius * np.array([math.cos(angle), math.sin(angle)])
    face, skin = place + down * rng.uniform(0, 0.7), colours.skin(rng) * spread(rng, 0.01, 0.25)
    shading = 1 - rng.uniform(0, 0.6) * (1 - dome(canvas.shape[1:], face, radius * 1.1))
    parts: list[tuple[Floats, Floats]] = [
        (
            oval(face + down * 2.4, radius, radius * 2, angle),
            colours.any_tint(rng) * spread(rng, 0.003, 0.05),
        ),
        (oval(place, radius * 1.15, radius, angle), colours.skin(rng) * spread(rng, 0.001, 0.02)),
        (oval(face + down, radius * 0.8, radius * 0.5, angle), skin * rng.uniform(0.4, 1)),
        (oval(face, radius, radius * 0.85, angle), skin * shading),
    ]
    for side in (-0.35, 0.35)[: rng.choice([0, 2])]:
        eye = face + side * radius * np.array([-math.sin(angle), math.cos(angle)])
        parts.append((oval(eye, radius * 0.08, radius * 0.13, angle), colours.WHITE * 0.004))
    sway, spill = rng.normal(0, radius * 0.04, 2), rng.uniform(0.5, 1)
    for outline, colour in parts:
        paint(canvas[: colours.DARK], outline, colour[: colours.DARK], blur)
        paint(canvas[colours.DARK :], outline + sway, colour[colours.DARK :] * spill, blur)


def reflections(rng: Generator, shape: Shape, glare: bool) -> Floats:
    """What the acrylic adds: the camera's own image and, in a poor build, the LED strips'."""
    light = np.zeros(shape, np.float32)
    size = np.array(shape[::-1])
    middle, board = size * rng.normal(0.5, 0.02, 2), shape[1] * rng.uniform(0.04, 0.1)
    level, angle = spread(rng, 0.002, 0.04), rng.integers(4) * math.pi / 2
    paint(light, bar(middle, board, board, 0), level * rng.uniform(0.2, 1))
    paint(
        light, oval(middle, board * 0.25, board * 0.25, 0, rng.choice([4, 20])), level * rng.uniform(0, 1.5)
    )
    paint(light, oval(middle, board * 0.12, board * 0.12), 0.0)
    for hole in bar(middle, board * 0.8, board * 0.8, 0):
        paint(
            light,
            oval(hole + rng.normal(0, 1, 2), board * 0.06, board * 0.06, 0, 8),
            level * rng.uniform(0, 2),
        )
    ribbon = middle + board * 3.5 * np.array([math.cos(angle), math.sin(angle)])
    paint(light, bar(ribbon, board * 6, board * 0.65, angle), level)
    out, width = rng.uniform(0.28, 0.52), shape[1] * rng.uniform(0.015, 0.07)
    level, pitch, beads = spread(rng, 0.08, 1.5), spread(rng, 1.5, 6), rng.uniform(0, 0.7)
    length, blur = rng.uniform(0.5, 0.8), spread(rng, 0.5, 3)
    for side in rng.permutation(4)[: rng.integers(2, 5) * glare]:
        outward = np.array([math.cos(side * math.pi / 2), math.sin(side * math.pi / 2)])
        angle = (side + 1) * math.pi / 2 + rng.normal(0, 0.015)
        strip = level * (1 + beads * np.sin(textures.ramp(rng, shape, angle) / pitch))
        outline = bar(middle + outward * size * out, size[(side + 1) % 2] * length, width, angle)
        outline += rng.normal(0, width * 0.12, (4, 2))
        paint(light, outline, strip, blur, add=True)
    return light


def wear(rng: Generator, shape: Shape, amount: float) -> Floats:
    """Scratches, dust and fingerprints, as the light that they scatter."""
    marks = np.zeros(shape, np.uint8)
    for _ in range(rng.poisson(amount * 25)):
        x, y = anywhere(rng, shape).astype(int)
        axes, start = rng.integers(8, shape[1] // 3, 2).tolist(), rng.uniform(0, 360)
        end, level = start + rng.uniform(5, 40), (spread(rng, 10, 160),)
        cv2.ellipse(marks, (x, y), axes, rng.uniform(0, 180), start, end, level, 1, cv2.LINE_AA)
    for _ in range(rng.poisson(amount * 60)):
        x, y = (anywhere(rng, shape) * 16).astype(int)
        radius = int(shape[1] * spread(rng, 0.006, 0.07))
        cv2.circle(marks, (x, y), radius, (spread(rng, 20, 255),), -1, cv2.LINE_AA, 4)
    light = marks.astype(np.float32) * (spread(rng, 0.05, 0.4) / 255)
    blotches = np.maximum(1 + textures.noise(rng, shape, spread(rng, 3, 12)) * rng.uniform(0, 1.2), 0)
    for _ in range(rng.integers(5)):
        tip = shape[1] * rng.uniform(0.015, 0.045)
        outline = oval(anywhere(rng, shape), tip * 1.3, tip, rng.uniform(0, math.pi))
        paint(light, outline, blotches * spread(rng, 0.0007, 0.02), spread(rng, 1.5, 4), add=True)
    return light


def crumbs(rng: Generator, canvas: Floats, scale: float) -> None:
    """Specks that are smaller than any pip, dark or light by what is behind them. `scale` is pixels a mm."""
    for _ in range(rng.choice([0, 0, 3, 10])):
        radius = scale * rng.uniform(0.25, 0.75)
        outline = oval(
            anywhere(rng, canvas.shape), radius * rng.uniform(1, 1.6), radius, rng.uniform(0, 3), 8
        )
        paint(canvas, outline, colours.led_lit(colours.any_tint(rng)) * spread(rng, 0.02, 0.4))


def table(rng: Generator, camera: CameraModel, floor: Floor) -> Floats:
    """A surface, perhaps the bottom of a bowl or a box."""
    shape = camera.height, camera.width
    canvas = material(rng, shape, 0.015)
    for _ in range(rng.choice([0, 0, 0, 1, 3])):  # knots and stains
        place, radius = anywhere(rng, shape), camera.scale * spread(rng, 1.5, 9)
        for grown in (rng.uniform(1.2, 2), 1):
            stain = oval(place, radius * grown * rng.uniform(1, 1.7), radius * grown, rng.uniform(0, 3))
            paint(canvas, stain, canvas * rng.uniform(0.3, 0.8), min(8, radius * rng.uniform(0.1, 0.3)))
    if rng.random() < 0.35:
        canvas = in_a_bowl(rng, camera, floor, canvas)
    for _ in range(rng.choice([0, 0, 0, 2, 4])):  # pads and printed dots, which cast no shadow
        radius = camera.scale * rng.uniform(4, 10)
        paint(canvas, oval(anywhere(rng, shape), radius, radius), canvas * rng.uniform(0.2, 0.7), 0.8)
    if rng.random() < 0.25:
        shine = np.maximum(textures.noise(rng, shape, shape[1] / 3), 0) ** 2
        canvas += shine * textures.surface(rng, shape) * rng.uniform(0.02, 0.25)
    return canvas


def material(rng: Generator, shape: Shape, darkest: float) -> Floats:
    level = spread(rng, darkest, 0.8)
    return (textures.surface(rng, shape) * level).astype(np.float32) * colours.any_tint(rng, level, 0.4)


def print_pattern(rng: Generator, shape: Shape, scale: float) -> Floats:
    """Overlapping shapes of every size in a few inks, as on a cloth or a box. `scale` is pixels a mm."""
    inks = [colours.any_tint(rng, level) * level for level in np.exp(rng.uniform(-4.5, -0.3, 6))]
    canvas, blur = np.ones((4, *shape), np.float32) * inks[0], spread(rng, 0.5, 2)
    for radius in np.sort(scale * np.exp(rng.uniform(-0.3, 3, 260)))[::-1]:
        place, short = anywhere(rng, shape), radius * spread(rng, 0.15, 1)
        outline = oval(place, radius, short, rng.uniform(0, math.pi), rng.choice([3, 4, 16, 16]))
        paint(canvas, outline, inks[rng.integers(len(inks))], blur)
    return np.asarray(canvas * textures.felt(rng, shape) ** 0.5)


def in_a_bowl(rng: Generator, camera: CameraModel, floor: Floor, bottom: Floats) -> Floats:
    """The surface as the bottom of a round bowl, a box or a six-sided dice tray, on some other surface."""
    sides, grown = ((48, rng.uniform(1.1, 1.4)), (4, 1.43), (6, rng.uniform(1.35, 1.55)))[rng.integers(3)]
    canvas = material(rng, bottom.shape[1:], 0.005)
    turned = math.pi / 6 * rng.integers(2) if sides == 6 else 0

    def ring(scale: float) -> Floats:
        edge = oval(np.zeros(2), scale * grown, scale * grown, turned, sides) * floor
        return camera.project(np.pad(edge, ((0, 0), (0, 1))))

    rim, blur = rng.uniform(1.05, 1.35), spread(rng, 0.6, 3)
    paint(canvas, ring(rim + rng.uniform(0, 0.06)), colours.any_tint(rng) * spread(rng, 0.005, 0.5), blur)
    if sides < 48 and rng.random() < 0.7:
        top, foot = ring(rim), ring(1)
        for side in range(sides):
            wall = np.array([top[side - 1], top[side], foot[side], foot[side - 1]])
            paint(canvas, wall, bottom * rng.uniform(0.25, 1.2), blur)
        if rng.random() < 0.6:  # the walls' feet are in shadow
            shade = np.ones(bottom.shape[1:], np.float32)
            paint(shade, ring(rng.uniform(1.02, 1.12)), rng.uniform(0.15, 0.6), rng.uniform(2, 9))
            canvas *= shade
    paint(canvas, ring(1), bottom, blur)
    if rng.random() < 0.5:
        shade = np.full(bottom.shape[1:], rng.uniform(0.4, 0.8), np.float32)
        paint(shade, ring(rng.uniform(0.8, 0.95)), 1.0, rng.uniform(5, 14))
        canvas *= shade
    return canvas


def daylight(rng: Generator, shape: Shape) -> Floats:
    """Uneven light over the whole view, perhaps with the photographer's shadow."""
    light = np.exp(textures.noise(rng, shape, shape[1] / 2) * spread(rng, 0.03, 0.6))
    if rng.random() < 0.3:
        edge = textures.noise(rng, shape, shape[1] / 2.5) * spread(rng, 4, 60)
        light *= 1 - rng.uniform(0.3, 0.8) * np.clip(edge, 0, 1)
    return np.asarray(light)
