"""A well-built tray that exists only as pictures."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Picture
from vision.reader import Reader
from vision.reading import Blink, Hindrance, Reading, Roll, VisionError
from vision.synthetic import backdrops, colours
from vision.synthetic.camera import CameraModel, Sensor
from vision.synthetic.cubes import Cube, faces_with_top
from vision.synthetic.rigs import Rig
from vision.synthetic.scenes import Scene, render
from vision.synthetic.styles import Lighting, Style
from vision.synthetic.textures import oval, paint
from vision.watcher import Watcher

FLOOR = 104.0, 76.0
COLUMNS, ROWS = 10, 4
PITCH = 19.5, 33.0  # millimetres between columns and between rows: turned dice never touch
FPS = 30
DIE = Style(size=14.0)


def good_rig() -> Rig:
    camera = CameraModel(640, 480, span=225, field=math.radians(55))
    opening = backdrops.inside(camera, FLOOR, 25)
    ground = 0.03 - 0.015 * backdrops.inside(camera, FLOOR, 0)
    nothing, glints = np.zeros_like(ground), np.zeros((64, 64), np.float32)
    paint(glints, oval(np.array([32, 12]), 10, 3), 1.0)
    lighting = Lighting(0.4, np.array([(0.2, 0, -0.3), (-0.2, 0, -0.3)], np.float32), glints, 0.4)
    ground, nothing = ground * colours.WHITE, nothing * colours.WHITE
    room = nothing + 0.05
    return Rig(camera, Sensor(), FLOOR, lighting, (DIE,), ground, opening, room, nothing, nothing, nothing)


class VirtualTray:
    """Dice land left to right as the player sees them; past ten, far to near in each column."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = np.random.default_rng(seed)
        self._rig = good_rig()
        self._cubes: list[Cube] = []
        self._empty = self._shot = render(self._rig, Scene(), self._rng)

    def throw(self, values: Sequence[int]) -> Picture:
        """Takes all the dice out and throws these. With none, the tray is empty."""
        if len(values) > COLUMNS * ROWS:
            raise VisionError(f"the virtual tray holds {COLUMNS * ROWS} dice; throw fewer")
        deep = max(1, math.ceil(len(values) / COLUMNS))
        columns = np.sort(self._rng.permutation(COLUMNS)[: math.ceil(len(values) / deep)])
        self._cubes = [
            self._land(
                value,
                x=((COLUMNS - 1) / 2 - columns[index // deep]) * PITCH[0],
                row=None if deep == 1 else index % deep,
            )
            for index, value in enumerate(values)
        ]
        return self._picture()

    def rethrow(self, places: Sequence[int], values: Sequence[int]) -> Picture:
        """Throws the dice at these places (from 0) again. Each keeps its place in the order."""
        for place, value in zip(places, values, strict=True):
            old = self._cubes[place]
            landed = self._land(value, old.x, None)
            self._cubes[place] = landed if len(self._cubes) <= COLUMNS else replace(landed, y=old.y)
        return self._picture()

    def watch(self, reader: Reader, may_blink: bool = True) -> Reading:
        """What a watcher makes of the last throw, landing in the empty tray. The LEDs blink when it asks."""
        watcher = Watcher(reader, may_blink)
        watcher.see(self._empty.lit, 0)
        for frame in range(1, 2 * FPS):
            event = watcher.see(self._shot.lit, frame / FPS)
            if isinstance(event, Blink) and self._shot.dark is not None:
                event = watcher.see_blink(self._shot.dark, self._shot.lit, frame / FPS)
            if isinstance(event, Roll | Hindrance) and event.reading:
                return event.reading
        return Reading()

    def _land(self, value: int, x: float, row: int | None) -> Cube:
        if not 1 <= value <= 6:
            raise VisionError(f"a die cannot show {value}; give values from 1 to 6")
        # Well away from any die that showed this value, or it would pass for that one, nudged.
        alike = [(cube.x, cube.y) for cube in self._cubes if cube.faces[5] == value] or [(1e3, 0)]
        ys = self._rng.uniform(-60, 60, 12)
        y = max(ys, key=lambda y: min(40, *(math.dist((x, y), other) for other in alike)))
        if row is not None:
            y = (row - (ROWS - 1) / 2) * PITCH[1]
        return Cube(DIE, x, y, self._rng.uniform(0, math.tau), faces_with_top(self._rng, value))

    def _picture(self) -> Picture:
        self._shot = render(self._rig, Scene(tuple(self._cubes)), self._rng)
        return self._shot.lit
