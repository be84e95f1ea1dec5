"""Runs on the guest, and prints the instructions that watching and reading take, in millions."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import cv2
import numpy as np

from tests.vision.recorded import RECORDINGS, picture
from tools.bench.camera import FPS, handfuls, reader_for
from vision.watcher import Watcher


def millions(work: Callable[[], object]) -> float:
    """The first call is not counted: it loads what it needs."""
    work()
    started = time.process_time_ns()
    work()
    return (time.process_time_ns() - started) / 1e6


def read(build: str) -> list[float]:
    return [millions(partial(reader.read, frame)) for reader, frame in handfuls(build)]


def blink_pair() -> float:
    lit, dark = picture("r204/028.jpg"), picture("r204/028-dark.jpg")
    return millions(partial(reader_for(RECORDINGS / "r204").read, lit, dark=dark))


def still_frame() -> float:
    """The mean over two seconds of a tray whose dice have long been at rest, with a sensor's noise."""
    still, chance = picture("o1/002.jpg"), np.random.default_rng(0)
    frames = [cv2.add(still, chance.integers(0, 4, still.shape, np.uint8)) for _ in range(3)]
    watcher, numbers = Watcher(reader_for(RECORDINGS / "o1")), iter(range(4 * FPS))

    def two_seconds() -> None:
        for _, number in zip(range(2 * FPS), numbers, strict=False):
            watcher.see(frames[number % len(frames)], number / FPS)

    return millions(two_seconds) / (2 * FPS)


def counts() -> Iterator[tuple[str, list[float]]]:
    yield "still", [still_frame()]
    yield "good", read("good")
    yield "harsh", read("harsh")
    yield "pair", [blink_pair()]


if __name__ == "__main__":
    for name, found in counts():
        print(name, *(f"{each:.2f}" for each in found))
