"""Frames in, one event a throw out.

Every frame is checked for motion, which is cheap. The dice are read only now and then while things move,
and twice when they stop. What is seen puts the tray in one of the states below, and the tray acts once that
state has held, with the same dice in the same places, for as long as its row says.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from vision.arrays import Grey
from vision.lying import Lying, unmoved
from vision.motion import Motion, glimpse
from vision.reader import Reader
from vision.reading import Hindrance, Problem, Reading, Roll
from vision.sight import Sight


class State(Enum):
    IDLE = auto()  # no die is new: the tray is empty, or its dice were only nudged or taken out
    REACHING = auto()  # a hand, and no new dice
    THROWN = auto()  # new dice, all read
    DOUBTFUL = auto()  # new dice, not all read
    COCKED = auto()
    COVERED = auto()  # new dice, and a hand
    SHORT = auto()  # a cocked die was taken out, and may be about to come back


class Action(Enum):
    SETTLE = auto()  # what lies there now is old
    ANNOUNCE = auto()  # a roll, and then the same
    HINDER = auto()
    WAIT = auto()


@dataclass(frozen=True)
class Rule:
    action: Action
    still: float  # seconds for which the state must hold in a still picture,
    restless: float  # or while something else moves: a head, a television, blinking lights


RULES = {
    State.IDLE: Rule(Action.SETTLE, 0.3, 1.5),
    State.REACHING: Rule(Action.WAIT, 0.3, 0.0),
    State.THROWN: Rule(Action.ANNOUNCE, 0.095, 0.68),
    State.DOUBTFUL: Rule(Action.ANNOUNCE, 0.4, 4.0),
    State.COCKED: Rule(Action.HINDER, 0.4, 4.0),
    State.COVERED: Rule(Action.HINDER, 1.2, 2.0),
    State.SHORT: Rule(Action.ANNOUNCE, 3.0, 4.0),
}
# Seconds between readings while things move, and while an old die is disturbed. One that is seen to slide
# is followed at every frame, or a quick push would pass for a throw.
GLANCE, CLOSE_WATCH = 0.23, 0.095


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._lying: Lying | None = None
        self._rest: Grey = np.empty(0)  # the picture as it has been since the last motion
        self._moved_at = self._looked_at = self._held_since = 0.0
        self._pause = GLANCE
        self._state, self._sight = State.IDLE, Sight(0, 0)
        self._done = False  # this stillness has been acted on
        self._hindrance: Reading | None = None
        self._size: float | None = None  # of a die in the last look

    def see(self, grey: Grey, seconds: float) -> Roll | Hindrance | None:
        if self._lying is None:
            self._lying, self._looked_at = Lying(self._reader.look(grey)), seconds
        small = glimpse(grey)
        if motion := Motion(self._rest, small, grey.shape[1]):
            self._rest, self._moved_at, self._done = small, seconds, False
            if self._lying.disturbed(motion, seconds):
                self._pause = 0 if self._lying.sliding else CLOSE_WATCH
        if self._done or not self._due(seconds):
            return None
        sight, reading = self._look(self._lying, grey, motion, seconds)
        state = self._classify(sight, reading)
        steady = state is self._state and same_dice(self._sight, sight)
        self._state, self._sight, self._looked_at, self._pause = state, sight, seconds, GLANCE
        if not steady:
            self._held_since = seconds
        rule, still = RULES[state], seconds - self._moved_at
        # A reading that flickers in a still picture is doubtful, and must not be waited on for ever.
        if (
            still >= rule.still and (steady or still > rule.still + 1)
        ) or seconds - self._held_since >= rule.restless:
            self._done = still > 0
            return self._act(rule.action, sight, reading)
        return None

    def _due(self, seconds: float) -> bool:
        """At the first still frame, when the state's wait is over, and otherwise now and then."""
        wait_over = self._moved_at + RULES[self._state].still
        stopped = self._looked_at <= self._moved_at < seconds - 0.05
        recent = 0 <= seconds - self._looked_at < self._pause
        return stopped or self._looked_at < wait_over <= seconds or not recent

    def _look(self, lying: Lying, grey: Grey, motion: Motion, seconds: float) -> tuple[Sight, Reading]:
        sight = self._reader.look(grey, self._size if motion else None, motion)
        self._size = next((face.size for face in sight.faces if face.sure), None)
        known = lying.follow(sight, seconds)
        faces = tuple(known.get(face, face) for face in sight.faces)
        sight = replace(sight, faces=faces, shapes=tuple(s for s in sight.shapes if s not in known))
        return sight, self._reader.judge(sight, old=known.values())

    def _classify(self, sight: Sight, reading: Reading) -> State:
        if not any(die.thrown for die in reading.dice):
            return State.REACHING if sight.hand else State.IDLE
        match reading.problem:
            case Problem.OBSTRUCTED:
                return State.COVERED
            case Problem.COCKED:
                return State.COCKED
        if self._hindrance and len(reading.dice) < len(self._hindrance.dice):
            return State.SHORT
        return State.THROWN if reading.sure else State.DOUBTFUL

    def _act(self, action: Action, sight: Sight, reading: Reading) -> Roll | Hindrance | None:
        shown = self._hindrance
        if action is Action.WAIT:
            return None
        if action is Action.HINDER:
            self._hindrance = reading
            return None if shown and shown.problem is reading.problem else Hindrance(reading)
        self._lying, self._hindrance, self._state = Lying(sight), None, State.IDLE
        if action is Action.ANNOUNCE:
            return Roll(reading)
        return Hindrance(None) if shown else None


def same_dice(before: Sight, after: Sight) -> bool:
    return len(before.faces) == len(after.faces) and all(
        any(unmoved(old, new) for old in before.faces) for new in after.faces
    )
