import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.vision.recorded import RECORDINGS, assert_read, calibration_of, picture, values, values_of
from tests.vision.staged import CALIBRATION, EMPTY, RIG, SAMPLE, die, shot
from vision.calibration import Calibration, calibrate, with_left_side
from vision.flaws import advice
from vision.mount import Side
from vision.quality import exposure_factor, sharpness
from vision.reader import Reader
from vision.reading import Mount, Problem, VisionError
from vision.view import thumbnail

FORMAT_1 = (Path(__file__).parent / "calibration-format-1.json").read_text()


def exposed(grey, factor):
    return cv2.convertScaleAbs(grey, alpha=factor ** (1 / 2.2))


def test_finds_the_scale_and_the_floor():
    span = RIG.camera.span
    assert CALIBRATION.die == pytest.approx(14 / span, rel=0.06)
    x, y = RIG.floor[0] / span, RIG.floor[1] / (span * 3 / 4)
    assert CALIBRATION.floor == pytest.approx((0.5 - x, 0.5 - y, 0.5 + x, 0.5 + y), abs=0.02)


@pytest.mark.parametrize("rig", ["o1", "o2", "o3", "o4", "o5", "o6"])
def test_the_floor_holds_the_dice_by_the_walls(rig):
    """The rim's bright window is smaller than the floor, and would lose them."""
    corners = np.array(calibration_of(rig).corners, np.float32) * (1024, 768)
    for file in (RECORDINGS / rig).glob("0*.jpg"):
        for seen in Reader().read(picture(file)).dice:
            assert not seen.sure or cv2.pointPolygonTest(np.float32(corners), (seen.x, seen.y), False) > 0


SMALL_FLOOR = (0.3, 0.1), (0.9, 0.12), (0.88, 0.9), (0.32, 0.88)


@pytest.mark.parametrize("value", range(1, 7))
def test_the_dice_beyond_too_small_a_floor_are_read(value):
    reader = Reader(calibration=replace(CALIBRATION, corners=SMALL_FLOOR))
    reading = reader.read(shot(die(2, 40, 10), die(value, -90, 0), die(3, -90, 30), die(4, -90, -30)))
    assert reading.sure and sorted(values(reading)) == sorted([2, 3, 4, value])


@pytest.mark.parametrize("top", [0.19, 0.21, 0.23])
def test_a_lone_dark_die_beyond_too_small_a_floor_is_not_lost(top):
    corners = (0, top), (1, top), (1, 1), (0, 1)
    reading = Reader(calibration=replace(calibration_of("o6"), corners=corners)).read(picture("o6/004.jpg"))
    assert sorted(values(reading)) == [2, 6]


def test_a_mark_that_was_always_beyond_the_floor_is_not_read():
    mark = die(6, -90, 0)
    calibration = replace(CALIBRATION, corners=SMALL_FLOOR, empty=thumbnail(shot(mark)).tobytes())
    reading = Reader(calibration=calibration).read(shot(die(2, 40, 10), mark))
    assert reading.sure and values(reading) == [2]


def test_a_file_of_format_2_still_works():
    calibration = Calibration.from_json((Path(__file__).parent / "calibration-format-2.json").read_text())
    reading = Reader(calibration=calibration).read(picture("o1/001.jpg"))
    assert reading.sure and values(reading) == values_of("o1/001.jpg")
    assert calibration.empty_tray.shape == (120, 160)


def test_survives_its_file():
    full = replace(CALIBRATION, left=Side.TOP, exposure_us=8000, gain=1.5, lens_position=5.25)
    assert Calibration.from_json(full.to_json()) == full


