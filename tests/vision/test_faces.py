"""The memory is handed the renderer's own truth in place of a reading, so no weights come into it."""

import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.vision.staged import RIG, die, shot
from vision.faces import MOST, DiePicture, FaceMemory, snapshots
from vision.reading import VisionError
from vision.sight import Face, Sight
from vision.synthetic.scenes import truth
from vision.synthetic.virtual_tray import DIE

FORMAT_1 = Path(__file__).with_name("faces-format-1.json")
BLACK = replace(DIE, body=0.05, pip=0.8)


def printed(text):
    stencil = cv2.putText(np.zeros((64, 64), np.uint8), text, (14, 50), cv2.FONT_HERSHEY_SIMPLEX, 1.7, 255, 6)
    return replace(DIE, stencils={6: stencil.astype(np.float32) / 255})


def lying(number, x=30, y=10, angle=0.3, style=DIE, **read):
    """A picture of a die that shows the camera this number, and its face as a doubtful reader gives it."""
    cube = die(7 - number, x, y, angle, style=style)
    true = truth(RIG, cube)
    face = Face(true.x + 2, true.y - 1.5, true.size * 1.06, true.angle + 0.07, number, sure=False, flat_die=1)
    return shot(cube), replace(face, **{"number": read.pop("guess", number)}, **read)


def elsewhere(number, **changes):
    return lying(number, -45, -25, 2.1, **changes)


def taught(*answers):
    memory = FaceMemory()
    for lay, number in answers:
        memory.learn(DiePicture.take(*lay), number)
    return memory


def recalled(memory, lay):
    picture, face = lay
    [face] = memory.settle(picture, Sight(640, 480, (face,))).faces
    return face.number if face.sure else None


@pytest.mark.parametrize("number", range(1, 7))
def test_a_face_is_known_elsewhere_and_turned_and_no_other_is_taken_for_it(number):
    memory = taught((lying(number), number))
    known = [recalled(memory, elsewhere(other, guess=number)) for other in range(1, 7)]
    assert known == [number if other == number else None for other in range(1, 7)]


def test_another_dies_face_backs_the_readers_guess_but_does_not_replace_it():
    memory = taught((lying(5), 5))
    assert recalled(memory, elsewhere(5, style=BLACK)) == 5
    assert recalled(memory, elsewhere(5, style=BLACK, guess=4)) is None
    assert recalled(memory, elsewhere(5, style=BLACK, flat_die=0.6)) is None


@pytest.mark.parametrize("flat_die", [1, 0], ids=["in view", "at the edge"])
def test_it_takes_two_answers_to_go_against_the_readers_guess_in_another_throw(flat_die):
    def grainy(seed, lay):
        grain = cv2.GaussianBlur(np.random.default_rng(seed).normal(0, 40, lay[0].shape[:2]), (0, 0), 1.5)
        return np.clip(lay[0] + grain[..., None], 0, 255).astype(np.uint8), lay[1]

    first, second, third = (grainy(seed, lying(5, guess=4, flat_die=flat_die)) for seed in range(3))
    assert [recalled(taught((first, 5)), throw) for throw in (first, third)] == [5, None]
    assert recalled(taught((first, 5), (second, 5)), third) == 5


def test_a_clear_reading_and_a_cocked_die_are_left_as_they_are():
    memory = taught((lying(4), 3))
    assert recalled(memory, lying(4, sure=True)) == 4
    assert recalled(memory, lying(4, cocked=True)) is None


def test_a_correction_unlearns_a_mistake_and_so_does_saying_that_it_is_no_die():
    mistake = lying(4), 3
    assert recalled(taught(mistake, (elsewhere(4, sure=True, remembered=True, guess=3), 4)), lying(4)) == 4
    assert len(taught(mistake, (elsewhere(4), None))) == 0


def test_an_answer_that_a_clear_reading_contradicts_settles_nothing():
    assert recalled(taught((lying(4, sure=True), 3)), elsewhere(4, guess=3)) is None
    memory = FaceMemory()
    memory.learn(
        DiePicture.take(*lying(4)), 3, beside=[DiePicture.take(*elsewhere(4, style=BLACK, sure=True))]
    )
    assert recalled(memory, lying(4, guess=3)) is None


def test_a_remembered_logo_is_that_logo_and_no_glossy_one_or_other_logo():
    memory = taught((lying(6, style=printed("R"), logo=True), 6))
    assert recalled(memory, elsewhere(6, style=printed("R"), logo=True)) == 6
    assert recalled(memory, elsewhere(6, style=printed("K"), logo=True)) is None
    glossy = replace(DIE, one=2, pip_gloss=1.3, hollow=0.7)
    assert recalled(memory, elsewhere(1, style=glossy, logo=True, guess=6)) is None


def test_a_shape_that_is_known_becomes_a_die_but_not_a_second_one():
    (picture, face), memory = lying(3), taught((lying(3), 3))
    assert [each.number for each in memory.settle(picture, Sight(640, 480, shapes=(face,))).faces] == [3]
    twice = memory.settle(picture, Sight(640, 480, (replace(face, sure=True),), (face,)))
    assert len(twice.faces) == 1


def test_it_is_bounded_and_the_same_picture_is_kept_once():
    assert len(taught((lying(2), 2), (lying(2), 2))) == 1
    rng, memory = np.random.default_rng(0), FaceMemory()
    for _ in range(MOST + 3):
        memory.learn(DiePicture.take(rng.integers(0, 255, (60, 60, 3), np.uint8), Face(30, 30, 40, 0)), 2)
    assert len(memory) == MOST


def test_nothing_but_the_face_is_stored():
    room = np.full((200, 200, 3), 255, np.uint8)
    room[80:121, 80:121] = 0
    memory = FaceMemory()
    memory.learn(*snapshots(room, Sight(200, 200, (Face(100, 100, 40, 0),))), 1)
    [stored] = json.loads(memory.to_json())["faces"]
    assert set(stored["picture"]) == {"A"}  # black, in base 64


def test_format_1_still_opens():
    memory = FaceMemory.from_json(FORMAT_1.read_bytes())
    assert recalled(memory, elsewhere(5)) == 5
    assert memory.to_json() == FORMAT_1.read_bytes()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b'{"format": 99, "faces": {}}', "newer"),
        (b"\xff\xd8", "not a file of faces"),
        (b'{"format": 2, "mount": "under"}', "not a file of faces"),
        (FORMAT_1.read_bytes().replace(b'"number": 5', b'"number": 7'), "number"),
    ],
    ids=["newer", "a picture", "a calibration", "a seven"],
)
def test_another_file_is_refused(text, words):
    with pytest.raises(VisionError, match=words):
        FaceMemory.from_json(text)


def test_the_very_picture_that_was_answered_for_is_known_though_its_pips_reach_the_rim():
    lay = lying(3, style=replace(DIE, pitch=0.74, radius=0.24), guess=1)
    assert recalled(taught((lay, 3)), lay) == 3
