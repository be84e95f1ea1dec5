"""Dice plus modifiers against a number, with its working shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.core.odds import chance


@dataclass(frozen=True)
class Modifier:
    amount: int
    source: str = ""

    def __str__(self) -> str:
        return f"{self.amount:+d} {self.source}".strip()


@dataclass(frozen=True)
class Check:
    modifiers: Sequence[Modifier]
    target: int
    target_name: str = ""

    def total(self, rolled: int) -> int:
        return rolled + sum(modifier.amount for modifier in self.modifiers)

    def succeeds(self, rolled: int) -> bool:
        return self.total(rolled) >= self.target

    def chance(self, dice: int) -> Fraction:
        return chance(dice, self.succeeds)

    def working(self, rolled: int) -> str:
        """Write out the sum, such as "7 +3 Skulk -2 Rotund = 8 vs 9"."""
        added = " ".join(str(modifier) for modifier in self.modifiers if modifier.amount)
        total = f"{rolled} {added} = {self.total(rolled)}" if added else str(rolled)
        return f"{total} vs " + f"{self.target_name} {self.target}".strip()
