from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from tests.vision.recorded import assert_read, calibration_of, picture, values, values_of
from tests.vision.shortfalls import still_asked
from tests.vision.staged import CALIBRATION, die, shot
from vision.mount import CameraMount, Side
from vision.reader import Reader
from vision.reading import Mount, Problem
from vision.sight import Face
from vision.synthetic import markings, rigs, throws
from vision.synthetic.polyhedra import Polyhedron
from vision.synthetic.virtual_tray import DIE, VirtualTray

READER = Reader(calibration=CALIBRATION)


def drawn(pips, size=120):
    """A flat drawing of one face, made without the generator."""
    grey = np.full((480, 640), 60, np.uint8)
    cv2.rectangle(grey, (320 - size // 2, 240 - size // 2), (320 + size // 2, 240 + size // 2), 230, -1)
    cells = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568", 7: "0234568"}[pips]
    for row, column in (divmod(int(cell), 3) for cell in cells):
        cv2.circle(grey, (320 + (column - 1) * size // 4, 240 + (row - 1) * size // 4), size // 11, 20, -1)
    return grey


@pytest.mark.parametrize(
    "pips", [pytest.param(1, marks=still_asked("it is like a die in a tray")), *range(2, 7)]
)
def test_from_below_the_value_is_seven_less_the_pips(pips):
    over, under = (Reader(mount).read(drawn(pips)) for mount in (Mount.OVER, Mount.UNDER))
    assert (values(over), values(under)) == ([pips], [7 - pips])
    assert (over.dice[0].x, over.dice[0].y, over.dice[0].size) == pytest.approx((320, 240, 120), abs=12)
    assert_read(over, [pips])
    assert_read(under, [7 - pips])


def test_seven_pips_are_no_die():
    assert not Reader(Mount.OVER).read(drawn(7)).sure


@pytest.mark.parametrize("width", [640, 800, 4000])
@pytest.mark.parametrize("calibrated", [True, False])
def test_any_resolution(width, calibrated):
    grey = cv2.resize(picture("o2/006.jpg"), (width, width * 3 // 4), interpolation=cv2.INTER_AREA)
    reading = Reader(calibration=calibration_of("o2") if calibrated else None).read(grey)
    assert reading.sure and values(reading) == values_of("o2/006.jpg")


def test_a_view_into_a_padded_buffer():
    buffer = np.zeros((1152, 1088, 3), np.uint8)
    buffer[:768, :1024] = picture("o1/001.jpg")
    assert values(Reader().read(buffer[:768, :1024])) == values_of("o1/001.jpg")


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (40000, 3), (17, 23)])
def test_a_picture_of_any_shape_has_a_reading(shape):
    assert Reader().read(np.zeros(shape, np.uint8)).dice == ()
    assert READER.read(np.zeros(shape, np.uint8)).problem is Problem.MOVED


def test_another_number_of_dice_is_a_question():
    grey = shot(die(2, 30, 0), die(5, -30, 0))
    assert READER.read(grey, expect=2).sure
    assert READER.read(grey, expect=3).problem is Problem.COUNT


def test_a_cocked_die_is_pointed_out_as_the_player_sees_it():
    reading = READER.read(shot(die(2, -30, 20), die(5, 80, -55, lean=0.55)))
    assert reading.problem is Problem.COCKED
    (spot,) = reading.trouble
    assert spot.across < 0.25 and spot.down < 0.25


def test_a_slight_lean_is_read():
    reading = READER.read(shot(die(5, 40, 10, lean=0.08)))
    assert reading.sure and values(reading) == [5]


def test_a_hand_is_an_obstruction():
    assert READER.read(shot(die(3, 0, 0), hand=True)).problem is Problem.OBSTRUCTED


def test_a_blank_cube_is_not_passed_over():
    reading = READER.read(shot(die(3, 40, 0), die(1, -30, 10, faces=(0,) * 6)))
    assert reading.problem is Problem.UNCLEAR and values(reading) == [3]


def test_glare_where_a_middle_pip_would_be_is_a_question():
    grey = shot(die(2, 0, 0, style=replace(DIE, body=0.5)))
    cv2.circle(grey, (320, 240), 7, (255,) * 3, -1)
    assert not READER.read(cv2.GaussianBlur(grey, (0, 0), 0.8)).sure


@pytest.mark.parametrize(("pixels", "sure"), [(12, False), (17, True)])
def test_a_die_needs_14_pixels(pixels, sure):
    small = cv2.resize(drawn(1), None, fx=pixels / 120, fy=pixels / 120, interpolation=cv2.INTER_AREA)
    reading = Reader(Mount.OVER).read(small)
    assert values(reading) == [1] and reading.sure == sure


NUMERALS = replace(
    DIE, stencils={n: markings.stencil(markings.plain_text(str(n)), 0.58) for n in range(1, 7)}
)


def test_numerals_are_read_from_below_among_pips():
    dice = [die(n, 95 - 27 * n, 20 * (-1) ** n, angle=1.3 * n, style=NUMERALS) for n in range(1, 7)]
    assert_read(READER.read(shot(*dice, die(4, -92, 55))), [1, 2, 3, 4, 5, 6, 4])


@pytest.mark.parametrize("sign", "+-")
def test_a_fate_die_is_a_question(sign):
    fate = replace(DIE, stencils=dict.fromkeys(range(1, 7), markings.fate(np.random.default_rng(0), sign)))
    reading = READER.read(shot(die(3, 40, 0), die(1, -30, 10, style=fate)))
    assert not reading.sure and [die.value for die in reading.dice if die.sure] == [3]


@pytest.mark.parametrize("sides", [4, 8, 10, 12, 20])
def test_a_die_of_another_shape_is_a_question(sides):
    other = Polyhedron(sides, DIE, -30, 10, 0.4, [markings.stencil(markings.plain_text("4"), 0.45)])
    reading = READER.read(shot(die(3, 40, 0), polyhedra=(other,)))
    assert not reading.sure and [die.value for die in reading.dice if die.sure] == [3]


@pytest.mark.parametrize("width", [335, 325])
def test_a_die_cut_by_the_frame_is_a_question(width):
    assert not Reader(Mount.OVER).read(drawn(5)[:, :width]).sure


def test_thirty_dice_packed_together_in_two_colours():
    dark = replace(DIE, body=0.05, pip=0.8)
    thrown = np.random.default_rng(1).integers(1, 7, 30).tolist()
    dice = [
        die(value, 35 - 14.1 * (n // 5), 14.1 * (n % 5) - 30, 0, style=dark if n % 4 else DIE)
        for n, value in enumerate(thrown)
    ]
    reading = READER.read(shot(*dice))
    assert reading.sure and values(reading) == thrown


@pytest.mark.parametrize("count", [0, 1, 5, 10, 23])
def test_the_virtual_tray_lands_dice_from_left_to_right(count):
    thrown = np.random.default_rng(count).integers(1, 7, count).tolist()
    reading = Reader(Mount.UNDER).read(VirtualTray(count).throw(thrown))
    assert reading.sure and values(reading) == thrown


@cache
def on_random_rigs():
    """Each of twelve readings, with its true values."""
    readings = []
    for seed in range(900_000, 900_012):
        rng = np.random.default_rng(seed)
        rig = rigs.table_rig(rng) if seed % 2 else rigs.tray_rig(rng, harsh=seed % 4 == 0)
        dice = throws.random_cubes(rng, rig, 4, huddle=0.5)
        grey = shot(*dice, rig=rig, onlooker=True, seed=seed)
        reading = Reader(Mount.UNDER if rig.camera.under else Mount.OVER).read(grey)
        readings.append((reading, sorted(cube.faces[5] for cube in dice)))
    return readings


def test_random_rigs_are_never_silently_wrong():
    sure = [(sorted(values(reading)), true) for reading, true in on_random_rigs() if reading.sure]
    assert sure and all(read == true for read, true in sure)


def test_two_in_three_random_rigs_need_no_question():
    assert sum(reading.sure for reading, _ in on_random_rigs()) >= 8


def test_dice_in_one_column_are_read_far_to_near():
    faces = [Face(x, y, 40, 0, pips) for pips, (x, y) in enumerate([(300, 200), (100, 300), (115, 50)], 1)]
    assert [face.number for face in CameraMount(Mount.OVER).in_order(faces)] == [3, 2, 1]
    assert [face.number for face in CameraMount(Mount.UNDER).in_order(faces)] == [1, 3, 2]


@pytest.mark.parametrize(
    ("mount", "left", "top_left_corner"),
    [
        (Mount.OVER, Side.LEFT, (0, 0)),
        (Mount.OVER, Side.TOP, (0, 1)),
        (Mount.OVER, Side.RIGHT, (1, 1)),
        (Mount.UNDER, Side.RIGHT, (1, 0)),
        (Mount.UNDER, Side.TOP, (0, 0)),
        (Mount.UNDER, Side.LEFT, (0, 1)),
    ],
)
def test_the_mount_turns_the_picture_and_from_below_mirrors_it(mount, left, top_left_corner):
    spot = CameraMount(mount, left).spot(0, 0)
    assert (spot.across, spot.down) == top_left_corner
