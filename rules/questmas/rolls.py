"""Questmas's quick rolls."""

from rules.core.dice import Dice
from rules.core.rolls import QuickRoll, Verdict, table_roll
from rules.questmas.tables import BIDS, TABLES, tier_of


def judge_challenge(dice: Dice) -> Verdict:
    total = sum(dice)
    tier = tier_of(total)
    facts: dict[str, int | str] = {"total": total, "result": tier.name, "fallout": tier.fallout}
    return Verdict(tier.name.upper(), tier.name, facts, total, [tier.cost])


QUICK_ROLLS = (
    QuickRoll("challenge", "Challenge", (), lambda _: BIDS, lambda _, dice: judge_challenge(dice)),
    table_roll(TABLES, lambda entry: [entry]),
)
