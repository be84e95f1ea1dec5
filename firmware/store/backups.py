"""Automatic backups, made beside play. Each is checked, which is how damage in a large file is found."""

import logging
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from firmware.errors import Refusal
from firmware.store import files
from firmware.store.files import BACKUP, DATABASE, Damaged

log = logging.getLogger(__name__)

EVERY = 200  # journal lines, or a twentieth of them all, so that the cost for each line stays flat


def backed_up_to(folder: Path) -> int:
    """The backup's last journal line, or 0 if there is no backup to use."""
    try:
        with closing(files.open_read_only(folder / BACKUP, "mode=ro&immutable=1")) as backup:
            return files.latest_line(backup)
    except (sqlite3.Error, Refusal):
        return 0


class Backups:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._thread: threading.Thread | None = None
        self.reached = backed_up_to(folder)
        self.found_damage = False

    def start_if_due(self, latest: int) -> None:
        if latest - self.reached >= max(EVERY, latest // 20):
            self.start(latest)

    def start(self, latest: int) -> None:
        """Does nothing if the backup is up to date, or one is being made."""
        if latest > self.reached and not (self._thread and self._thread.is_alive()):
            self.reached = latest
            self._thread = threading.Thread(target=self._make, name="backup", daemon=True)
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _make(self) -> None:
        try:
            back_up(self._folder, BACKUP)
        except (Damaged, sqlite3.Error, OSError) as error:
            self.found_damage = files.is_damage(error)
            log.warning("no backup was made: %r", error)


def back_up(folder: Path, name: str) -> None:
    """Copies the database. A file of that name gives way only to a copy that has passed its check."""
    draft = folder / f"{name}.new"
    draft.unlink(missing_ok=True)
    try:
        with closing(files.open_to_read(folder / DATABASE)) as source, closing(files.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            files.check(copy)
        draft.replace(folder / name)
    finally:
        draft.unlink(missing_ok=True)
