"""The `memory` table: the few things that the tray remembers apart from games, as JSON by key."""

import json
import sqlite3
from typing import Any

DEVICES = "web devices"  # the hashes of the paired devices' tokens
DAMAGE = "damage"  # the folder of the damaged files, until the players have said what to do
DISCORD = "discord"  # how far results have been posted
ROLL_IDS_SKIPPED = "roll ids skipped"


def recall(db: sqlite3.Connection, key: str) -> Any:
    row = db.execute("SELECT value FROM memory WHERE key = ?", (key,)).fetchone()
    return json.loads(row[0]) if row else None


def remember(db: sqlite3.Connection, key: str, value: object) -> None:
    db.execute("REPLACE INTO memory VALUES (?, ?)", (key, json.dumps(value)))
