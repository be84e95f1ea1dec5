"""A quick roll's odds, for judges that look at more than the total."""

from fractions import Fraction

import pytest

from rules.core.dice import exactly
from rules.core.game import Game
from rules.core.odds import NoOdds
from rules.core.rolls import QuickRoll, Verdict
from tests.harness import Rig


def roll_of(count, succeeds, otherwise="failure"):
    def judge(_, dice):
        return Verdict("Done", "success" if succeeds(dice) else otherwise, {})

    return QuickRoll("toy", "Toy", (), lambda _: exactly(count), judge, outcomes=("success", "failure"))


def on_screen(roll):
    return Rig(games=[Game("toy", "Toy", "Toy", 1, [roll])]).play("choose Toy").text


@pytest.mark.parametrize("count", [1, 3, 4, 5, 12])
def test_the_chance_of_a_six(count):
    assert roll_of(count, lambda dice: 6 in dice).chances({}, count)["success"] == 1 - Fraction(5, 6) ** count


def test_a_full_house_is_300_throws_of_7776():
    full_house = roll_of(5, lambda dice: sorted(map(dice.count, set(dice))) == [2, 3])
    assert full_house.chances({}, 5)["success"] == Fraction(300, 7776)


def test_throws_to_be_made_again_are_left_out():
    assert roll_of(5, lambda dice: 6 in dice, "rethrow").chances({}, 5) == {"success": 1, "failure": 0}


def test_a_judge_that_minds_the_order_is_exact_for_a_few_dice_and_refused_for_more():
    def first_is_higher(dice):
        return dice[0] > dice[1]

    assert roll_of(4, first_is_higher).chances({}, 4)["success"] == Fraction(15, 36)
    with pytest.raises(NoOdds, match="order"):
        roll_of(5, first_is_higher).chances({}, 5)


def test_the_screen_has_exact_odds_or_says_that_it_has_none():
    assert "84% to succeed" in on_screen(roll_of(10, lambda dice: 6 in dice))
    too_many = on_screen(roll_of(11, lambda dice: 6 in dice))
    assert "No odds" in too_many and "%" not in too_many
