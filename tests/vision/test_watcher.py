from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.staged import CALIBRATION, EMPTY, die, pair, shot
from vision.drift import Drift
from vision.reader import Reader
from vision.reading import Hindrance, Problem, Roll
from vision.synthetic.virtual_tray import VirtualTray
from vision.watcher import Watcher

THREE, FIVE = die(3, 50, 10), die(5, -20, -30)
PAIR = shot(THREE, FIVE)
COCKED = shot(THREE, replace(FIVE, lean=0.6))


def watch(*spells, calibration=CALIBRATION):
    """Each spell is a picture, or pictures to cycle through, and its seconds. Gives times and events."""
    watcher = Watcher(Reader(calibration=calibration))
    frames = [
        pictures[n % len(pictures)] if isinstance(pictures, list) else pictures
        for pictures, seconds in spells
        for n in range(round(seconds * 30))
    ]
    buffer, events = np.empty_like(frames[0]), []
    for index, frame in enumerate(frames):
        buffer[:] = frame  # as a camera reuses its memory
        if event := watcher.see(buffer, index / 30):
            events.append((index / 30, event))
    return events


def told(*spells, **options):
    """Rolls as their values, with those not thrown negative; hindrances as their problem."""
    return [
        [d.value if d.thrown else -d.value for d in event.reading.dice]
        if isinstance(event, Roll) and event.reading.sure
        else event.reading and event.reading.problem
        for _, event in watch(*spells, **options)
    ]


@pytest.mark.parametrize("calibration", [CALIBRATION, None])
def test_a_throw_is_announced_once_and_soon(calibration):
    ((seconds, event),) = watch((EMPTY, 1), (PAIR, 5), calibration=calibration)
    assert 1.05 < seconds < 1.2 and event.reading.total == 8


def test_dice_lying_there_at_the_start_and_scooping_them_are_no_roll():
    assert told((PAIR, 1), (shot(THREE, FIVE, hand=True), 0.5), (shot(THREE), 0.5), (EMPTY, 1)) == []


def test_the_same_throw_twice_is_two_rolls():
    assert told((EMPTY, 0.2), (PAIR, 0.5), (EMPTY, 0.6), (PAIR, 0.5)) == [[3, 5], [3, 5]]


def test_a_partial_rethrow_says_which_dice_were_thrown():
    tray = VirtualTray(1)
    spells = (tray.throw([]), 0.2), (tray.throw([4, 1, 6]), 0.5), (tray.rethrow([1], [1]), 0.5)
    assert told(*spells) == [[4, 1, 6], [-4, 1, -6]]


def test_a_die_pushed_across_the_tray_is_no_roll():
    slide = [(shot(THREE, replace(FIVE, x=-20 - 4 * n, angle=0.3 + n / 10)), 0.1) for n in range(1, 9)]
    assert told((PAIR, 0.5), *slide, (slide[-1][0], 1)) == []


def test_a_die_flicked_aside_at_45_cm_a_second_is_no_roll():
    slide = [(shot(THREE, replace(FIVE, x=-20 - 15 * n)), 1 / 30) for n in range(1, 6)]
    assert told((PAIR, 0.5), *slide, (slide[-1][0], 1)) == []


def test_a_bumped_table_is_no_roll():
    jolted = shot(replace(THREE, x=56, angle=0.7), replace(FIVE, y=-22))
    assert told((PAIR, 0.5), (cv2.blur(PAIR, (25, 3)), 0.1), (jolted, 1)) == []


def test_a_lamp_and_a_head_are_no_roll():
    assert told((PAIR, 0.5), (shot(THREE, FIVE, lamps=False), 1), (shot(THREE, FIVE, onlooker=True), 1)) == []


