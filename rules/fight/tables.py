"""The ten tables of The Fight Before Xmas, by the names that `resolve` knows them by."""

from typing import Any

from rules.core.tables import Table
from rules.fight.book.conditions import CONDITION
from rules.fight.book.events import MIRACLE, WAVE
from rules.fight.book.loot import FALLEN_LOOT, PRESENT_LOOT, TREE_LOOT
from rules.fight.book.treasures import BOSS_LOOT, RARE
from rules.fight.book.trees import AI, TRAIT

_ALL: list[Table[Any]] = [
    TRAIT,
    AI,
    PRESENT_LOOT,
    TREE_LOOT,
    FALLEN_LOOT,
    WAVE,
    MIRACLE,
    RARE,
    BOSS_LOOT,
    CONDITION,
]
TABLES = {table.id: table for table in _ALL}
