import pytest

from rules import catalogue
from rules.core import ask
from rules.core.prompts import End, Name, Option, Throw


@pytest.mark.parametrize(
    ("name", "accepted"),
    [
        ("Þóra", True),
        ("W" * 24, True),
        ("W" * 25, False),
        ("", False),
        ("  ", False),
        ("a\nb", False),
        (3, False),
    ],
)
def test_a_name_is_short_printable_and_not_blank(name, accepted):
    assert Name("name", "Name", ["Ann"]).accepts(name) is accepted


def test_the_end_takes_no_answer():
    assert not End("end", "The end").accepts("ok")


def test_a_throw_is_named_by_its_dice_or_by_the_option_taken():
    throw = Throw("throw", "Throw", range(2, 3), options=[Option("skip", "Skip it")])
    assert (throw.name_of([3, 4]), throw.name_of("skip")) == ("throw 3 4", "Skip it")


def test_a_yes_or_no_preselects_its_default():
    assert [next(ask.confirm("sure", "Sure?", default)).default for default in (True, False)] == ["yes", "no"]


def test_a_free_roll_takes_one_to_thirty_dice():
    assert catalogue.game("free").quick_rolls[0].count({}) == range(1, 31)


@pytest.mark.parametrize(
    ("game", "roll", "name"),
    [
        ("fight", "attack", "atk"),
        ("fight", "attack", "def"),
        ("lads", "task", "bonus"),
        ("lads", "damage", "rating"),
    ],
)
def test_a_number_that_penalties_can_take_below_nought_may_be_negative(game, roll, name):
    (found,) = [each for each in catalogue.game(game).quick_rolls if each.id == roll]
    (number,) = [each for each in found.inputs if each.name == name]
    assert number.low <= -4 and number.low <= number.default <= number.high
