"""Reads the recordings and their truth files."""

import json
from functools import cache
from pathlib import Path

from firmware.media.clips import as_filmed, frames
from firmware.media.pictures import load_picture
from vision.calibration import Calibration, calibrate
from vision.reader import Reader
from vision.reading import Mount, Roll
from vision.watcher import Watcher

RECORDINGS = Path(__file__).parents[1] / "recordings"


class NeedlessQuestion(Exception):
    """The reader asked about dice that could be read. It was not wrong."""


def picture(name):
    return load_picture(RECORDINGS / name)


def values_of(name):
    return json.loads((RECORDINGS / name).with_suffix(".json").read_text())["values"]


def values(reading):
    return [die.value for die in reading.dice]


@cache
def calibration_of(rig, mount=Mount.UNDER):
    return calibrate(picture(Path(rig, "empty.jpg")), picture(Path(rig, "sample.jpg")), mount)


def check(recording):
    """Fails unless the picture or clip is read as its truth file says."""
    truth = json.loads(recording.with_suffix(".json").read_text())
    mount, calibration = Mount(truth["mount"]), None
    if truth.get("calibration"):
        calibration = Calibration.from_json(json.dumps(truth["calibration"]))
    elif (recording.parent / "sample.jpg").exists():
        calibration = calibration_of(recording.parent, mount)
    reader = Reader(mount, calibration)
    if "rolls" in truth:
        check_clip(recording, truth, Watcher(reader))
        return
    dark = load_picture(recording.with_name(truth["dark"])) if "dark" in truth else None
    reading = reader.read(load_picture(recording), dark=dark)
    if "values" in truth and not reading.sure:
        raise NeedlessQuestion(reading)
    assert (values(reading) if reading.sure else None) == truth.get("values")


def check_clip(recording, truth, watcher):
    events = [(n, event) for n, *frame in as_filmed(frames(recording)) if (event := watcher.see(*frame))]
    rolls = [(n, event.reading) for n, event in events if isinstance(event, Roll)]
    thrown = [sorted(die.value for die in reading.dice if die.thrown) for _, reading in rolls if reading.sure]
    assert thrown == [sorted(roll) for roll in truth["rolls"]]
    if "rest_frames" in truth:
        assert len(events) == len(thrown)
        for (frame, _), rest in zip(rolls, truth["rest_frames"], strict=True):
            assert -3 <= frame - rest <= 7  # within 250 ms; the last frames before rest look still


def assert_read(reading, true):
    assert values(reading) == true
    if not reading.sure:
        raise NeedlessQuestion(reading)
