"""Decides what is sure, from one fitted chance that the whole roll is right.

The chance of each `Risk` is a logistic function of its features, with weights that `tools/train/fit.py` fits
to generated rolls. A question is worth asking when the chance of any of them outweighs its cost.
"""

import itertools
import json
import math
from dataclasses import dataclass, replace

from vision import networks
from vision.company import TOUCHING
from vision.inspector import LOGO, NOTHING, ODD, Find
from vision.places import CLOSEST, PROMISING, shows_a_face
from vision.risks import Cause, Risk, risks_in
from vision.search import Findings
from vision.sight import Face, Point, Sight

QUESTIONS_A_WRONG_VALUE = 100  # one wrong value costs as much as this many questions

# Limits, beyond which no generated roll can vouch for the networks.
SMALLEST_DIE = 14  # pixels
LARGEST_DIE = 0.5  # of the picture; a larger one may be a tray, and its pips the dice
LEAST_MARGIN = 0.35  # dice from a face's middle to the picture's edge, or a pip may be outside it
PLAINLY_ODD = 0.8  # the chance of being no d6 from which a thing of any size is asked about
PLAINLY_NOTHING = 0.85  # the chance from which the quick look alone may dismiss what the finder rates
PLAINLY_NEW = 0.2  # as new to the floor as a usual die; a lamp or an onlooker stays below it

LIKELY_HAND = 0.1  # a smaller chance is a question too, but nobody is told to take a hand away
FAR_OVER = 0.9  # with this chance of leaning, a shape is a die so cocked that it shows no one face
USUAL_LOGO = 6


@dataclass(frozen=True)
class Decision:
    weights: dict[str, dict[str, float]]  # by cause and feature
    threshold: float = 1 / QUESTIONS_A_WRONG_VALUE  # the most chance of being wrong that a sure roll may have

    def chance(self, risk: Risk) -> float:
        weights = self.weights[risk.cause]
        odds = weights["bias"] + sum(weights[name] * value for name, value in risk.features.items())
        return 1 / (1 + math.exp(-odds))

    def sight(self, findings: Findings, symbol: int | None = None) -> Sight:
        """`symbol` is the number that a logo stands for, if that is known."""
        doubted = self._doubted(findings)
        faces, shapes = [], []
        for find in findings.finds:
            doubts = {risk.cause: chance for chance, risk in doubted if risk.find is find}
            if shows_a_face(find):
                faces.append(face_of(find, doubts, findings, symbol))
            elif doubts and find.cocked > FAR_OVER:
                faces.append(replace(find.face, sure=False, cocked=True))
            elif doubts or is_plainly_there(find, findings) or may_be_spinning(find):
                shapes.append(replace(find.face, sure=find.chances[ODD] > 0.9))
        # A shape that overlaps a die may be the rest of it, with more pips.
        faces = [replace(face, sure=False) if overlaps(face, shapes) else face for face in faces]
        overall = {risk.cause: chance for chance, risk in doubted if risk.find is None}
        hand = findings.hand.middle if overall.get(Cause.HAND, 0) > LIKELY_HAND else pinched_die(findings)
        murky = bool(overall) or findings.dim
        return Sight(findings.width, findings.height, tuple(faces), tuple(shapes), hand, murky=murky)

    def _doubted(self, findings: Findings) -> list[tuple[float, Risk]]:
        """The greatest risks. The tray asks only about those, so the rest must be as safe as a sure roll."""
        risks = sorted(((self.chance(risk), risk) for risk in risks_in(findings)), key=lambda pair: pair[0])
        right = 1.0
        for place, (chance, _) in enumerate(risks):
            right *= 1 - chance
            if 1 - right > self.threshold:
                return risks[place:]
        return []


def shipped() -> Decision:
    return Decision(json.loads((networks.FOLDER / "decision.json").read_text()))


def face_of(find: Find, doubts: dict[Cause, float], findings: Findings, symbol: int | None) -> Face:
    face = find.face
    usual_size = SMALLEST_DIE <= face.size <= LARGEST_DIE * max(findings.width, findings.height)
    in_view = not find.glare and usual_size and findings.margin(face) > LEAST_MARGIN
    sure = in_view and not doubts
    flat_die = in_view * (1 - find.chances[NOTHING]) * (1 - doubts.get(Cause.COCKED, 0))
    # A smaller chance of leaning is asked about as an unclear die, which a glance at the tray settles.
    face = replace(face, sure=sure, cocked=doubts.get(Cause.COCKED, 0) > 0.5, flat_die=flat_die)
    if find.kind != LOGO:
        return face
    sure = sure and symbol is not None
    return replace(face, number=symbol or USUAL_LOGO, sure=sure, logo=not sure)


def is_plainly_there(find: Find, findings: Findings) -> bool:
    """What lies on the floor and is no die is a question, whatever the networks make of it."""
    return find.chances[ODD] > PLAINLY_ODD or (findings.blinked and find.novelty > PLAINLY_NEW)


def may_be_spinning(find: Find) -> bool:
    """What moves gets only the quick look, to which a spinning die is much like a coin."""
    promising = find.score > PROMISING and find.chances[NOTHING] < PLAINLY_NOTHING
    return find.quick and promising and not find.crowded_out


def overlaps(face: Face, shapes: list[Face]) -> bool:
    return any(face.gap(shape) < CLOSEST for shape in shapes)


def pinched_die(findings: Findings) -> Point | None:
    """Where a die is held: two fingertips, which are die-sized but no dice, touch it from opposite sides."""
    tips = [find.face for find in findings.finds if find.kind in (NOTHING, ODD) and find.score > 0.4]
    dice = [find.face for find in findings.finds if shows_a_face(find)]
    for die in dice:
        touching = [tip for tip in tips if tip.gap(die) < 1.4]
        between = any(one.gap(other) > 1.9 for one, other in itertools.combinations(touching, 2))
        # In a huddle, what touches it may be dark dice.
        if between and all(other is die or other.gap(die) >= TOUCHING for other in dice):
            return die.x, die.y
    return None
