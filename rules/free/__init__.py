"""Free roll: any dice, and their total."""

from rules.core.dice import MOST_DICE, Dice
from rules.core.game import Game
from rules.core.rolls import Inputs, QuickRoll, Verdict


def _judge(_: Inputs, dice: Dice) -> Verdict:
    total = sum(dice)
    return Verdict(str(total), str(total), {"total": total})


ROLL = QuickRoll("roll", "Free roll", (), lambda _: range(1, MOST_DICE + 1), _judge)
GAME = Game("free", "Free roll", "Free roll", 100, [ROLL])
