import random

import pytest

from rules.core.fairness import ENOUGH, Fairness
from tests.harness import Rig


def running_counts(chance, weights, throws):
    counts = [0] * 6
    for number, face in enumerate(chance.choices(range(6), weights, k=throws), 1):
        counts[face] += 1
        if number % 20 == 0:
            yield Fairness(list(counts))


@pytest.mark.parametrize(
    ("counts", "p_value"),
    [  # chi-square is 0, 2, 11.07 and 15.09: the last two are the 5% and 1% points of printed tables
        ([10] * 6, 1.0),
        ([110, 90, 100, 100, 100, 100], 0.849),
        ([10235, 9765, 10012, 9988, 10000, 10000], 0.05),
        ([10274, 9726, 10020, 9980, 10000, 10000], 0.01),
    ],
)
def test_the_p_value(counts, p_value):
    assert Fairness(counts).p_value == pytest.approx(p_value, abs=0.0005)


def test_someone_who_keeps_looking_sees_small_p_values_but_is_not_told_that_fair_dice_are_biased():
    chance = random.Random(1)
    nights = [list(running_counts(chance, [1] * 6, 2000)) for _ in range(200)]
    assert sum(any(look.p_value < 0.05 for look in night) for night in nights) > 40
    assert sum(any(look.biased for look in night) for night in nights) <= 2


def test_the_throws_asked_for_expose_a_bias_of_five_points_four_times_in_five():
    chance, six = random.Random(2), 1 / 6 + 0.05
    nights = [list(running_counts(chance, [(1 - six) / 5] * 5 + [six], ENOUGH)) for _ in range(300)]
    assert sum(night[-1].biased for night in nights) >= 240


def test_verdicts():
    assert Fairness([1, 0, 0, 0, 0, 3]).verdict == "Too few throws to tell"
    assert f"{ENOUGH - 4} more throws" in Fairness([1, 0, 0, 0, 0, 3]).advice
    assert Fairness([40] * 6).verdict == "They look fair so far"
    assert Fairness([1, 0, 1, 0, 0, 12]).verdict == "Biased: too many 6s"
    assert Fairness([400] * 6).verdict == "They look fair"


def test_the_guided_test_of_one_die_takes_no_presses():
    rig = Rig().play("choose Test a die")
    assert rig.presses_for("throw 2" + "; throw 6" * 9 + "; expect Biased") == 0
    assert [count for _, count in rig.screen.bars] == [0, 1, 0, 0, 0, 9]


def test_only_a_small_p_value_comes_with_the_warning_that_it_proves_nothing():
    def warned(counts):
        return any("no proof" in line for line in Fairness(counts).explanation)

    assert warned([8, 8, 8, 8, 8, 20])  # chi-square is 12, and 11.07 is the 5% point
    assert not warned([10] * 6)
