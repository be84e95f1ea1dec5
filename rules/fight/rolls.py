"""The Fight's quick rolls."""

from rules.core.checks import Check, Modifier
from rules.core.rolls import Inputs, NumberInput, check_roll, table_roll
from rules.fight.tables import TABLES


def _attack(given: Inputs) -> Check:
    return Check([Modifier(given["atk"], "ATK")], given["def"], "DEF")


_ATTACK = [NumberInput("atk", "Attacker's ATK", -10, 20, 3), NumberInput("def", "Target's DEF", -10, 30, 3)]

QUICK_ROLLS = (
    check_roll("attack", "Attack", 1, _ATTACK, _attack, ("HIT", "MISS")),
    table_roll(TABLES, lambda entry: [entry.name, entry.blurb]),
)
