"""Keeps track of which place each find accounts for, so that no die counts twice and none is lost."""

import math
from collections.abc import Iterable
from dataclasses import replace

from vision.finder import Candidate
from vision.inspector import LOGO, NOTHING, ODD, Find

PROMISING = 0.35  # the least score of the finder's that is worth extra looks
SAME_PLACE, CLOSEST = 0.5, 0.72  # dice between two finds of one thing; and between two dice, at the least
STRAYED = 0.25  # dice; a look that ends farther from a place has not settled what is there


def shows_a_face(find: Find) -> bool:
    return find.kind not in (NOTHING, ODD) and not find.crowded_out


def distance(find: Find, other: Find) -> float:
    """From middle to middle, in lengths of the larger."""
    one, two = find.face, other.face
    return math.hypot(one.x - two.x, one.y - two.y) / max(one.size, two.size)


def is_clear_of(find: Find, dice: list[Find]) -> bool:
    return all(distance(find, die) >= CLOSEST for die in dice)


def apart(finds: Iterable[Find]) -> list[Find]:
    """Of those that claim one place, the most believable. One that is merely too close stays as a doubt."""
    kept: list[Find] = []
    for find in sorted(finds, key=lambda find: -max(find.chances[1 : LOGO + 1]) * find.score):
        room = min((distance(find, other) for other in kept), default=math.inf)
        if room >= SAME_PLACE:
            kept.append(find if room >= CLOSEST else replace(find, crowded_out=True))
    return kept


def dismissed(proposed: list[Candidate], finds: list[Find]) -> list[Candidate]:
    """The promising places where nothing was found. In a huddle, the look may have strayed to a neighbour."""
    things = [find.face for find in finds if find.kind != NOTHING]
    promising = (candidate for candidate in proposed if candidate.score > PROMISING)
    return [place for place in promising if all(thing.gap(place.face) >= SAME_PLACE for thing in things)]


def likeliest_new_die(hints: list[Find], dice: list[Find]) -> Find | None:
    """A hint that is only a known die seen again explains nothing."""
    new = [hint for hint in hints if is_clear_of(hint, dice)]
    return min(new, key=lambda hint: hint.chances[NOTHING], default=None)


def unsettled(hints: list[Find], closer: list[Find]) -> list[Find]:
    """The faces that were glimpsed, and from which the closer look strayed. They stay as doubts."""
    dice = [find for find in closer if shows_a_face(find)]
    return [
        replace(hint, crowded_out=True)
        for hint in hints
        if shows_a_face(hint)
        and is_clear_of(hint, dice)
        and all(distance(hint, find) > STRAYED for find in closer)
    ]
