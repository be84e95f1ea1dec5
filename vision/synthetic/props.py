"""Things that are not dice: hands, coins, buttons, playing pieces, pencils and print."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic import colours, textures
from vision.synthetic.textures import Shape, bar, oval, paint, spread


def hand(
    rng: Generator, shape: Shape, palm: Floats, scale: float, held: Floats | None = None
) -> tuple[Floats, Floats]:
    """Its brightness and the share of each pixel that it covers. `scale` is pixels a millimetre.

    With `held`, a finger and the thumb close on that point, and the other fingers are curled away.
    """
    small = shape[0] // 2, shape[1] // 2
    height: Floats = np.zeros(small, np.float32)
    tone = np.ones_like(height)
    towards = complex(*(np.array(shape[::-1]) / 2 - palm))
    frame = np.exp(1j * (np.angle(towards) + rng.normal(0, 0.5))) * scale / 2
    if held is not None:
        frame = np.exp(1j * np.angle(complex(*(held - palm)))) * scale / 2
    side, splay, curl = rng.choice([-1, 1]), rng.uniform(0.02, 0.3), rng.uniform(0.45, 1.05)

    def limb(start: complex, end: complex, radius: float, level: float) -> None:
        ends = [complex(*palm) / 2 + complex(p.real, p.imag * side) * frame for p in (start, end)]
        round_limb(height, tone, ends[0], ends[1], radius * scale / 2, level)

    limb(-45 + 0j, complex(-220, rng.normal(0, 30)), rng.uniform(22, 30), rng.uniform(0.3, 0.9))
    for across in (-20, 0, 20):
        limb(complex(-28, across * 0.7), complex(22, across * 1.1), 20, rng.uniform(0.7, 1))
    digits = [
        (complex(36 - abs(n) * 3, n * 19.5), n * splay, 29 - abs(n + 0.4) * 3.5)
        for n in (-1.5, -0.5, 0.5, 1.5)
    ]
    digits.append((-15 - 28j, -rng.uniform(0.4, 1.2), 24))
    if held is not None:
        digits, reach = [], math.dist(held, palm) / scale
        for way in (-1, 1):
            radius = rng.uniform(6.5, 10)
            tip, level = complex(reach, way * (radius + 7)), rng.uniform(1, 2)
            limb(complex(10, way * rng.uniform(14, 28)), tip, radius, level)
            limb(tip - 1, tip, radius * 1.02, level * rng.uniform(1, 1.5))
    for joint, bearing, bone in digits:
        radius, level, bend = rng.uniform(7.5, 10.5), 1.0, rng.normal(0, 0.12)
        for index in range(3):
            tip = joint + bone * curl * rng.uniform(0.75, 1.1) * np.exp(1j * (bearing + bend * index))
            level *= rng.uniform(0.95, 1.35)
            limb(joint, tip, radius * (1 - 0.07 * index), level)
            joint = tip
    cover: Floats = (height > 0).astype(np.float32)
    height = cv2.GaussianBlur(height, (0, 0), max(0.6, scale * spread(rng, 0.3, 1.5)))
    dx, dy = (cv2.Sobel(height, cv2.CV_32F, a, 1 - a) / 8 for a in (1, 0))
    lit = (1 + dx * rng.normal(0, 0.3) + dy * rng.normal(0, 0.3)) / (1 + dx * dx + dy * dy) ** rng.uniform(
        0.2, 1
    )
    skin = np.exp(textures.noise(rng, small, spread(rng, 2, 12), rng.uniform(1, 4)) * rng.uniform(0, 0.12))
    light = (
        np.maximum(lit, 0.1) * cv2.GaussianBlur(tone, (0, 0), max(0.6, scale * spread(rng, 0.3, 2.5))) * skin
    )
    if rng.random() < 0.35:  # in even light a hand shows little but its outline
        light = cv2.GaussianBlur(tone, (0, 0), 0.6) * rng.uniform(0.6, 1)
    cover = cv2.GaussianBlur(cover, (0, 0), spread(rng, 0.5, 1.5))
    return cv2.resize(light * spread(rng, 0.025, 0.45), shape[::-1]), cv2.resize(cover, shape[::-1])


def round_limb(
    height: Floats, tone: Floats, start: complex, end: complex, radius: float, level: float
) -> None:
    left, right = np.clip(
        np.sort([start.real, end.real]) + np.array([-radius, radius + 1]), 0, height.shape[1]
    ).astype(int)
    top, bottom = np.clip(
        np.sort([start.imag, end.imag]) + np.array([-radius, radius + 1]), 0, height.shape[0]
    ).astype(int)
    offset = np.arange(left, right) + 1j * np.arange(top, bottom)[:, None] - start
    along = np.clip((offset / (end - start)).real, 0, 1)
    bulge = np.sqrt(np.maximum(radius**2 - abs(offset - along * (end - start)) ** 2, 0))
    window = np.s_[top:bottom, left:right]
    tone[window][bulge > height[window]] = level
    height[window] = np.maximum(height[window], bulge)


def token(rng: Generator, canvas: Floats, place: Floats, radius: float, scale: float) -> None:
    """A coin, a button with holes, a counter or a pawn."""
    grey, angle = spread(rng, 0.02, 0.8), rng.uniform(0, math.tau)
    level = colours.led_lit(colours.any_tint(rng, grey), 0.03) * grey
    kind = rng.integers(5)
    paint(canvas, oval(place + rng.normal(0, scale * 0.7, 2), radius, radius), level * rng.uniform(0.1, 0.7))
    if kind == 4:
        corners = oval(np.zeros(2), radius, radius * rng.uniform(0.5, 1), angle, 10) * rng.uniform(
            0.5, 1.3, (10, 1)
        )
        paint(canvas, corners + place, level)
        return
    paint(canvas, oval(place, radius, radius), level)
    inner = radius * rng.uniform(0.7, 0.92)
    relief = textures.felt(rng, canvas.shape[1:]) if kind == 0 else rng.uniform(0.6, 1.2)
    paint(canvas, oval(place, inner, inner), level * relief)
    if kind == 0:
        paint(canvas, oval(place, inner * 0.6, inner * 0.45, angle, 7), level * rng.uniform(0.6, 1.5))
    if kind in (1, 2):
        apart, hole = radius * rng.uniform(0.2, 0.36), radius * rng.uniform(0.07, 0.13)
        through = np.median(canvas[:, ::16, ::16], (1, 2), keepdims=True) * rng.uniform(0.1, 1)
        for centre in oval(place, apart, apart, angle, 2 * int(kind)):
            paint(canvas, oval(centre, hole, hole), through)


def clutter(rng: Generator, canvas: Floats, scale: float) -> None:
    """A pencil, some print or a scrap, on a table."""
    place, angle = textures.anywhere(rng, canvas.shape), rng.uniform(0, math.tau)
    along, grey = np.array([math.cos(angle), math.sin(angle)]), spread(rng, 0.01, 0.9)
    level = colours.any_tint(rng, grey) * grey
    kind = rng.integers(3)
    if kind == 0:
        length, width = scale * rng.uniform(80, 170), scale * rng.uniform(6, 11)
        paint(canvas, bar(place + rng.normal(0, scale * 2, 2), length, width, angle), 0.03, scale)
        paint(canvas, oval(place + along * length / 2, width * 2, width / 2, angle, 6), spread(rng, 0.1, 0.7))
        paint(canvas, bar(place, length, width, angle), level)
        paint(
            canvas,
            bar(place + rng.normal(0, scale, 2), length, width / 3, angle),
            level * rng.uniform(0.5, 1.5),
        )
        for step in range(rng.integers(8)):
            band = bar(
                place - along * (length / 2 - step * scale * 2),
                scale * 1.3,
                width * rng.uniform(0.3, 1),
                angle,
            )
            paint(canvas, band, spread(rng, 0.02, 1))
    elif kind == 1:
        ink = np.zeros(canvas.shape[1:], np.uint8)
        words = "".join(map(chr, rng.integers(33, 123, 12)))
        x, y = place.astype(int)
        cv2.putText(
            ink, words, (x, y), int(rng.integers(4)), scale * spread(rng, 0.1, 0.6), (255,), 2, cv2.LINE_AA
        )
        canvas += ink / np.float32(255) * (level - canvas)
    else:
        outline = oval(
            place, scale * spread(rng, 2, 60), scale * spread(rng, 2, 30), angle, rng.choice([3, 4, 5, 24])
        )
        paint(canvas, outline, level * textures.surface(rng, canvas.shape[1:]), spread(rng, 0.6, 3))
