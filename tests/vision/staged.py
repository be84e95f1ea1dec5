"""Dice put exactly where a test wants them, in the virtual tray."""

from dataclasses import replace

import numpy as np

from vision.calibration import calibrate
from vision.reading import Mount
from vision.synthetic.cubes import Cube, faces_with_top
from vision.synthetic.scenes import Scene, render
from vision.synthetic.virtual_tray import DIE, good_rig

RIG = good_rig()


def die(value, x, y, angle=0.3, **changes):
    """Millimetres from the middle. From below, the player's left is at greater `x`."""
    return replace(Cube(DIE, x, y, angle, faces_with_top(np.random.default_rng(0), value)), **changes)


def pair(*dice, rig=RIG, **scene):
    """The picture, and its twin with the LEDs off."""
    rendered = render(rig, Scene(dice, **scene), np.random.default_rng(0))
    return rendered.lit, rendered.dark


def shot(*dice, **scene):
    return pair(*dice, **scene)[0]


EMPTY = shot()
SAMPLE = shot(*(die(n + 1, 30 * n - 60, 25 * (-1) ** n, n) for n in range(5)))
CALIBRATION = calibrate(EMPTY, SAMPLE, Mount.UNDER)