@pytest.mark.parametrize(("blur", "wander"), [(1.5, 0), (3, 4), (6.3, 4), (6.3, 8)])
def test_a_spinning_die_is_waited_for(blur, wander):
    spinner = replace(FIVE, lean=0.9, hinge=0.78, spin=blur)
    spin = [shot(THREE, replace(spinner, angle=n, x=FIVE.x - n * wander)) for n in range(3)]
    ((seconds, event),) = watch((EMPTY, 0.2), (spin, 2), (PAIR, 0.5))
    assert seconds > 2.2 and event.reading.total == 8


def test_a_die_turning_flat_on_its_face_is_waited_for():
    turning = [shot(THREE, replace(FIVE, angle=n * 0.37)) for n in range(4)]
    ((seconds, _),) = watch((EMPTY, 0.2), (turning, 1.5), (PAIR, 0.5))
    assert seconds > 1.7


def test_a_restless_room_holds_a_roll_back_by_under_a_fifth_of_a_second():
    blinking = [PAIR, cv2.circle(PAIR.copy(), (450, 380), 30, (255,) * 3, -1)]
    ((seconds, event),) = watch((EMPTY, 0.3), (blinking, 2))
    assert seconds <= 0.3 + 0.24 and event.reading.total == 8


def test_dice_that_lie_for_half_a_second_under_a_moving_shadow_are_a_roll():
    shadows = [
        (PAIR * (0.7 + 0.3 * np.sin(np.arange(640) / 90 + n))[:, None]).astype(np.uint8) for n in range(15)
    ]
    assert told((EMPTY, 0.3), (shadows, 0.5), (EMPTY, 0.5)) == [[3, 5]]


@pytest.mark.parametrize(("seconds", "rolls"), [(0.2, []), (0.5, [[-3, 5]])])
def test_a_die_out_of_sight_for_over_a_third_of_a_second_was_lifted(seconds, rolls):
    """The room keeps moving, so that the tray does not settle without the die."""
    gone = [shot(THREE), cv2.circle(shot(THREE), (450, 380), 30, (255,) * 3, -1)]
    assert told((PAIR, 0.5), (gone, seconds), (shot(THREE, replace(FIVE, x=-30)), 1)) == rolls


def test_the_same_throw_twice_is_two_rolls_in_a_room_that_never_rests():
    empty, dice = ([lit, cv2.circle(lit.copy(), (450, 380), 30, (255,) * 3, -1)] for lit in (EMPTY, PAIR))
    assert told((empty, 0.2), (dice, 0.7), (empty, 0.8), (dice, 0.7)) == [[3, 5], [3, 5]]


def test_what_lay_unread_in_the_tray_before_is_no_part_of_a_throw():
    blank = die(1, 0, 50, faces=(0,) * 6)
    assert told((shot(blank), 0.5), (shot(blank, THREE, FIVE), 1)) == [[3, 5]]


def test_a_thrown_thing_that_is_no_d6_is_a_question():
    assert told((EMPTY, 0.2), (shot(replace(FIVE, faces=(9,) * 6)), 2)) == [Problem.UNCLEAR]


def test_a_cocked_die_hinders_until_it_is_set_flat_and_then_all_count():
    assert told((EMPTY, 0.2), (COCKED, 2), (shot(THREE), 1), (PAIR, 1)) == [Problem.COCKED, [3, 5]]


def test_a_hindrance_clears_when_the_dice_are_taken_out():
    assert watch((EMPTY, 0.2), (COCKED, 1), (EMPTY, 1))[-1][1] == Hindrance(None)


def test_a_lingering_hand_hinders_and_a_passing_one_does_not():
    covered = shot(THREE, FIVE, hand=True)
    assert told((EMPTY, 0.2), (covered, 2), (PAIR, 0.5)) == [Problem.OBSTRUCTED, [3, 5]]
    assert told((EMPTY, 0.2), (covered, 0.5), (PAIR, 0.5)) == [[3, 5]]


def test_an_unclear_throw_is_one_question():
    assert told((EMPTY, 0.2), (shot(THREE, replace(FIVE, faces=(0,) * 6)), 3)) == [Problem.UNCLEAR]


