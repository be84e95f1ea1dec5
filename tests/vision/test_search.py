"""The search's short cuts must save work, and lose no die."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.recorded import RECORDINGS, calibration_of, picture, values, values_of
from tests.vision.staged import CALIBRATION, EMPTY, SAMPLE, die, shot
from vision import networks
from vision.finder import Finder
from vision.inspector import Inspector
from vision.motion import Motion, glimpse
from vision.reader import Reader
from vision.reading import Mount
from vision.search import Searcher, opinions_of
from vision.sight import Face

SIZE = CALIBRATION.die * EMPTY.shape[1]


@pytest.fixture
def seen(monkeypatch):
    """Counts the pictures that each network is shown."""
    counts, load = Counter(), networks.load

    class Counted:
        def __init__(self, name):
            self.name, self.network = name, load(name)
            self.forward = self.network.forward

        def setInput(self, inputs):
            counts[self.name] += len(inputs)
            self.network.setInput(inputs)

    monkeypatch.setattr(networks, "load", Counted)
    return counts


def test_obvious_dice_take_one_quick_look_each(seen):
    assert len(Searcher(Mount.UNDER).search(SAMPLE, SIZE).faces) == 5
    assert seen == {"finder": 1, "quick": 5}


def test_a_leaning_die_is_studied_at_rest_but_not_while_it_tumbles(seen):
    grey, searcher = shot(die(5, -20, -30, lean=0.6)), Searcher(Mount.UNDER)
    (tumbling,) = searcher.search(grey, SIZE, Motion(glimpse(EMPTY), glimpse(grey), 640)).faces
    assert not tumbling.sure and seen.pop("face", 0) < 5
    (resting,) = searcher.search(grey, SIZE).faces
    assert resting.cocked and seen["face"] >= 5


def test_what_is_obvious_to_the_quick_network_is_so_to_the_full_one():
    finder, quick, full = Finder(Mount.UNDER), Inspector(Mount.UNDER, "quick"), Inspector(Mount.UNDER, "face")
    compared = 0
    for file in sorted(RECORDINGS.glob("o?/0*.jpg")):
        grey = picture(file)
        candidates, _ = finder.find(grey, calibration_of(file.parent).die * grey.shape[1])
        for first, second in zip(
            *(opinions_of(each, grey, candidates) for each in (quick, full)), strict=True
        ):
            if first.obvious:
                assert second.opinion.face.pips == first.opinion.face.pips and second.opinion.cocked < 0.5
                compared += 1
    assert compared > 80


def test_a_faint_mark_like_a_die_is_no_question():
    grey = shot(die(3, 50, 10))
    ghost = cv2.subtract(cv2.GaussianBlur(shot(die(1, -20, -30, faces=(0,) * 6)), (0, 0), 3), EMPTY)
    reading = Reader(calibration=CALIBRATION).read(cv2.add(grey, ghost // 12))
    assert reading.sure and values(reading) == [3]


@pytest.mark.parametrize("light", [0.12, 0.08])
@pytest.mark.parametrize("name", ["o4/004.jpg", "o6/002.jpg", "o6/006.jpg"])
def test_dim_dice_under_a_bright_lamp_are_not_taken_for_faint_marks(name, light):
    grey = cv2.circle((picture(name) * light).astype(np.uint8), (0, 0), 20, 255, -1)
    reading = Reader(calibration=calibration_of(name[:2])).read(grey)
    assert not reading.sure or values(reading) == values_of(name)


@pytest.mark.parametrize("error", [0.94, 0.97, 1.03, 1.06])
def test_a_black_one_among_black_dice_is_not_missed(error):
    calibration = replace(calibration_of("o4"), die=calibration_of("o4").die * error)
    assert len(Reader(calibration=calibration).read(picture("o4/004.jpg")).dice) == 10


def test_motion_touches_only_the_die_that_it_covers():
    after = cv2.circle(EMPTY.copy(), (450, 380), 30, 255, -1)
    motion = Motion(glimpse(EMPTY), glimpse(after), 640)
    places = (450, 380), (380, 450), (510, 380), (-50, -50)
    assert [motion.touches(Face(x, y, 40, 0, 1)) for x, y in places] == [True, False, False, False]
