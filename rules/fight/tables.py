"""The ten tables of The Fight Before Xmas, by the names that `resolve` knows them by."""

from typing import Any

from rules.core.tables import Table
from rules.fight.book.conditions import CONDITION
from rules.fight.book.events import MIRACLE, WAVE
from rules.fight.book.loot import FALLEN_LOOT, PRESENT_LOOT, TREE_LOOT
from rules.fight.book.treasures import BOSS_LOOT, RARE
from rules.fight.book.trees import AI, TRAIT

TABLES: dict[str, Table[Any]] = {
    "trait": TRAIT,
    "ai": AI,
    "present": PRESENT_LOOT,
    "tree-loot": TREE_LOOT,
    "hero-loot": FALLEN_LOOT,
    "wave": WAVE,
    "miracle": MIRACLE,
    "rare": RARE,
    "boss-loot": BOSS_LOOT,
    "condition": CONDITION,
}
