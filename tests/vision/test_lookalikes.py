"""The kinds of scene that have misled the reader in real pictures, drawn by the generator."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.recorded import values
from tests.vision.staged import CALIBRATION, RIG, die, pair, shot
from vision.finder import Finder
from vision.reader import Reader
from vision.reading import Mount, Problem
from vision.risks import Cause, risks_in
from vision.synthetic import colours, markings, rigs, styles, textures, throws
from vision.synthetic.camera import CameraModel
from vision.synthetic.legibility import is_legible
from vision.synthetic.mirrors import GlossyWall
from vision.synthetic.polyhedra import Polyhedron
from vision.synthetic.tiles import Tile
from vision.synthetic.virtual_tray import DIE

ABOVE = CameraModel(320, 240, span=110, field=math.radians(40), under=False)
BLANK = np.zeros((4, 240, 320), np.float32)
TABLE = replace(
    RIG,
    camera=ABOVE,
    floor=(45, 33),
    lighting=replace(RIG.lighting, lamps=-RIG.lighting.lamps),
    ground=BLANK + 0.45,
    opening=BLANK[0],
    veil=BLANK,
)
FROM_ABOVE, FROM_BELOW = Reader(Mount.OVER, symbol=6), Reader(Mount.UNDER)
THREE = markings.stencil(markings.plain_text("3"), 0.5)


def painted(resin, paint, **changes):
    body, pip = (
        colours.from_coded(np.array(coded)) for coded in (colours.RESINS[resin], colours.PAINTS[paint])
    )
    return replace(DIE, body=0.5, tint=body * 2, pip=0.5, pip_tint=pip * 2, **changes)


@pytest.mark.parametrize(
    "piece",
    [
        {"tiles": (Tile(painted("pink", "gold"), 5, 0, 1.5, pips=(1, 1)),)},
        {"tiles": (Tile(painted("ivory", "black"), 0, 5, 0.4, pips=(6, 3)),)},
        {"tiles": (Tile(painted("green", "white"), 0, 0, 1.6, numeral=THREE),)},
        {"polyhedra": (Polyhedron(12, painted("navy", "gold", size=24), 0, 0, 0.3, [THREE]),)},
        {"polyhedra": (Polyhedron(4, painted("orange", "black", size=24), -9, 4, 0.3, [THREE]),)},
    ],
    ids=["double one", "domino", "barrel d4", "d12", "d4"],
)
def test_a_piece_that_is_no_d6_is_a_question(piece):
    reading = FROM_ABOVE.read(shot(rig=TABLE, **piece))
    assert not reading.sure and not any(die.sure for die in reading.dice)


def test_a_square_tray_is_no_die_and_what_lies_in_it_no_pip():
    ground = TABLE.ground.copy()
    textures.paint(ground, textures.bar(np.array([160, 120]), 190, 190, 0), 0.005)
    barrel = Tile(painted("lime", "white", size=6), 0, 0, 1.6, numeral=THREE)
    assert not FROM_ABOVE.read(shot(rig=replace(TABLE, ground=ground), tiles=(barrel,))).sure


def test_a_flat_pad_on_the_table_is_no_question():
    ground = TABLE.ground.copy()
    textures.paint(ground, textures.oval(np.array([50, 200]), 20, 20), 0.18)
    reading = FROM_ABOVE.read(
        shot(die(1, 10, 5, style=painted("green", "gold")), rig=replace(TABLE, ground=ground))
    )
    assert reading.sure and values(reading) == [1]


@pytest.mark.parametrize("seed", range(4))
def test_a_glossy_one_under_a_ring_lamp_is_never_the_logos_six(seed):
    lighting = styles.with_ring_lamp(np.random.default_rng(seed), TABLE.lighting)
    glossy = painted("black", "red", gloss=1, sunken=0.15)
    reading = FROM_ABOVE.read(shot(die(1, 4, 3, style=glossy), rig=replace(TABLE, lighting=lighting)))
    assert not reading.sure or values(reading) == [1]


@pytest.mark.parametrize(("badge", "sure"), [(markings.skull, True), (markings.crest, False)])
def test_a_bold_badge_is_the_number_that_it_stands_for_and_a_fine_one_is_no_other(badge, sure):
    stencil = markings.stencil(badge(np.random.default_rng(0)), 0.7)
    [read] = FROM_ABOVE.read(
        shot(die(6, 0, 0, style=painted("blue", "white", stencils={6: stencil})), rig=TABLE)
    ).dice
    assert read.value == 6 if read.sure else not sure


def test_red_pips_on_blue_are_read_though_their_greys_are_alike():
    [read] = FROM_ABOVE.read(shot(die(4, 0, 0, style=painted("blue", "red")), rig=TABLE)).dice
    assert read.sure and read.value == 4


@pytest.mark.parametrize("hidden", [0.25, 0.35, 0.45])
@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_that_the_pictures_edge_cuts_is_not_left_out(value, hidden):
    whole = shot(die(3, -25, 5), die(value, 20, -8, angle=0), rig=TABLE)
    cut = max(FROM_ABOVE.read(whole).dice, key=lambda die: die.x)
    reading = FROM_ABOVE.read(whole[:, : round(cut.x + (0.5 - hidden) * cut.size)])
    assert not reading.sure or values(reading) == [3, value]


@pytest.mark.parametrize("value", range(1, 7))
def test_a_numeral_in_a_mirrored_picture_is_no_other_number(value):
    numerals = {n: markings.stencil(markings.plain_text(str(n)), 0.55) for n in range(1, 7)}
    picture = shot(die(value, 0, 0, style=painted("blue", "white", stencils=numerals)), rig=TABLE)
    reading = FROM_ABOVE.read(np.ascontiguousarray(picture[:, ::-1]))
    assert not reading.sure or values(reading) == [value]


def test_dice_mirrored_in_a_glossy_wall_are_not_counted():
    rig = replace(RIG, floor=(104, 50), glossy_walls=(GlossyWall(1, 4, 1, 0.25),), ground=RIG.ground + 0.25)
    reading = FROM_BELOW.read(shot(die(4, 30, -42, 0), die(6, 0, -42, 0), die(5, -30, -42, 0), rig=rig))
    assert not reading.sure or values(reading) == [4, 6, 5]


def test_a_crowd_on_a_matte_floor_is_read():
    rng = np.random.default_rng(1)
    rig = rigs.with_matte_floor(rng, RIG)
    dice = throws.random_cubes(rng, rig, 30, huddle=0.9)
    reading = FROM_BELOW.read(shot(*dice, rig=rig, onlooker=True))
    assert reading.sure and sorted(values(reading)) == sorted(cube.faces[5] for cube in dice)


@pytest.mark.parametrize("seed", range(1, 6))
def test_a_hand_on_the_floor_is_a_question_and_a_blurred_one_far_above_is_not(seed):
    hand, dice = shot(hand=True, seed=seed), shot(die(3, 60, 30), die(5, -60, 30), seed=seed)
    near, far = (
        np.where(dice != shot(seed=seed), dice, behind)
        for behind in (hand, cv2.GaussianBlur(hand, (0, 0), 15))
    )
    assert FROM_BELOW.read(near).problem is Problem.OBSTRUCTED
    [risk] = (risk for risk in risks_in(FROM_BELOW.search(far)[0]) if risk.cause is Cause.HAND)
    assert FROM_BELOW.decision.chance(risk) < 0.01


@pytest.mark.parametrize("blink", [False, True])
def test_a_die_that_the_finder_passes_over_is_not_left_out(monkeypatch, blink):
    find = Finder.find

    def on_the_right_only(*args):
        survey = find(*args)
        return replace(survey, candidates=[each for each in survey.candidates if each.face.x > 320])

    monkeypatch.setattr(Finder, "find", on_the_right_only)
    lit, dark = pair(die(3, 50, 10), die(5, -40, -30))
    reading = Reader(calibration=CALIBRATION).read(lit, dark=dark if blink else None)
    assert reading.problem is Problem.UNCLEAR or values(reading) == [3, 5]


def test_a_bold_thing_on_the_floor_is_a_question_though_it_is_nothing_like_a_die():
    lit, dark = pair(die(3, 50, 10))
    for turn in range(0, 180, 36):  # a tinsel star
        cv2.ellipse(lit, (420, 200), (34, 2), turn, 0, 360, (170, 220, 235), -1)
    reading = Reader(calibration=CALIBRATION).read(lit, dark=dark)
    assert reading.problem is Problem.UNCLEAR and [(die.value, die.sure) for die in reading.dice] == [
        (3, True)
    ]


@pytest.mark.parametrize(("pip", "legible"), [(0.02, True), (DIE.body, False)])
def test_a_die_whose_pips_no_eye_could_see_is_labelled_so(pip, legible):
    drawn = die(5, 0, 0, style=replace(DIE, pip=pip, dimple=0))
    assert is_legible(shot(drawn), drawn, RIG.camera) == legible
