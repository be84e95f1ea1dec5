"""The plain measures that back the networks up, on pictures drawn without the generator."""

import cv2
import numpy as np
import pytest

from vision.novelty import Novelty
from vision.sight import Face
from vision.spots import spots_on
from vision.view import View, led_light, thumbnail

EMPTY = np.full((480, 640), 60, np.uint8)
HERE, THERE = Face(200, 240, 48, 0), Face(440, 120, 48, 0)
PIPS = {1: [(0, 0)], 2: [(-1, -1), (1, 1)], 4: [(-1, -1), (1, 1), (-1, 1), (1, -1)]}


def with_dice(*faces, pips=4):
    picture = EMPTY.copy()
    for x, y in ((int(face.x), int(face.y)) for face in faces):
        cv2.rectangle(picture, (x - 24, y - 24), (x + 24, y + 24), 220, -1)
        for across, down in PIPS[pips]:
            cv2.circle(picture, (x + 12 * across, y + 12 * down), 5, 30, -1)
    return picture


def unexplained(lit, dark, *dice):
    return Novelty(View(lit, dark, thumbnail(EMPTY)).thumbnails, 48, dice).patches()


@pytest.mark.parametrize("pips", PIPS)
def test_the_spots_of_a_plain_face_are_counted(pips):
    [spots] = spots_on(View(with_dice(HERE, pips=pips)), [HERE])
    assert spots == (pips, pips)


def test_spots_of_unlike_sizes_are_no_count():
    picture = cv2.circle(with_dice(HERE), (200, 240), 2, 30, -1)
    assert 5 not in spots_on(View(picture), [HERE])[0]


def test_a_die_that_was_not_read_is_unexplained_where_it_lies():
    [patch] = unexplained(with_dice(HERE, THERE), None, HERE)
    assert patch.gap(THERE) < 0.3
    assert not unexplained(with_dice(HERE, THERE), None, HERE, THERE)


def test_what_stays_when_the_leds_go_off_needs_no_explaining():
    assert not unexplained(with_dice(THERE), with_dice(THERE))
    assert unexplained(with_dice(THERE), EMPTY)


def test_a_head_that_sways_between_the_frames_needs_no_explaining():
    lit, dark = (cv2.circle(np.full_like(EMPTY, 170), (x, 240), 90, 25, -1) for x in (300, 307))
    assert not unexplained(lit, dark)


def test_dark_greys_subtract_along_the_straight_foot_of_a_pis_curve():
    assert led_light()[30 * 256 + 10] == pytest.approx(led_light()[20 * 256])