def held_in_the_hand(*spells):
    """The spells through a camera that sways by a few pixels a frame, turns a little, and wanders off."""
    frames = [frame for frame, seconds in spells for _ in range(round(seconds * 30))]
    for n, frame in enumerate(frames):
        matrix = cv2.getRotationMatrix2D((320, 240), 2 * np.sin(n / 9), 0.8)
        matrix[:, 2] += 12 * np.sin(n / 4) + 0.4 * n - 20, 9 * np.cos(n / 3)
        yield cv2.warpAffine(frame, matrix, (640, 480), borderMode=cv2.BORDER_REPLICATE), 1 / 30


def test_a_throw_in_a_drifting_picture_is_one_prompt_roll_and_lying_dice_stay_old():
    spells = (shot(THREE), 1), (PAIR, 2.5)
    ((seconds, event),) = watch(*held_in_the_hand(*spells), calibration=None)
    assert seconds < 1.5 and [(d.value, d.thrown) for d in event.reading.dice] == [(3, False), (5, True)]


def test_a_drift_that_never_was_does_not_make_lying_dice_a_roll(monkeypatch):
    """As when a hand, with nothing else to go by, is taken for the whole picture."""
    drifts = iter([Drift(shift=6)] * 8)
    monkeypatch.setattr("vision.motion.drift_between", lambda *_: next(drifts, None))
    assert told((PAIR, 1.1), ([cv2.blur(PAIR, (45, 45)), EMPTY // 2], 0.1), (PAIR, 1), calibration=None) == []


def test_a_die_that_turns_in_a_drifting_picture_is_waited_for():
    turning = [(shot(THREE, replace(FIVE, angle=n * 0.2)), 1 / 30) for n in range(8)] * 4
    ((seconds, _),) = watch(*held_in_the_hand((EMPTY, 0.2), *turning, (PAIR, 1)), calibration=None)
    assert seconds > 0.2 + 32 / 30


@pytest.mark.parametrize("between", [(EMPTY, 0.2), (shot(hand=True), 0.5)], ids=["briefly", "under a hand"])
def test_a_die_that_lands_where_a_like_one_lay_before_the_tray_was_cleared_is_thrown(between):
    assert told((PAIR, 0.5), between, (shot(die(6, 0, 40), FIVE), 1)) == [[6, 5]]


@pytest.mark.parametrize("unlit", [1, 4, 12])
def test_dice_that_the_leds_show_just_after_the_start_are_no_roll(unlit):
    dark = cv2.cvtColor(pair(THREE, FIVE)[1] // 2, cv2.COLOR_GRAY2BGR)
    assert told((dark, unlit / 30), (PAIR, 1), (shot(THREE, FIVE, die(1, 0, 40)), 1)) == [[-3, 1, -5]]


def readings_in(pictures, seconds):
    class Counting(Reader):
        looks = 0

        def search(self, *arguments, **named):
            self.looks += 1
            return super().search(*arguments, **named)

    reader = Counting(calibration=CALIBRATION)
    watcher = Watcher(reader)
    for index in range(30 * seconds):
        watcher.see(pictures[index % len(pictures)], index / 30)
    return reader.looks


def test_a_still_tray_is_not_read_again():
    rng = np.random.default_rng(0)
    noisy = [np.clip(PAIR + rng.normal(0, 6, PAIR.shape), 0, 255).astype(np.uint8) for _ in range(5)]
    assert readings_in(noisy, 10) < 6


@pytest.mark.parametrize("scene", [EMPTY, PAIR, shot(hand=True)], ids=["empty", "dice", "hand"])
def test_motion_that_stirs_no_die_is_read_under_five_times_a_second(scene):
    assert 10 < readings_in([scene, cv2.circle(scene.copy(), (450, 380), 30, (255,) * 3, -1)], 4) <= 20
