"""The benchmark's core, which `doctor --report` and `make bench` both run. It draws its own pictures."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from luma.core.interface.serial import i2c

from display.render import render
from display.screen import Screen
from firmware.api.script import Player
from firmware.config.settings import CameraSettings, Preferences, ScreenSettings
from firmware.devices.panel import Panel
from firmware.ports import Power
from firmware.setup.doctor.timing import best, milliseconds
from firmware.wiring.loop import open_loop
from rules.catalogue import games
from vision.arrays import Picture
from vision.calibration import calibrate
from vision.reader import Reader
from vision.reading import Mount
from vision.synthetic import scenes, throws
from vision.synthetic.virtual_tray import good_rig
from vision.watcher import Watcher

CAMERA = CameraSettings()
RUNS = 15
Figure = tuple[str, str]  # what was measured, and what was found


class Glass:
    """The real panel driver as a View, on a bus that counts bytes."""

    def __init__(self) -> None:
        self.bytes = 0
        self._panel = Panel(ScreenSettings(), lambda: i2c(bus=self))

    def write_i2c_block_data(self, address: int, mode: int, values: list[int]) -> None:
        self.bytes += len(values) + 1

    def show(self, screen: Screen) -> None:
        self._panel.draw(render(screen), Power.AWAKE)

    def set_power(self, power: Power) -> None:
        pass


def core(disk: Path | None = None) -> Iterator[Figure]:
    """Saving is timed in a scratch folder within `disk`, or else in the system's."""
    cv2.setNumThreads(1)
    yield from _seeing()
    with TemporaryDirectory(prefix="benchmark-", dir=disk) as folder:
        yield from _playing(Path(folder))


def still_frame(reader: Reader, frames: Sequence[Picture], count: int = 300) -> float:
    """Milliseconds to watch one frame of a tray in which nothing moves."""
    watcher = Watcher(reader)
    ticks = (partial(watcher.see, frame, index / CAMERA.fps) for index, frame in enumerate(cycle(frames)))
    return best(lambda: [tick() for tick in islice(ticks, count)]) / count


def _seeing() -> Iterator[Figure]:
    rig, rng = good_rig(), np.random.default_rng(1)
    dealt = [throws.random_cubes(rng, rig, count, huddle=0) for count in (0, 5, 10)]
    shots = [scenes.render(rig, scenes.Scene(cubes), rng) for cubes in dealt]
    assert shots[-1].dark is not None
    pictures = *(shot.lit for shot in shots), shots[-1].dark
    empty, sample, lit, dark = (cv2.resize(picture, (CAMERA.width, CAMERA.height)) for picture in pictures)
    reader = Reader(calibration=calibrate(empty, sample, Mount.UNDER))
    size = f"{CAMERA.width}x{CAMERA.height}"
    thrown = sorted(cube.faces[5] for cube in dealt[-1])
    for what, twin in ("still", None), ("pair", dark):
        read = partial(reader.read, lit, dark=twin)
        right = sorted(die.value for die in read().dice) == thrown
        yield f"a drawn {size} {what} of ten dice", f"{best(read, RUNS):.1f} ms{'' if right else ', MISREAD'}"
    yield f"a still tray, per drawn {size} frame", f"{still_frame(reader, [lit], 4 * RUNS):.2f} ms"


def _playing(folder: Path) -> Iterator[Figure]:
    with ExitStack() as stack:
        player = Player(open_loop(stack, folder, Preferences(), games=games(), views=[Glass()]))
        yield "a press, to the OLED's bytes", _spread(player, "press down")
        player.choose("Free roll")
        yield "a throw, saved and drawn", _spread(player, "throw 1 2 3 4 5")


def _spread(player: Player, line: str) -> str:
    times = [milliseconds(partial(player.do, line)) for _ in range(RUNS)]
    return f"median {median(times):.1f}, slowest {max(times):.1f} ms"
