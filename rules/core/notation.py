"""Rules in the notation that players know: 2d6+1, 4d6kh3, 3d6kl1, 10d6>=4, d3, d66."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.core.dice import FACES, MOST_DICE, Dice, d3, d66
from rules.core.odds import ways, ways_of_outcomes

LARGEST_MODIFIER = 9999
LONGEST_QUOTE = 30  # of a text that is no rule
_NOTATION = re.compile(r"([0-9]{0,9})d6(?:(kh|kl|>=)([0-9]{1,9}))?([+-][0-9]{1,9})?")


class BadRule(ValueError):
    """A text that is no rule, in one line that names the cause and the remedy."""


class Kind(StrEnum):
    SUM = "sum"
    HIGHEST = "kh"
    LOWEST = "kl"
    HITS = ">="
    D3 = "d3"
    D66 = "d66"


@dataclass(frozen=True)
class Rule:
    count: int
    kind: Kind = Kind.SUM
    number: int = 0  # how many dice to keep, or the face that hits
    modifier: int = 0

    def __str__(self) -> str:
        if self.kind in (Kind.D3, Kind.D66):
            return self.kind.value
        picking = "" if self.kind is Kind.SUM else f"{self.kind}{self.number}"
        modifier = f"{self.modifier:+d}" if self.modifier else ""
        return f"{self.count}d6{picking}{modifier}"

    @property
    def totals(self) -> list[int]:
        """Every total that can come up, the lowest first."""
        if self.kind is Kind.D66:
            return list(self.chances())
        return list(range(self.total((1,) * self.count), self.total((6,) * self.count) + 1))

    def picked(self, dice: Dice) -> list[int]:
        """Return the places of the dice that are kept, or that hit. Other rules pick none."""
        places = range(len(dice))
        match self.kind:
            case Kind.HIGHEST:
                return sorted(sorted(places, key=lambda place: -dice[place])[: self.number])
            case Kind.LOWEST:
                return sorted(sorted(places, key=lambda place: dice[place])[: self.number])
            case Kind.HITS:
                return [place for place in places if dice[place] >= self.number]
        return []

    def total(self, dice: Dice) -> int:
        match self.kind:
            case Kind.D3:
                return d3(dice[0])
            case Kind.D66:
                return d66(dice)
            case Kind.HITS:
                return len(self.picked(dice)) + self.modifier
            case Kind.HIGHEST | Kind.LOWEST:
                return sum(dice[place] for place in self.picked(dice)) + self.modifier
        return sum(dice) + self.modifier

    def chances(self) -> dict[int, Fraction]:
        """Return the exact chance of each total that can come up, the lowest first."""
        weights = _ways_before_modifier(self.count, self.kind, self.number)
        return {
            total + self.modifier: Fraction(weight, 6**self.count)
            for total, weight in sorted(weights.items())
            if weight
        }


@lru_cache(128)
def _ways_before_modifier(count: int, kind: Kind, number: int) -> Mapping[int, int]:
    match kind:
        case Kind.SUM:
            return ways(count)
        case Kind.HITS:
            hitting, missing = 7 - number, number - 1
            return {
                hits: comb(count, hits) * hitting**hits * missing ** (count - hits)
                for hits in range(count + 1)
            }
        case Kind.HIGHEST | Kind.LOWEST:
            import icepool  # slow to load, and only these rules need it

            pool = icepool.d(6).pool(count)
            kept = pool.highest(number) if kind is Kind.HIGHEST else pool.lowest(number)
            return dict(kept.sum().items())
    return ways_of_outcomes(count, Rule(count, kind).total)


def parse_rule(text: str) -> Rule:
    """Read a rule, whatever its letter case and spaces. Raises BadRule."""
    bare = "".join(text.lower().split())
    quoted = repr(text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}...")
    if bare == Kind.D3:
        return Rule(1, Kind.D3)
    if bare == Kind.D66:
        return Rule(2, Kind.D66)
    if not (found := _NOTATION.fullmatch(bare)):
        raise BadRule(
            f"{quoted} is not a rule for d6; write one like 2d6+1, 4d6kh3, 3d6kl1, 10d6>=4, d3 or d66"
        )
    rule = Rule(int(found[1] or 1), Kind(found[2] or Kind.SUM), int(found[3] or 0), int(found[4] or 0))
    if not 1 <= rule.count <= MOST_DICE:
        raise BadRule(f"{quoted} has {rule.count} dice; use 1 to {MOST_DICE}")
    if rule.kind is Kind.HITS and rule.number not in FACES:
        raise BadRule(f"{quoted} hits on {rule.number}, which is no face; use 1 to 6")
    if rule.kind in (Kind.HIGHEST, Kind.LOWEST) and not 1 <= rule.number <= rule.count:
        raise BadRule(f"{quoted} keeps {rule.number} of its dice; keep 1 to {rule.count}")
    if abs(rule.modifier) > LARGEST_MODIFIER:
        raise BadRule(f"{quoted} has too large a modifier; use at most {LARGEST_MODIFIER}")
    return rule
