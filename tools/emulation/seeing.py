"""Runs on the guest, and prints the instructions that watching and reading take, in millions, as JSON.

Its argument is a folder with each rig's calibration, which would be slow to make here.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from tests.vision.recorded import picture
from vision.calibration import Calibration
from vision.reader import Reader
from vision.watcher import Watcher

FPS = 30


def millions(work: Callable[[], object]) -> float:
    started = time.process_time_ns()
    work()
    return (time.process_time_ns() - started) / 1e6


def reader_for(name: str) -> Reader:
    return Reader(calibration=Calibration.from_json(Path(sys.argv[1], name.split("/")[0]).read_text()))


def read(name: str, dark: str = "") -> float:
    """The reader has read before, but not this picture."""
    reader = reader_for(name)
    reader.read(picture(Path(name).with_name("empty.jpg")))
    return millions(partial(reader.read, picture(name), dark=picture(dark) if dark else None))


def still_frame(name: str) -> float:
    """The mean over a second, once the dice have been at rest for one, with a sensor's noise."""
    still, chance = picture(name), np.random.default_rng(0)
    frames = [cv2.add(still, chance.integers(0, 4, still.shape, np.uint8)) for _ in range(2)]
    watcher = Watcher(reader_for(name))
    counts = [millions(partial(watcher.see, frames[n % 2], n / FPS)) for n in range(2 * FPS)]
    return sum(counts[FPS:]) / FPS


if __name__ == "__main__":
    stills = sys.argv[2:]
    read("r204/028.jpg")  # a harsh picture, so that every network is loaded
    found = {name: read(name) for name in stills}
    print(
        json.dumps(
            found | {"pair": read("r204/028.jpg", "r204/028-dark.jpg"), "still": still_frame(stills[0])}
        )
    )
