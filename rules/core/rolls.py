"""A quick roll: inputs and dice in, a verdict out. The tray, `resolve` and `odds` all use this."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import Any, TypeVar

from rules.core.checks import Check
from rules.core.deferred import Deferred
from rules.core.dice import FACES, Dice, exactly
from rules.core.odds import chances
from rules.core.tables import Table

T = TypeVar("T")
Inputs = Mapping[str, Any]
SUCCESS, FAILURE, RETHROW = "success", "failure", "rethrow"


@dataclass(frozen=True)
class NumberInput:
    name: str
    title: str
    low: int
    high: int
    default: int
    note: str = ""


@dataclass(frozen=True)
class ChoiceInput:
    name: str
    title: str
    options: Mapping[str, str]  # each value, with its text


@dataclass(frozen=True)
class Verdict:
    headline: str
    outcome: str  # what the odds are keyed by
    facts: Mapping[str, int | str | bool]
    total: int | None = None
    note: Sequence[str] = ()


@dataclass(frozen=True)
class QuickRoll:
    id: str
    title: str
    inputs: Sequence[NumberInput | ChoiceInput]
    count: Callable[[Inputs], range]
    judge: Callable[[Inputs, Dice], Verdict]  # past two dice, it may depend on their total alone
    outcomes: Sequence[str] = field(default=(), kw_only=True)  # listed in the odds even when impossible

    def chances(self, inputs: Inputs, count: int) -> dict[str, Fraction]:
        """Return the exact chance of each outcome, leaving out throws that must be thrown again."""
        if count > 2:
            found = chances(count, lambda total: self.judge(inputs, _dice_making(total, count)).outcome)
        else:
            ways = Counter(self.judge(inputs, dice).outcome for dice in product(FACES, repeat=count))
            del ways[RETHROW]
            found = {outcome: Fraction(weight, ways.total()) for outcome, weight in ways.items()}
        return dict.fromkeys(self.outcomes, Fraction(0)) | found


def _dice_making(total: int, count: int) -> Dice:
    each, over = divmod(total, count)
    return (each + 1,) * over + (each,) * (count - over)


def check_roll(
    id: str,
    title: str,
    count: int,
    inputs: Sequence[NumberInput],
    check: Callable[[Inputs], Check],
    headlines: tuple[str, str],
) -> QuickRoll:
    """Make a quick roll against a number. The headlines are for success and for failure."""

    def judge(given: Inputs, dice: Dice) -> Verdict:
        test, rolled = check(given), sum(dice)
        total, success = test.total(rolled), test.succeeds(rolled)
        headline, outcome = (headlines[0], SUCCESS) if success else (headlines[1], FAILURE)
        facts = {"total": total, "target": test.target, "success": success}
        return Verdict(headline, outcome, facts, total, [test.working(rolled)])

    return QuickRoll(id, title, inputs, lambda _: exactly(count), judge, outcomes=(SUCCESS, FAILURE))


def table_roll(tables: Mapping[str, Table[T]], describe: Callable[[T], Sequence[str]]) -> QuickRoll:
    """Make a quick roll on any of a game's tables. `describe` gives an entry's name, then any notes."""

    def judge(given: Inputs, dice: Dice) -> Verdict:
        table = tables[given["name"]]
        roll = table.die.read(dice)
        if roll is None:
            return Verdict("Throw again", RETHROW, {"rethrow": True}, note=["No row has this throw."])
        entry, *notes = describe(table.at(roll))
        return Verdict(entry, entry, {"roll": roll, "entry": entry}, roll, notes)

    titles = Deferred(lambda: {name: table.title for name, table in tables.items()})
    which = ChoiceInput("name", "Which table?", titles)
    return QuickRoll(
        "table", "Tables", [which], lambda given: exactly(tables[given["name"]].die.count), judge
    )
