"""Random scenes with their labels, as the networks learn from them."""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.networks import ODD
from vision.synthetic import layout, rigs, scenes
from vision.synthetic.textures import spread

WIDTH, HEIGHT = 512, 384
MOST_DICE = 30
SEEDS = 10**9  # each round's scenes start at a multiple of this; those that are scored lie below it
X, Y, SIZE, ANGLE, PIPS, LEAN = range(6)  # a die's label; its size is 0 where there is no die


def example(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, bool]:
    """A picture, where a hand is in it, its dice, and whether it is from below."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    if rng.random() < 0.66:
        rig = rigs.tray_rig(rng, harsh=rng.random() < 0.55)
    else:
        rig = rigs.table_rig(rng, zoom=spread(rng, 0.7, 1.6) if rng.random() < 0.85 else spread(rng, 1.6, 5))
    if rng.random() < 0.04:  # so that a die that cannot be read is still noticed
        fault = {"blur": spread(rng, 1.4, 4)} if rng.random() < 0.6 else {"exposure": spread(rng, 0.08, 0.25)}
        rig = replace(rig, sensor=replace(rig.sensor, **fault))
    count = int(
        rng.choice([rng.integers(0, 6), rng.integers(6, 17), rng.integers(17, 31)], p=(0.15, 0.75, 0.1))
    )
    dice = scenes.random_cubes(rng, rig, count, huddle=rng.choice([0, 0.5, 0.9]))
    hand = rng.random() < (0.18 if rig.camera.under else 0.06)
    scene = scenes.Scene(
        tuple(upset(rng, cube, rig.camera.under) for cube in dice),
        lamps=rng.random() < 0.7,
        onlooker=rng.random() < 0.3,
        hand=hand,
        tokens=int(rng.choice([0, 0, 1, 3])),
        glare_spot=rng.random() < 0.15,
        backlit=rig.camera.under and rng.random() < 0.3,
        camouflage=float(rng.choice([0, 0, 0.15, 0.6])),
        seed=seed,
    )
    picture, covered = scenes.render(rig, scene, rng)
    labels = np.zeros((MOST_DICE, 6), np.float32)
    for row, cube in zip(labels, scene.cubes, strict=False):
        face = scenes.truth(rig, cube)
        pips = face.pips if 1 <= face.pips <= 6 and not cube.spin else ODD
        hidden = not rig.camera.under and covered[int(face.y) % HEIGHT, int(face.x) % WIDTH] > 0.5
        row[:] = face.x, face.y, 0 if hidden else face.size, face.angle, pips, math.degrees(cube.lean)
    small = cv2.resize(covered, (WIDTH // 8, HEIGHT // 8), interpolation=cv2.INTER_AREA)
    return picture, (small * 255).clip(0, 255).astype(np.uint8), labels, rig.camera.under


def upset(rng, cube, under):
    """Most dice lie flat. Some lean a little or a lot, spin, or are no proper dice."""
    chance = rng.random()
    if chance < (0.1 if under else 0.04):
        return layout.cock(rng, cube, rng.uniform(18, 45))
    if chance < 0.13:
        return layout.cock(rng, cube, rng.uniform(1, 8))
    if chance < 0.145:
        return scenes.misprint(rng, cube)
    if chance < 0.157:
        return replace(layout.cock(rng, cube, rng.uniform(20, 55)), spin=rng.uniform(0.6, 3))
    return cube
