"""Tables to roll on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from rules.core.dice import Dice, d12, d66, dice_for, one_of

T = TypeVar("T")


@dataclass(frozen=True)
class TableDie:
    count: int
    read: Callable[[Dice], int | None]  # None: throw again


D6 = TableDie(1, sum)
D12 = TableDie(2, d12)
D66 = TableDie(2, d66)


@dataclass(frozen=True)
class Table(Generic[T]):
    id: str
    title: str
    die: TableDie
    rows: Mapping[int, T]  # each entry under the highest roll that gives it, in rising order

    @property
    def entries(self) -> list[T]:
        return list(self.rows.values())

    def at(self, roll: int) -> T:
        """Return the entry for a roll. One that a bonus takes past the end gets the last row."""
        return next((entry for highest, entry in self.rows.items() if roll <= highest), self.entries[-1])


def numbered(id: str, title: str, *entries: T) -> Table[T]:
    """Make a table whose entries are equally likely. Its die follows from how many there are."""
    count = len(entries)
    die = D12 if count == 12 else TableDie(dice_for(count), partial(one_of, count))
    return Table(id, title, die, dict(enumerate(entries, 1)))
