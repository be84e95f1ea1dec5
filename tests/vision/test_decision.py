from dataclasses import replace
from pathlib import Path

import pytest

from vision.decision import Decision, shipped
from vision.finder import HandSigns
from vision.inspector import Find
from vision.reading import Mount
from vision.risks import Cause, risks_in
from vision.search import Findings
from vision.sight import Face
from vision.view import Appearance


def findings(*doubts):
    """Threes in a row, each with this chance of being a 2."""
    faces = (Face(60.0 + 60 * place, 100, 40, 0, 3) for place in range(len(doubts)))
    finds = [
        Find(face, 0.99, (0, 0, doubt, 1 - doubt, 0, 0, 0, 0, 0), 0, False, Appearance(0.4, 0.8, 0.2), False)
        for face, doubt in zip(faces, doubts, strict=True)
    ]
    finds = [replace(find, spots=(3, 3)) for find in finds]
    return Findings(finds, HandSigns(-6, 0, (0, 0)), 40, 640, 480, Mount.UNDER)


def at_face_value(threshold):
    """A decision that believes the network's doubt as it is, and fears nothing else."""
    weights = {risk.cause: dict.fromkeys(risk.features, 0) | {"bias": -30} for risk in risks_in(findings(0))}
    weights[Cause.MISREAD] |= {"bias": 0, "rival": 1}
    return Decision(weights, threshold)


@pytest.mark.parametrize(
    ("doubts", "sure"),
    [
        ((0.04,), [True]),
        ((0.06,), [False]),
        ((0.02, 0.02), [True, True]),  # 1 - 0.98 * 0.98 = 0.0396
        ((0.02, 0.03, 0.02), [True, False, True]),  # the three together come to 0.068
        ((0.9, 0.03, 0.04), [False, True, False]),  # those that are not asked about must stay under it too
    ],
)
def test_the_sure_dice_of_a_roll_share_one_threshold(doubts, sure):
    assert [face.sure for face in at_face_value(0.05).sight(findings(*doubts)).faces] == sure


@pytest.mark.parametrize(("neighbours", "held"), [(0, True), (1, False)])
def test_two_blobs_either_side_of_a_die_are_fingers_unless_it_lies_in_a_huddle(neighbours, held):
    seen = findings(0)
    [die] = seen.finds
    tips = [replace(die, face=replace(die.face, x=x), chances=(1, *[0] * 8)) for x in (8, 112)]
    huddle = [replace(die, face=replace(die.face, y=141))] * neighbours
    assert bool(shipped().sight(replace(seen, finds=[die, *tips, *huddle])).hand) == held


def test_a_likely_die_is_asked_about_though_it_seems_too_close_to_another():
    seen = findings(0)
    [die] = seen.finds
    chances = 0.8, 0, 0, 0.2, 0, 0, 0, 0, 0
    huddled = replace(die, face=replace(die.face, x=86), score=0.8, chances=chances, crowded_out=True)
    assert shipped().sight(replace(seen, finds=[die, huddled])).shapes


def test_the_shipped_threshold_is_the_one_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/changing/reading.md").read_text()
    assert shipped().threshold == 1 / 100  # one wrong value costs a hundred questions
    assert "The threshold is 1%" in " ".join(manual.split())


def test_the_shipped_decision_passes_a_plain_die_and_asks_about_a_doubtful_one():
    assert [face.sure for face in shipped().sight(findings(0.002, 0.4)).faces] == [True, False]
