from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.core.dice import d3, d12, d66, dice_for, one_of
from rules.core.odds import chances, percent

FACES = range(1, 7)


def test_d66_takes_the_first_die_as_tens():
    assert (d66((6, 1)), d66((1, 6))) == (61, 16)


def test_d3_is_half_a_die_rounded_up():
    assert [d3(die) for die in FACES] == [1, 1, 2, 2, 3, 3]


def test_d12_adds_six_when_the_first_die_is_high():
    assert [d12(dice) for dice in [(1, 1), (3, 6), (4, 1), (6, 6)]] == [1, 6, 7, 12]


def test_d8_gives_four_throws_to_each_row_in_order_and_rethrows_the_last_four():
    rows = [one_of(8, dice) for dice in product(FACES, repeat=2)]
    assert rows == [row for row in range(1, 9) for _ in range(4)] + [None] * 4


@pytest.mark.parametrize(
    ("choices", "dice"), [(2, 1), (4, 1), (5, 1), (6, 1), (7, 2), (36, 2), (37, 3), (60, 3)]
)
def test_one_of_n_is_exactly_fair_on_the_fewest_dice(choices, dice):
    assert dice_for(choices) == dice
    picks = Counter(one_of(choices, throw) for throw in product(FACES, repeat=dice))
    assert picks.pop(None, 0) < choices
    assert set(picks) == set(range(1, choices + 1))
    assert len(set(picks.values())) == 1


@pytest.mark.parametrize("count", [1, 2, 5])
def test_chances_match_a_plain_enumeration(count):
    totals = Counter(map(sum, product(FACES, repeat=count)))
    assert chances(count, int) == {total: Fraction(ways, 6**count) for total, ways in totals.items()}


def test_only_the_certain_and_the_impossible_are_round():
    odds = [Fraction(0), Fraction(1, 1000), Fraction(5, 18), Fraction(999, 1000), Fraction(1)]
    assert list(map(percent, odds)) == ["0%", "<1%", "28%", ">99%", "100%"]
