"""What the dice of one throw have in common, against which each find is judged."""

import math
import statistics
from functools import cached_property

import numpy as np

from vision.arrays import Floats
from vision.inspector import Find
from vision.places import shows_a_face
from vision.search import LIKELY, Findings

USUAL_LIGHTEST = 0.7  # of a die, for a tray that has none
BOLDER = 0.4  # a step in contrast that dice of one kind do not show
TOUCHING = 1.2  # dice from middle to middle
FAINT_OUTLINE = -1.2
# How much a throw's dice differ in contrast, lightness, outline and size. This counts as two dice would.
USUAL_SPREAD, USUAL_WEIGHT = np.array([0.3, 0.3, 0.5, 0.12]), 2
USUAL_LEAN = 0.02  # the networks' chance that a flat die is cocked


def measures_of(find: Find) -> tuple[float, float, float, float]:
    looks = find.appearance
    return looks.contrast, looks.lightest, looks.outline, math.log(find.face.size)


class Company:
    def __init__(self, findings: Findings) -> None:
        self.dice = [find for find in findings.finds if shows_a_face(find)]
        self.trouble = sum(find.doubt for find in findings.finds)
        # A throw has about as much chance of one odd or cocked die, however many there are to share it.
        self.crowd = math.log(len(self.dice) + 1)
        self._size = findings.size
        self._contrast = statistics.median([die.appearance.contrast for die in self.dice] or [0])
        self._lightest = statistics.median([die.appearance.lightest for die in self.dice] or [USUAL_LIGHTEST])
        # Where the finder only just saw one die, it may have passed over another.
        self.weakest = min((die.score for die in self.dice), default=1.0)

    def _deviations(self, find: Find) -> Floats:
        """How far its measures are from those of the plain dice, in units of their spread."""
        if self._usual is None:
            return np.zeros_like(USUAL_SPREAD)
        middle, spread = self._usual
        return np.asarray((measures_of(find) - middle) / spread)

    @cached_property
    def _usual(self) -> tuple[Floats, Floats] | None:
        plain = np.array([measures_of(die) for die in self.dice if die.doubt < LIKELY])
        if not len(plain):
            return None
        middle = np.median(plain, 0)
        squares = ((plain - middle) ** 2).sum(0) + USUAL_WEIGHT * USUAL_SPREAD**2
        return middle, np.sqrt(squares / (len(plain) + USUAL_WEIGHT))

    def unlike(self, find: Find) -> float:
        return math.log1p(float((self._deviations(find) ** 2).sum()))

    def fainter_outline(self, find: Find) -> float:
        _, _, outline, _ = self._deviations(find)
        return math.log1p(max(-outline, 0))

    def lean_of_the_others(self, find: Find) -> float:
        """If they all seem to lean, the cause is the lens or the light."""
        return statistics.median([die.cocked for die in self.dice if die is not find] or [USUAL_LEAN])

    def trouble_a_die(self, find: Find) -> float:
        """That of the other finds: errors come in the pictures that are hard elsewhere too."""
        return math.log(self.trouble - find.doubt + 0.02) - self.crowd

    def fainter(self, find: Find) -> float:
        return max(self._contrast - find.appearance.contrast, 0)

    def darker(self, find: Find) -> float:
        """The same LEDs light all the dice, so each has a body or pips about as light as the others'."""
        return max(self._lightest - find.appearance.lightest, 0)

    def smaller(self, find: Find) -> float:
        return max(math.log(self._size / find.face.size), 0)

    def nearest(self, find: Find) -> float:
        """The gap to the nearest other die."""
        return min((find.face.gap(die.face) for die in self.dice if die is not find), default=math.inf)

    def bare(self, find: Find) -> float:
        """How far it lacks an outline, as bulbs do, though no neighbour hides it."""
        lack = FAINT_OUTLINE - find.appearance.outline
        return lack if lack > 0 and self.nearest(find) > TOUCHING else 0

    def fainter_than_a_twin(self, die: Find) -> float:
        """A wall mirrors a die straight across, with the same number and much less contrast."""
        x, y, reach = die.face.x, die.face.y, die.face.size * 0.6
        twins = (
            other.appearance.contrast
            for other in self.dice
            if other.kind == die.kind and min(abs(other.face.x - x), abs(other.face.y - y)) < reach
        )
        return max(twins) - die.appearance.contrast

    def beyond_the_bolder(self, find: Find) -> float:
        """How far it lies outside the box that holds all the bolder dice: 1 for a die and a half, or more."""
        least = find.appearance.contrast + BOLDER
        bolder = [die.face for die in self.dice if die.appearance.contrast > least and die.doubt < LIKELY]
        if not bolder:
            return 0.0
        face, xs, ys = find.face, [die.x for die in bolder], [die.y for die in bolder]
        beyond = max(min(xs) - face.x, face.x - max(xs), min(ys) - face.y, face.y - max(ys), 0)
        return min(beyond / self._size / 1.5, 1)
