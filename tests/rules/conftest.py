import pytest

from rules import catalogue


@pytest.fixture
def judge():
    """The facts that a quick roll gives for some dice."""

    def judge(game, action, dice, **inputs):
        (roll,) = [roll for roll in catalogue.game(game).quick_rolls if roll.id == action]
        assert len(dice) in roll.count(inputs)
        return roll.judge(inputs, tuple(dice)).facts

    return judge
