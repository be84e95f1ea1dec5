"""All that the tray keeps: saved games, and a few things that it remembers."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firmware.store import files, roll_log
from firmware.store.archive import Archive
from firmware.store.backups import backed_up_to
from firmware.store.database import Database
from firmware.store.feed import Feed
from firmware.store.files import Damaged
from firmware.store.journal import Journal, add_line
from firmware.store.steps import Kind, Save, Snapshot, Step, columns_of


@dataclass(frozen=True)
class Damage:
    folder: str  # where the damaged files are, inside the data folder
    has_backup: bool


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.feed = Feed(database)
        self._before_tonight = 0
        with suppress(Damaged):  # the first real read reports it
            self._before_tonight = database.value("SELECT coalesce(max(id), 0) FROM rolls")
        if database.set_aside:
            self._note_damage()

    @classmethod
    def open(cls, folder: Path | None) -> "Store":
        """With no folder nothing is kept."""
        return cls(Database(folder))

    def close(self) -> None:
        self._database.close()

    @property
    def unsaved(self) -> bool:
        return self._database.unsaved

    @property
    def latest(self) -> int:
        """The journal's latest number, which is never used twice."""
        return int(self._database.value("SELECT coalesce(max(seq), 0) FROM journal"))

    def new_save(self, game: str, quick: str, summary: str, snapshot: Snapshot) -> Save:
        def work(db: sqlite3.Connection) -> Save:
            insert = "INSERT INTO saves (game, quick, summary) VALUES (?, ?, ?)"
            save = db.execute(insert, (game, quick, summary)).lastrowid or 0
            add_line(db, save, **columns_of(Step(Kind.START, "Start", snapshot=snapshot)))
            return Save(save, game, quick, summary)

        return self._database.write(work)

    def saves(self, game: str, quick: str = "", limit: int = -1) -> list[Save]:
        """The last played first."""
        return self._saves("game = ? AND quick = ? ORDER BY latest DESC LIMIT ?", game, quick, limit)

    def save(self, save: int | None) -> Save | None:
        return next(iter(self._saves("id = ?", save)), None)

    def journal(self, save: Save) -> Journal:
        return Journal(self._database, save.id)

    def archive(self) -> Archive:
        """The log as it is now, to be read on any thread and then closed."""
        return Archive(self._database.reader())

    def face_counts(self, tonight: bool) -> list[int]:
        """A Pi has no clock, so tonight is since the tray was switched on."""
        return list(self._database.rows(roll_log.FACE_COUNTS, self._before_tonight if tonight else 0)[0])

    def recall(self, key: str) -> Any:
        return json.loads(self._database.value("SELECT value FROM memory WHERE key = ?", key) or "null")

    def remember(self, key: str, value: object) -> None:
        if self.recall(key) != value:
            self._database.write(
                lambda db: db.execute("REPLACE INTO memory VALUES (?, ?)", (key, json.dumps(value)))
            )

    @property
    def damage(self) -> Damage | None:
        """Stands, across restarts too, until `settle_damage`."""
        name, folder = self.recall("damage"), self._database.folder
        if name is None or folder is None:
            return None
        return Damage(name, backed_up_to(folder / name) > 0)

    def set_damaged_aside(self) -> None:
        self._database.start_afresh()
        self._note_damage()

    def settle_damage(self, restore: bool) -> None:
        if restore and (damage := self.damage) and self._database.folder:
            self._database.restore(self._database.folder / damage.folder / files.BACKUP)
        self.remember("damage", None)

    def _note_damage(self) -> None:
        aside, folder = self._database.set_aside, self._database.folder
        if aside and folder:
            self.remember("damage", str(aside.relative_to(folder)))

    def _saves(self, condition: str, *values: object) -> list[Save]:
        rows = self._database.rows(f"SELECT id, game, quick, summary FROM saves WHERE {condition}", *values)
        return [Save(*row) for row in rows]
