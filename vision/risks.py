"""The ways in which a reading can be wrong, each with the measures that bear on its chance."""

import math
import statistics
from dataclasses import dataclass
from enum import StrEnum

from vision.company import TOUCHING, Company
from vision.inspector import LOGO, NOTHING, ODD, Find
from vision.places import CLOSEST, shows_a_face
from vision.reading import Mount
from vision.search import PLAIN_AT_A_GLANCE, Findings
from vision.sight import Face

AS_FAINT_AS_A_REFLECTION = 0.5
IN_FOCUS = -1.8  # a hand's sharpness; one that is more blurred is likely to be well clear of the dice

Features = dict[str, float]


class Cause(StrEnum):
    MISREAD = "misread"  # a die has another number
    PHANTOM = "phantom"  # what was read as a die is a bunch of bulbs, a mark, or a die's side
    MIRRORED = "mirrored"  # or it is a die's reflection in a wall
    NO_D6 = "no d6"  # what was read as a die is some other piece
    COCKED = "cocked"
    MISSED = "missed"  # what shows no face to read is a die, or as large as one
    UNSEEN = "unseen"  # a die has left no trace that was looked at
    HAND = "hand"


@dataclass(frozen=True)
class Risk:
    cause: Cause
    features: Features
    find: Find | None = None


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))


def risks_in(findings: Findings) -> list[Risk]:
    company, hand, over = Company(findings), findings.hand, findings.mount is Mount.OVER
    risks = [
        Risk(Cause.HAND, {"peak": hand.peak, "blur": max(IN_FOCUS - hand.sharpness, 0), "over": over}),
        Risk(Cause.UNSEEN, {"weakest": weakest(company)}),
    ]
    for find in findings.finds:
        if shows_a_face(find):
            risks += [
                of_no_die(find, company, over),
                Risk(Cause.MISREAD, of_a_number(find, company), find),
                Risk(Cause.NO_D6, of_another_piece(find, company), find),
                Risk(Cause.COCKED, of_a_lean(find, company, over), find),
            ]
        else:
            risks.append(Risk(Cause.MISSED, of_a_shape(find, findings, company), find))
    return risks


def is_side_of(die: Face, place: Face, findings: Findings) -> bool:
    """Whether the place is just where a die far out in a wide lens shows its side."""
    inwards = complex(findings.width / 2 - die.x, findings.height / 2 - die.y) / (findings.width / 2)
    offset = complex(place.x - die.x, place.y - die.y)
    return place.gap(die) < TOUCHING and (inwards * offset.conjugate()).real > 0.8 * abs(offset)


def found(find: Find) -> float:
    return min(log_odds(find.score), 4)


def weakest(company: Company) -> float:
    return min(log_odds(company.weakest), 6)


def rivalry(find: Find) -> float:
    """The log odds of its showing some other face."""
    faces = (*find.chances[1:ODD], find.chances[LOGO])
    return log_odds(sum(faces) - max(faces))


def of_no_die(find: Find, company: Company, over: bool) -> Risk:
    fainter, twin = company.fainter(find), company.fainter_than_a_twin(find)
    features = {
        "nothing": log_odds(find.chances[NOTHING]),
        "fainter": fainter,
        "smaller": company.smaller(find),
        "touching": company.nearest(find) < TOUCHING,
    }
    if over or max(fainter, twin) < AS_FAINT_AS_A_REFLECTION:
        features |= {"finder": found(find), "fainter outline": company.fainter_outline(find)}
        features |= {"trouble a die": company.trouble_a_die(find), "crowd": company.crowd}
        return Risk(Cause.PHANTOM, features, find)
    beyond = company.beyond_the_bolder(find)
    features |= {"beyond": beyond, "twin": twin, "twin and beyond": twin * beyond}
    features |= {"darker": company.darker(find), "outline": find.appearance.outline, "rival": rivalry(find)}
    return Risk(Cause.MIRRORED, features, find)


def of_a_number(find: Find, company: Company) -> Features:
    return {
        "rival": rivalry(find),
        "counted": find.counted,
        "logo": find.kind == LOGO,
        "no middle pip": find.has_pips and find.kind in (2, 4),  # it may only be hidden
        "trouble a die": company.trouble_a_die(find),
    }


def of_another_piece(find: Find, company: Company) -> Features:
    return {
        "odd": log_odds(find.chances[ODD]),
        "finder": found(find),
        "crowd": company.crowd,
        "numeral among pips": find.numeral and statistics.fmean(die.has_pips for die in company.dice),
        "logo": find.kind == LOGO,
    }


def of_a_lean(find: Find, company: Company, over: bool) -> Features:
    lean = log_odds(find.cocked)
    return {
        "lean": lean,
        "plain lean": max(lean, 0),
        "over": over,
        "lean over": lean * over,
        "lean of the others": min(log_odds(company.lean_of_the_others(find)), -1),
        "rival": rivalry(find),
        "crowd": company.crowd,
    }


def of_a_shape(find: Find, findings: Findings, company: Company) -> Features:
    flat = (die.face for die in company.dice if die.cocked < 0.5)
    no_room = company.nearest(find) < CLOSEST or any(is_side_of(die, find.face, findings) for die in flat)
    something = log_odds(1 - find.chances[NOTHING])
    return {
        "something": something,
        "no room": no_room,
        "something with no room": something * no_room,  # it may be its neighbour, seen again
        "finder": found(find),
        "plain at a glance": find.quick and find.doubt < PLAIN_AT_A_GLANCE,
        "unexplained": math.sqrt(find.novelty),
        "darker": company.darker(find),
        "outline": find.appearance.outline,
        "bare": company.bare(find),
        "unlike": company.unlike(find),
        "spots": min(find.spots, default=0) > 0,
        "lightest": find.appearance.lightest,
        "weakest": weakest(company),
        # Where there are many such shapes, or room for many, each is less likely to be a die.
        "clutter": math.log(1 + len(findings.finds) - len(company.dice)),
        "dice across": math.log(max(findings.width, findings.height) / findings.size),
    }
