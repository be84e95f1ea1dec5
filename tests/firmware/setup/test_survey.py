"""What the build test finds in generated pictures of a good tray that has been given one flaw."""

from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from firmware.devices.virtual_dice import VirtualDice
from firmware.setup.build_survey import PictureSurvey
from tests.appliance import Appliance
from vision.reading import Die, Flaw, Reading
from vision.synthetic import backdrops, scenes, throws
from vision.synthetic.virtual_tray import good_rig

SHAPE = 480, 640


def with_sensor(**changes):
    return lambda rig, rng: replace(rig, sensor=replace(rig.sensor, **changes))


def with_a_mirrored_strip(rig, rng):
    (strip := np.zeros(SHAPE, np.float32))[90:120, 100:540] = 0.5
    return replace(rig, veil=rig.veil + strip)


def with_fairy_lights(rig, rng):
    bulbs = np.zeros(SHAPE, np.float32)
    for _ in range(5):
        backdrops.fairy_lights(rng, bulbs)
    return replace(rig, bulbs=rig.bulbs + bulbs)


@pytest.mark.parametrize(
    ("spoil", "flaws"),
    [
        (with_fairy_lights, []),
        (with_sensor(exposure=0.05), [Flaw.DARK]),
        (with_sensor(exposure=3), [Flaw.BRIGHT]),
        (with_sensor(blur=3), [Flaw.SOFT]),
        (with_a_mirrored_strip, [Flaw.GLARE]),
        (lambda rig, rng: replace(rig, veil=rig.veil + backdrops.wear(rng, SHAPE, 10)), [Flaw.DIRTY]),
    ],
)
def test_each_flaw_is_named_and_no_other(spoil, flaws):
    rng = np.random.default_rng(3)
    rig = spoil(good_rig(), rng)

    def peek():
        cubes = throws.random_cubes(rng, rig, 5, huddle=0)
        faces = [scenes.truth(rig, cube) for cube in cubes]
        reading = Reading(tuple(Die(7 - face.pips, face.x, face.y, face.size) for face in faces))
        (seen := Future()).set_result((scenes.render(rig, scenes.Scene(cubes), rng).lit, reading))
        return seen

    survey = PictureSurvey(peek)
    for _ in range(3):
        survey.look()
    assert survey.flaws() == flaws
    survey.forget()
    assert survey.flaws() == []


def test_the_demo_shows_the_picture_of_its_last_throw():
    with closing(VirtualDice(lambda event: None, seed=1)) as dice:
        assert dice.peek().cancelled()
        seen = dice.roll(5).result()
        picture, reading = dice.peek().result()
    assert reading == seen.reading and picture.shape[:2] == SHAPE


def test_a_running_tray_in_the_dark_is_told_so_by_its_own_camera(tmp_path):
    with Appliance(tmp_path) as tray:
        tray.start().menu("Test the build")
        tray.press("ok")
        tray.choose("or stop", "missed")
        tray.until(tray.tray.camera_control._survey.flaws)
        tray.choose("or stop", "Stop")
        tray.press("ok")
        assert "Too little light" in tray.on_panel().text
