"""Finds every die in a picture, looking at each no longer than it needs."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass, replace

from vision.arrays import Floats
from vision.finder import Candidate, Finder, HandSigns, whole_window, window_on
from vision.inspector import NOTHING, ODD, Find, Inspector
from vision.novelty import Novelty, lies_beyond
from vision.places import (
    PROMISING,
    SAME_PLACE,
    apart,
    dismissed,
    distance,
    is_clear_of,
    likeliest_new_die,
    shows_a_face,
    unsettled,
)
from vision.reading import Mount
from vision.sight import Face
from vision.view import View

# A find with less doubt than this gets no closer look: after the quick network, and after the full one.
PLAIN_AT_A_GLANCE, PLAIN = 0.003, 0.01
HANDFUL = 10  # dice; in a greater crowd each must be plainer, since their doubts add up
UNPROPOSED = 0.05  # the finder's score for a place that it passed over
LAST_HOPE = 0.2  # the least score that is worth a look, where no die has been seen
LIKELY = 0.2  # the most doubt that a find may have to be a guide to the size of the dice
PERHAPS = 0.7  # where no die is seen, even a thing this likely to be nothing says what size to look for
# Dice across the picture, tried in turn when their size is not known. The rare are for when those show none.
SCALES, USUAL_SCALE = (4, 8, 16), 16
RARE_SCALES = {Mount.UNDER: (), Mount.OVER: (32, 2.5)}
DIMMEST = 60  # the grey that the lightest part of some die must pass

Moving = Callable[[Face], bool]


@dataclass(frozen=True)
class Findings:
    """All the evidence from one view, before anything is decided."""

    finds: list[Find]
    hand: HandSigns
    size: float  # that of a usual die
    width: int
    height: int
    mount: Mount
    dim: bool = False  # there is so little light that the darker dice cannot be seen
    blinked: bool = False  # both a dark frame and the empty tray were there to tell what is new on the floor

    def margin(self, face: Face) -> float:
        """Dice from the face's middle to the nearest edge of the picture."""
        return min(face.x, face.y, self.width - face.x, self.height - face.y) / face.size


def at_rest(face: Face) -> bool:
    return False


class Searcher:
    """Not to be shared between threads."""

    def __init__(self, mount: Mount) -> None:
        self._mount, self._finder, self._inspector = mount, Finder(), Inspector(mount)

    def search(
        self, view: View, size: float | None = None, floor: Floats | None = None, moving: Moving = at_rest
    ) -> Findings:
        """`size` is about that of a die and `floor` the corners to search within, in pixels, where known."""
        plain: list[Find] = []
        if size is None:
            size, plain = self._measure(view)
        if floor is None or lies_beyond(floor, view.thumbnails, size):
            window = whole_window(view, size)
        else:
            window = window_on(floor, size)
        survey = self._finder.find(view, window)
        finds = apart([*self._inspect(view, survey.candidates, moving), *plain])
        finds = self._look_again(view, finds, dismissed(survey.candidates, finds), size, moving)
        finds = [
            replace(find, glare=True) if find.kind in (2, 4) and view.middle_burnt_out(find.face) else find
            for find in finds
        ]
        dice = [find.face for find in finds if is_die(find)]
        dim = bool(dice) and not any(view.lightest_grey(face) > DIMMEST for face in dice)
        blinked = view.paired and view.knows_empty_tray
        return Findings(finds, survey.hand, size, view.width, view.height, self._mount, dim, blinked)

    def _look_again(
        self, view: View, finds: list[Find], places: list[Candidate], size: float, moving: Moving
    ) -> list[Find]:
        """Adds what is found round these places, and on the unexplained floor."""
        dice = [find for find in finds if shows_a_face(find)]
        novelty = None
        if view.paired or view.knows_empty_tray:
            novelty = Novelty(view.thumbnails, size, [die.face for die in dice])
            looked_at = [find.face for find in finds if find.kind != NOTHING or find.score > PROMISING]
            places = places + [
                Candidate(patch, UNPROPOSED)
                for patch in novelty.patches()
                if all(patch.gap(face) >= SAME_PLACE for face in looked_at)
            ]
        around = self._inspector.look_round(view, [each for each in places if not moving(each.face)], size)
        hints = [hint for seen in around if (hint := likeliest_new_die(seen, dice))]
        if hints:
            new = [find for find in self._look_closer(view, hints, moving) if is_clear_of(find, dice)]
            finds = apart([*finds, *new, *unsettled(hints, new)])
        if novelty is None:
            return finds
        return [
            find if shows_a_face(find) else replace(find, novelty=novelty.at(find.face)) for find in finds
        ]

    def _measure(self, view: View) -> tuple[float, list[Find]]:
        """The size of the dice, and those that were plain to see while finding it out."""
        longest, things = max(view.width, view.height), list[Find]()
        for across in *SCALES, *RARE_SCALES[self._mount]:
            if across not in SCALES and any(is_die(find) for find in things):
                break
            survey = self._finder.find(view, whole_window(view, longest / across))
            least = PROMISING if across in SCALES else LAST_HOPE
            likely = [candidate for candidate in survey.candidates if candidate.score > least]
            seen = self._inspector.inspect(view, likely, quick=False)
            things = apart([*things, *(find for find in seen if find.chances[NOTHING] < PERHAPS)])
        dice = [find for find in things if is_die(find)]
        measures = [find for find in dice if find.doubt < LIKELY] or dice or things
        if not measures:
            return longest / USUAL_SCALE, []
        size = statistics.median(find.face.size for find in measures)
        return size, [find for find in measures if find.doubt < PLAIN or find.kind == ODD]

    def _inspect(self, view: View, candidates: list[Candidate], moving: Moving) -> list[Find]:
        return self._look_closer(view, self._inspector.inspect(view, candidates, quick=True), moving)

    def _look_closer(self, view: View, glimpsed: list[Find], moving: Moving) -> list[Find]:
        """The full network takes what the quick one left in doubt, and four more views what that did."""
        kept: list[Find] = []
        crowd = max(1, len(glimpsed) / HANDFUL)

        def sift(finds: list[Find], plain: float) -> list[Find]:
            """Keeps the plain finds and the moving ones, and returns those that need a closer look."""
            doubted: list[Find] = []
            for find in finds:
                (kept if find.doubt < plain / crowd or moving(find.face) else doubted).append(find)
            dice = [find for find in kept if find.kind != NOTHING]
            return [find for find in doubted if all(distance(find, die) >= SAME_PLACE for die in dice)]

        doubted = sift(glimpsed, PLAIN_AT_A_GLANCE)
        doubted = sift(
            self._inspector.inspect(view, [find.candidate for find in doubted], quick=False), PLAIN
        )
        return kept + self._inspector.study(view, doubted)


def is_die(find: Find) -> bool:
    return not find.crowded_out and find.chances[ODD] + find.chances[NOTHING] < LIKELY
