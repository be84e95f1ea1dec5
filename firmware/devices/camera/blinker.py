"""Switches the LEDs off for one frame, and keeps track of whether the camera sees that."""

import math
from collections.abc import Callable
from typing import NamedTuple

from firmware.devices.camera.base import Source
from vision.arrays import Picture
from vision.blink import is_dark

MOST_UNANSWERED = 2
REST_SECONDS = 600.0  # then it tries again: the sun may have set


class Pair(NamedTuple):
    dark: Picture
    lit: Picture
    seconds: float  # of the lit frame


class Blinker:
    """For a `timed` source, with the LEDs on."""

    def __init__(self, source: Source, light: Callable[[bool], None]) -> None:
        self._source, self._light = source, light
        self._unanswered, self._blinked_at = 0, -math.inf

    def blink(self) -> Pair:
        """Takes a frame that was wholly dark, and the next that is wholly lit."""
        try:
            self._switch(False)
            dark, _ = self._source.frame()
        finally:
            self._switch(True)
        lit, self._blinked_at = self._source.frame()
        return Pair(dark, lit, self._blinked_at)

    def lit_and_dark(self) -> tuple[Picture, Picture | None]:
        """Blinks. There is no dark frame if the LEDs did not answer."""
        dark, lit, _ = self.blink()
        self.note(answered := is_dark(lit, dark))
        return lit, dark if answered else None

    def note(self, answered: bool) -> None:
        self._unanswered = 0 if answered else self._unanswered + 1

    def is_worth_trying(self, seconds: float) -> bool:
        """A blink that shows nothing only delays the roll."""
        return self._unanswered < MOST_UNANSWERED or seconds - self._blinked_at > REST_SECONDS

    def _switch(self, on: bool) -> None:
        self._light(on)
        self._source.drop_earlier_frames()
