"""The search's short cuts must save work, and lose no die."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.recorded import assert_read, calibration_of, picture, values, values_of
from tests.vision.shortfalls import still_asked
from tests.vision.staged import CALIBRATION, EMPTY, SAMPLE, die, shot
from vision import networks
from vision.inspector import Find
from vision.motion import Motion
from vision.places import dismissed, likeliest_new_die, unsettled
from vision.reader import Reader
from vision.search import is_die
from vision.sight import Face
from vision.view import Appearance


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


def test_most_obvious_dice_take_only_the_quick_look(seen):
    findings, _ = Reader(calibration=CALIBRATION).search(SAMPLE)
    quick = [find.quick for find in findings.finds if is_die(find)]
    assert len(quick) == 5 and sum(quick) >= 4
    assert seen["finder"] == 1 and seen["quick"] + seen["face"] < 10  # dust too
    assert seen["face"] <= 2  # for one die, and one speck that the finder rates


def test_a_leaning_die_is_studied_at_rest_but_not_while_it_tumbles(seen):
    leaning, reader = shot(die(5, -20, -30, lean=0.6)), Reader(calibration=CALIBRATION)
    assert not reader.judge(reader.look(leaning, moving=lambda face: True)).sure and not seen["face"]
    (resting,) = reader.look(leaning).faces
    assert resting.cocked and seen["face"]


def test_a_faint_mark_like_a_die_is_no_question():
    ghost = cv2.subtract(cv2.GaussianBlur(shot(die(1, -20, -30, faces=(0,) * 6)), (0, 0), 3), EMPTY)
    reading = Reader(calibration=CALIBRATION).read(cv2.add(shot(die(3, 50, 10)), ghost // 12))
    assert reading.sure and values(reading) == [3]


@pytest.mark.parametrize("light", [0.12, 0.08])
@pytest.mark.parametrize("name", ["o4/004.jpg", "o6/002.jpg", "o6/006.jpg"])
def test_dim_dice_under_a_bright_lamp_are_not_taken_for_faint_marks(name, light):
    dim = cv2.circle((picture(name) * light).astype(np.uint8), (0, 0), 20, (255,) * 3, -1)
    reading = Reader(calibration=calibration_of(name[:2])).read(dim)
    assert not reading.sure or values(reading) == values_of(name)


@pytest.mark.parametrize("error", [0.94, 0.97, 1.03, 1.06])
def test_a_black_one_among_black_dice_is_not_missed(error):
    calibration = replace(calibration_of("o4"), die=calibration_of("o4").die * error)
    assert len(Reader(calibration=calibration).read(picture("o4/004.jpg")).dice) == 10


@still_asked("its outline is too faint to vouch for it")
def test_an_ivory_die_against_a_ceiling_of_its_own_grey_is_read_without_a_blink():
    reading = Reader(calibration=calibration_of("r204")).read(picture("r204/028.jpg"))
    assert_read(reading, values_of("r204/028.jpg"))


def a_one(x, chance):
    """A find, 40 pixels across, with this chance of being a 1 and otherwise nothing."""
    chances = (1 - chance, chance, 0, 0, 0, 0, 0, 0, 0)
    return Find(Face(x, 100, 40, 0, 1), 0.5, chances, 0, False, Appearance(0, 0, 0), False)


def test_a_proposal_that_left_no_find_of_its_own_gets_a_second_look():
    neighbour, lost = a_one(100, 1), a_one(135, 1)
    assert dismissed([neighbour.candidate, lost.candidate], [neighbour]) == [lost.candidate]


@pytest.mark.parametrize(
    ("closer", "stays"),
    [([], True), ([a_one(158, 0.1)], True), ([a_one(140, 0.01)], False), ([a_one(155, 0.99)], False)],
    ids=["took its neighbour", "dismissed another place", "dismissed it", "found it"],
)
def test_a_glimpsed_face_stays_a_doubt_unless_the_closer_look_settles_it(closer, stays):
    glimpse = a_one(140, 0.9)
    assert unsettled([glimpse], closer) == [replace(glimpse, crowded_out=True)] * stays


def test_looking_round_a_candidate_passes_over_the_known_die_beside_it():
    neighbour, seen_again, new = a_one(100, 1), a_one(104, 0.99), a_one(140, 0.7)
    assert likeliest_new_die([seen_again, new], [neighbour]) is new
    assert likeliest_new_die([seen_again], [neighbour]) is None


def test_motion_stirs_only_the_place_that_it_covers_and_a_change_of_light_none():
    motion, landed = Motion(), shot(die(5, 0, 0))
    for seconds, frame in enumerate([EMPTY, landed, cv2.convertScaleAbs(landed, alpha=0.8)]):
        assert motion.see(frame, seconds)
    assert [motion.last_stirred(Face(x, 240, 40, 0)) for x in (320, 400, -50)] == [1, 0, -np.inf]
