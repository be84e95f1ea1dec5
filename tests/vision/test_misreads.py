"""One small input for each kind of fault that has been found, with its right answer."""

from functools import cache

import pytest

from firmware.media.clips import frames
from tests.vision.recorded import RECORDINGS, NeedlessQuestion, assert_read, calibration_of, picture, values
from tests.vision.shortfalls import still_asked
from vision.calibration import calibrate
from vision.reader import Reader
from vision.reading import Mount, Problem, Roll
from vision.watcher import Watcher


@cache
def reader(rig, symbol=None):
    if rig == "o1":
        return Reader(calibration=calibration_of(rig))
    mount = Mount.OVER if rig in ("table", None) else Mount.UNDER
    pictures = (picture(f"misreads/{rig}-{name}.png") for name in ("empty", "sample"))
    return Reader(mount, rig and calibrate(*pictures, mount), symbol)


def read(file, rig, symbol=None):
    return reader(rig, symbol).read(picture(f"misreads/{file}"))


@pytest.mark.parametrize(
    ("file", "rig", "dice"),
    [
        ("numeral-d6.png", "tray", [2, 5, 5]),
        ("numeral-d6-ignored.png", "tray", [2, 5, 6]),
        pytest.param("flat-called-cocked.png", "wide", [1, 3, 4, 6], marks=still_asked("a very wide lens")),
        ("plain-table-moved.png", "table", [2, 5]),
        ("felt-tray-is-a-hand.png", None, [2, 5]),
    ],
)
def test_is_read(file, rig, dice):
    reading = read(file, rig)
    assert sorted(values(reading)) == dice
    if not reading.sure:
        raise NeedlessQuestion(reading)


@pytest.mark.parametrize(
    ("file", "rig", "dice"),
    [
        ("speck-on-a-two.png", "tray", [4, 5]),
        ("glare-hides-a-die.jpg", "o1", [2, 6]),
        ("d20-unseen.png", None, None),
    ],
)
def test_is_a_question_unless_it_is_right(file, rig, dice):
    reading = read(file, rig)
    assert not reading.sure or sorted(values(reading)) == dice


def test_a_logo_is_a_question_until_it_is_known_what_it_stands_for():
    reading = read("logo-face.png", "tray")
    assert reading.problem is Problem.UNCLEAR and [die.logo for die in reading.dice] == [True, False, False]


@pytest.mark.parametrize(("symbol", "top"), [(6, 1), (1, 6)])
def test_a_logo_is_the_number_that_it_stands_for(symbol, top):
    assert_read(read("logo-face.png", "tray", symbol), [top, 5, 2])


@pytest.mark.parametrize(
    ("file", "rig", "rolls"),
    [("die-held-in-fingers.mp4", "tray", []), ("rest-18-frames-under-a-shadow.mp4", None, [[2, 5]])],
)
def test_a_clip_gives_its_rolls(file, rig, rolls):
    watcher = Watcher(reader(rig))
    events = [watcher.see(*frame) for frame in frames(RECORDINGS / "misreads" / file)]
    readings = [event.reading for event in events if isinstance(event, Roll)]
    assert [reading.sure and sorted(values(reading)) for reading in readings] == rolls
