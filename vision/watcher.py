"""Frames in, one event a throw out.

Every frame is checked for motion, which is cheap. Dice get a glance now and then while they move, and one
close look when they stop; if the LEDs can blink, that look is at the pair. What is seen puts the tray in one
state of `states.py`, and the tray acts once the dice have been at rest for as long as that state's row says.
The rest of the picture need not be still.
"""

import math
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from vision import blink
from vision.arrays import Picture
from vision.lying import Lying, unmoved
from vision.motion import Motion
from vision.reader import Reader
from vision.reading import Blink, Hindrance, Mount, Problem, Reading, Roll
from vision.sight import Face, Sight
from vision.states import BLINK_STATES, QUIET_STATES, RULES, Reaction, RestRule, State
from vision.warm_up import WarmUp

MOST_BLINKS, BLINK_PAUSE = 2, 10.0  # for one throw; with no throw, more come only after so many seconds
PATIENCE = 6.0  # seconds for which dice that keep their places wait for a shape that never rests
SHAKEN = 0.7  # the same while the picture drifts, and so may blur at any moment
# Seconds between readings while things move, and while an old die is disturbed. One that is seen to slide
# is followed at every frame, or a quick push would pass for a throw.
GLANCE, CLOSE_WATCH = 0.23, 0.095
STOPPED = 0.05  # seconds without motion, after which a die may have come to rest


class Effort(IntEnum):
    GLANCE = auto()
    CLOSE = auto()
    PAIR = auto()


@dataclass(frozen=True)
class Look:
    sight: Sight
    effort: Effort


