"""Exact chances, from the same functions that judge real rolls."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from typing import TypeVar

from rules.core.dice import FACES

K = TypeVar("K", bound=Hashable)


@cache
def ways(count: int) -> Mapping[int, int]:
    """Count the ways in which so many dice make each total."""
    if count == 0:
        return {0: 1}
    totals: Counter[int] = Counter()
    for total, weight in ways(count - 1).items():
        for face in FACES:
            totals[total + face] += weight
    return totals


def chances(count: int, judge: Callable[[int], K]) -> dict[K, Fraction]:
    """Return the chance of each outcome that `judge` can give for the total of so many dice."""
    weights: Counter[K] = Counter()
    for total, weight in ways(count).items():
        weights[judge(total)] += weight
    return {outcome: Fraction(weight, 6**count) for outcome, weight in weights.items()}


def chance(count: int, succeeds: Callable[[int], bool]) -> Fraction:
    return chances(count, succeeds).get(True, Fraction(0))


def percent(odds: Fraction) -> str:
    """Word a chance as a percentage. Only the impossible is 0%, and only the certain 100%."""
    rounded = round(100 * odds)
    if rounded == 0 and odds > 0:
        return "<1%"
    return ">99%" if rounded == 100 and odds < 1 else f"{rounded}%"
