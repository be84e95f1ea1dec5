"""Reading and watching, on the rendered recordings that the tests use."""

import json
from collections.abc import Iterator
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import numpy as np

from firmware.cli.speed import still_frame
from firmware.media.clips import frames
from firmware.media.pictures import load_picture
from firmware.setup.doctor.timing import best, milliseconds
from tests.vision.recorded import RECORDINGS, calibration_of
from tools.bench.rows import Row, flat, percentile, resident_mb
from tools.recipe import count_pips
from vision.arrays import Picture
from vision.reader import Reader
from vision.reading import Roll
from vision.watcher import Watcher

FPS = 30
BUILDS = {"good": ("o1", "o2", "o3", "o4"), "harsh": ("o5", "o6")}


@cache
def reader_for(rig: Path) -> Reader:
    return Reader(calibration=calibration_of(rig))


def recorded(suffix: str) -> list[tuple[Path, dict]]:
    truths = sorted(RECORDINGS.glob("o?/*.json"))
    return [
        (file, json.loads(truth.read_text()))
        for truth in truths
        if (file := truth.with_suffix(suffix)).exists()
    ]


def handfuls(build: str) -> list[tuple[Reader, Picture]]:
    """The stills of 8 to 10 dice."""
    return [
        (reader_for(file.parent), load_picture(file))
        for file, truth in recorded(".jpg")
        if len(truth.get("values", ())) >= 8 and file.parent.name in BUILDS[build]
    ]


def stills() -> Iterator[Row]:
    for build in BUILDS:
        works = [
            (partial(reader.read, frame), partial(count_pips, frame)) for reader, frame in handfuls(build)
        ]
        # Turn about, so that a busy spell slows both alike.
        times = np.array([[list(map(milliseconds, pair)) for pair in works] for _ in range(30)])
        ours, recipe = times.min(0).mean(0)
        found = f"{ours:.1f} ms; the recipe {recipe:.1f} ms (n = {len(works)})"
        yield Row(
            f"a 1024x768 still of 8 to 10 dice, {build} builds",
            found,
            "0.7 of the recipe",
            ours <= 0.7 * recipe,
        )


def pairs() -> Iterator[Row]:
    rig = RECORDINGS / "r204"
    lit, dark = load_picture(rig / "028.jpg"), load_picture(rig / "028-dark.jpg")
    works = partial(reader_for(rig).read, lit, dark=dark), partial(count_pips, lit)
    ours, recipe = np.min([list(map(milliseconds, works)) for _ in range(30)], 0)
    found = f"{ours:.1f} ms; the recipe {recipe:.1f} ms (n = 1)"
    yield Row("a 640x480 pair of 2 dice, harsh build", found, "the recipe", ours <= recipe)


def clips() -> Iterator[Row]:
    took, count, delays = 0.0, 0, []
    for file, truth in recorded(".mp4"):
        clip, reader = [(frame.copy(), seconds) for frame, seconds in frames(file)], reader_for(file.parent)
        took, count = took + best(partial(rolls_in, reader, clip), 3), count + len(clip)
        announced = rolls_in(reader, clip)
        delays += [1000 * (at - rest) / FPS for at, rest in zip(announced, truth["rest_frames"], strict=True)]
    still = still_frame(reader, [frame for frame, _ in clip[-10:]])
    yield Row("a still tray, per 640x480 frame", f"{still:.2f} ms", "0.3 ms", still <= 0.3)
    yield Row("whole clips, per frame", f"{took / count:.2f} ms", "1.5 ms", took / count <= 1.5)
    middle, high = median(delays), percentile(delays, 0.95)
    found = f"median {middle:.0f}, p95 {high:.0f} ms ({len(delays)} rolls)"
    yield Row("dice at rest to the event", found, "130, 200 ms", middle <= 130 and high <= 200)


def rolls_in(reader: Reader, clip: list) -> list[int]:
    watcher = Watcher(reader)
    return [
        index for index, (frame, seconds) in enumerate(clip) if isinstance(watcher.see(frame, seconds), Roll)
    ]


def long_runs() -> Iterator[Row]:
    file = RECORDINGS / "o1" / "clip-3.mp4"
    reader, clip = reader_for(file.parent), [frame.copy() for frame, _ in frames(file)]
    watcher, stream, laps = Watcher(reader), enumerate(cycle(clip)), []

    def lap() -> None:
        for index, frame in islice(stream, len(clip)):
            watcher.see(frame, index / FPS)

    for _ in range(600 * FPS // len(clip)):
        laps.append((milliseconds(lap) / len(clip), resident_mb()))
    yield flat("a 10-minute clip, per frame", min(laps[1:11]), min(laps[-10:]))
    picture = RECORDINGS / "o1" / "001.jpg"
    laps = [(best(lambda: reader.read(load_picture(picture)), 100), resident_mb()) for _ in range(10)]
    yield flat("1,000 pictures, each", laps[0], laps[-1])