class Watcher:
    """If it `may_blink`, a `Blink` from `see` is to be answered with `see_blink`. That may be changed.

    `sight` is what the last event was about, until the next frame.
    """

    def __init__(self, reader: Reader, may_blink: bool = False) -> None:
        self.reader, self.may_blink = reader, may_blink
        self.leds_answered = False  # at the last blink
        # A calibrated camera under the floor is part of the tray, and is spared the search for a drift.
        self._motion = Motion(may_drift=reader.mount is Mount.OVER or reader.calibration is None)
        self._lying = Lying(self._motion, reader.mount)
        self._warm_up = WarmUp()
        self._still: Look | None = None  # of the picture as it still is
        self._looked_at = self._held_since = 0.0
        self._pause = GLANCE
        self._state, self.sight = State.IDLE, Sight(0, 0)
        self._landed: list[Face] = []  # the new dice that were plain at the last look
        self._done = False  # this stillness has been acted on
        self._hindrance: Reading | None = None
        self._size: float | None = None  # of a die in the last look
        self._blinks, self._blinked_at = 0, -math.inf

    def see(self, frame: Picture, seconds: float) -> Roll | Hindrance | Blink | None:
        moved = self._track(frame, seconds)
        if self._warm_up.is_first(frame, seconds):
            self._start(frame, seconds)
        if moved:
            self._done = False
            if self._lying.disturbed(seconds):
                self._pause = 0 if self._lying.sliding else CLOSE_WATCH
        if self._done or not self._due(seconds):
            return None
        if not moved and self._blink_is_sure_to_come():
            stopped = seconds >= self._motion.latest + STOPPED
            return self._blink(seconds) if stopped and self._wants_blink(seconds) else None
        look = self._look(frame, seconds, moved)
        before = self._state, self.sight
        reading = self._take_in(look.sight, seconds)
        steady = self._state is before[0] and same_dice(before[1], self.sight)
        if not same_dice(before[1], self.sight):
            self._held_since = seconds
        if look.effort is not Effort.PAIR and self._wants_blink(seconds):
            return self._blink(seconds)
        # A reading that flickers while nothing moves is doubtful, and must not be waited on for ever.
        overdue = seconds - self._ripe_at(RULES[self._state])
        if overdue >= (0 if steady else 1) and look.effort is not Effort.GLANCE:
            return self._act(reading, seconds)
        to_decide = steady if self._state is State.IDLE else self._state is not State.REACHING
        if overdue >= 0 and to_decide:
            self._pause = min(self._pause, STOPPED)  # one more look may decide
        return None

    def see_blink(self, dark: Picture, lit: Picture, seconds: float) -> Roll | Hindrance | None:
        """Takes the frame with the LEDs off, and the first that is wholly lit again.

        The pair is dropped if the LEDs were not off, or if a die has moved since the frame before it.
        """
        self._track(lit, seconds)
        self._pause = 0  # if the pair is dropped, look again at once
        self.leds_answered = blink.is_dark(lit, dark)
        if not self.leds_answered or self._last_stirred(self.sight) > self._blinked_at:
            return None
        sight = self.reader.look(lit, dark, self._size)
        if self._last_stirred(sight) > self._blinked_at:
            return None
        self._still = Look(sight, Effort.PAIR)
        reading = self._take_in(sight, seconds)
        if self._state is State.THROWN or seconds >= self._ripe_at(RULES[self._state]):
            return self._act(reading, seconds)
        return None

    def _start(self, frame: Picture, seconds: float) -> None:
        self._lying = Lying(self._motion, self.reader.mount)
        self._take_in(self.reader.look(frame), seconds)
        self._settle(seconds)

    def _look(self, frame: Picture, seconds: float, moved: bool) -> Look:
        """A picture that has not changed is not read again, unless more closely."""
        effort = Effort.CLOSE if self._may_decide(seconds, moved) else Effort.GLANCE
        if self._still and self._still.effort >= effort:
            return self._still
        size = self._size if moved or effort is Effort.GLANCE else None
        if effort is Effort.GLANCE:
            sight = self.reader.glance(frame, size)
        else:
            sight = self.reader.look(
                frame, None, size, lambda face: self._motion.last_stirred(face) == seconds
            )
        look = Look(sight, effort)
        self._still = None if moved else look
        return look

    def _may_decide(self, seconds: float, moved: bool) -> bool:
        """Whether what is seen now may be acted on, with no blink in between."""
        ripe = seconds >= self._ripe_at(RULES[self._state])
        if self._may_yet_blink:
            return ripe and self._state not in BLINK_STATES
        rested = self._state not in QUIET_STATES and seconds >= self._last_stirred(self.sight) + STOPPED
        return ripe or rested or not moved

    def _track(self, frame: Picture, seconds: float) -> bool:
        """Whether the picture has changed. What is known of it follows a drift."""
        changed = self._motion.see(frame, seconds)
        if changed:
            self._still = None
        if drift := self._motion.drift:
            self._lying.carry(drift)
            faces, shapes = (tuple(map(drift.carry, each)) for each in (self.sight.faces, self.sight.shapes))
            self.sight = replace(self.sight, faces=faces, shapes=shapes)
        return changed

    @property
    def _may_yet_blink(self) -> bool:
        return self.may_blink and not self._blinks

    def _blink_is_sure_to_come(self) -> bool:
        """Whether a new die was seen to land, and has lain since. Then the pair will find the rest."""
        if not self._may_yet_blink or self._state not in BLINK_STATES:
            return False
        return any(self._motion.last_stirred(face) <= self._looked_at for face in self._landed)

    def _blink(self, seconds: float) -> Blink:
        self._blinks, self._blinked_at = self._blinks + 1, seconds
        return Blink()

    def _wants_blink(self, seconds: float) -> bool:
        if seconds - self._blinked_at > BLINK_PAUSE:
            self._blinks = 0
        if not self.may_blink or self._state not in BLINK_STATES or self._blinks >= MOST_BLINKS:
            return False
        # The first comes as soon as a sure throw would be announced; the second, before a question is asked.
        return seconds >= self._ripe_at(RULES[self._state if self._blinks else State.THROWN])

    def _last_stirred(self, sight: Sight) -> float:
        return max(map(self._motion.last_stirred, (*sight.faces, *sight.shapes)), default=-math.inf)

    def _ripe_at(self, rule: RestRule) -> float:
        """When the dice in sight will have rested for long enough, if nothing more moves."""
        rested = self._last_stirred(self.sight)
        if self._state in QUIET_STATES:
            rested = max(rested, self._held_since)
        shaken = self._motion.drifted_at > self._held_since + SHAKEN / 2
        patience = max(SHAKEN, rule.restless) if shaken else PATIENCE
        return min(self._motion.latest + rule.still, rested + rule.restless, self._held_since + patience)

    def _due(self, seconds: float) -> bool:
        """When the picture or the dice have just stopped, when a wait is over, and otherwise now and then."""
        moments = [self._motion.latest + STOPPED, self._ripe_at(RULES[self._state])]
        if self._state not in QUIET_STATES:
            moments.append(self._ripe_at(RULES[State.THROWN]))
            if not self._may_yet_blink:  # the first of two looks that must agree
                moments.append(self._last_stirred(self.sight) + STOPPED)
        recent = 0 <= seconds - self._looked_at < self._pause
        return not recent or any(self._looked_at < moment <= seconds for moment in moments)

    def _take_in(self, sight: Sight, seconds: float) -> Reading:
        """Tells the new things in sight from the old, and sets the state."""
        self._size = next((face.size for face in sight.faces if face.sure), None)
        self.sight, old = self._lying.follow(sight, seconds)
        reading = self.reader.judge(self.sight, old)
        new = [face for face in self.sight.faces if face not in old]
        self._landed = [face for face in new if face.sure]
        new += [shape for shape in self.sight.shapes if shape.sure]
        self._state = self._classify(reading, thrown=any(map(self._lying.stirred, new)))
        self._looked_at, self._pause = seconds, CLOSE_WATCH if self._lying.disturbed(seconds) else GLANCE
        return reading

    def _classify(self, reading: Reading, thrown: bool) -> State:
        if not thrown:
            return State.REACHING if self.sight.hand else State.IDLE
        match reading.problem:
            case Problem.OBSTRUCTED:
                return State.COVERED
            case Problem.COCKED:
                return State.COCKED
        if self._hindrance and len(reading.dice) < len(self._hindrance.dice):
            return State.SHORT
        return State.THROWN if reading.sure else State.DOUBTFUL

    def _act(self, reading: Reading, seconds: float) -> Roll | Hindrance | None:
        action, shown = RULES[self._state].action, self._hindrance
        self._done = self._motion.latest < seconds
        if action is Reaction.WAIT:
            return None
        if action is Reaction.HINDER:
            self._hindrance = reading
            return None if shown and shown.problem is reading.problem else Hindrance(reading)
        self._settle(seconds, announced=action is Reaction.ANNOUNCE)
        if action is Reaction.ANNOUNCE:
            self._blinks = 0
            return Roll(reading)
        return Hindrance(None) if shown else None

    def _settle(self, seconds: float, announced: bool = False) -> None:
        self._lying.settle(seconds, announced)
        self._hindrance, self._state, self._held_since = None, State.IDLE, seconds


def same_dice(before: Sight, after: Sight) -> bool:
    return len(before.faces) == len(after.faces) and all(
        any(unmoved(old, new) for old in before.faces) for new in after.faces
    )