def test_a_file_of_format_1_still_works_after_a_windows_editor():
    edited = "\ufeff" + FORMAT_1.replace("\n", "\r\n").replace('"mount": "under"', '"Mount": "UNDER"')
    reading = Reader(calibration=Calibration.from_json(edited)).read(picture("o1/001.jpg"))
    assert reading.sure and values(reading) == values_of("o1/001.jpg")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("format", 3),
        ("mount", "beside"),
        ("die", 0),
        ("die", "big"),
        ("aspect", float("nan")),
        ("floor", [0.9, 0, 0.1, 1]),
        ("floor", None),
        ("corners", [[1, 0], [0, 0], [0, 1], [1, 1]]),
        ("empty", "AAAA"),
        ("gain", True),
        ("landmarks", "AAAA"),
        ("colour", 3),
    ],
)
def test_a_bad_value_is_named_with_its_line(key, value):
    fields = json.loads(FORMAT_1) | {key: value}
    text = "{\n" + ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in fields.items()) + "}"
    with pytest.raises(VisionError, match=f"^line {list(fields).index(key) + 2}: .*{key}"):
        Calibration.from_json(text)


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", FORMAT_1[:200], "[" * 100_000, '{"format": 1}'], ids=range(6)
)
def test_another_file_is_refused(text):
    with pytest.raises(VisionError, match="yuletray calibrate"):
        Calibration.from_json(text)


@pytest.mark.parametrize(
    ("empty", "sample", "cause"),
    [(SAMPLE, EMPTY, "swap"), (EMPTY, EMPTY, "no dice"), (EMPTY[:300], SAMPLE, "shapes")],
    ids=["swapped", "no dice", "shapes"],
)
def test_the_wrong_pictures_are_refused(empty, sample, cause):
    with pytest.raises(VisionError, match=cause):
        calibrate(empty, sample, Mount.UNDER)


def test_the_player_may_sit_on_the_other_side():
    turned = with_left_side(CALIBRATION, shot(die(1, -95, 0)))
    assert values(Reader(calibration=turned).read(shot(die(2, -40, 0), die(6, 40, 0)))) == [2, 6]


@pytest.mark.parametrize("dice", [(), (die(1, 0, 0),), (die(1, 94, 66),), (die(1, 94, 0), die(2, 0, 0))])
def test_the_left_side_needs_one_die_by_one_wall(dice):
    with pytest.raises(VisionError, match="on your left"):
        with_left_side(CALIBRATION, shot(*dice))


@pytest.mark.parametrize(("degrees", "right", "down"), [(0, 40, 0), (0, 0, -30), (8, 0, 0)])
def test_a_knocked_tray_says_so(degrees, right, down):
    matrix = cv2.getRotationMatrix2D((512, 384), degrees, 1) + np.array([[0, 0, right], [0, 0, down]])
    knocked = cv2.warpAffine(picture("o2/001.jpg"), matrix, (1024, 768), borderMode=cv2.BORDER_REPLICATE)
    assert Reader(calibration=calibration_of("o2")).read(knocked).problem is Problem.MOVED


@pytest.mark.parametrize("factor", [0.3, 2])
def test_other_light_is_no_knock(factor):
    reading = Reader(calibration=calibration_of("o2")).read(exposed(picture("o2/001.jpg"), factor))
    assert reading.problem is not Problem.MOVED
    assert_read(reading, values_of("o2/001.jpg"))


@pytest.mark.parametrize("rig", ["o1", "o2", "o3", "o4"])
def test_a_good_build_needs_no_advice(rig):
    assert advice(picture(f"{rig}/empty.jpg"), picture(f"{rig}/sample.jpg")) == []


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda grey: exposed(grey, 0.05), "too dark"),
        (lambda grey: exposed(grey, 4), "too bright"),
        (lambda grey: cv2.GaussianBlur(grey, (0, 0), 3), "out of focus"),
        (lambda grey: cv2.rectangle(grey.copy(), (100, 370), (540, 420), (255,) * 3, -1), "glare"),
    ],
)
def test_advice_names_the_fault(spoil, fault):
    assert [line.partition(":")[0] for line in advice(spoil(EMPTY), spoil(SAMPLE))] == [fault]


def test_sharpness_falls_with_blur():
    scores = [sharpness(cv2.GaussianBlur(SAMPLE, (0, 0), blur)) for blur in (0.3, 1, 2, 5)]
    assert scores == sorted(set(scores), reverse=True)


@pytest.mark.parametrize("start", [0.03, 6])
def test_the_exposure_search_lights_the_dice_well(start):
    for _ in range(6):
        start *= exposure_factor(exposed(SAMPLE, start))
    assert 180 < np.percentile(exposed(SAMPLE, start), 99) < 230
