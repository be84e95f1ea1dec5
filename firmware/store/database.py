"""One SQLite connection that keeps working whatever the disk does."""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from firmware.errors import Refusal
from firmware.store import files
from firmware.store.backups import Backups, back_up
from firmware.store.files import DATABASE, Damaged
from firmware.store.migrations import current_format, format_of, migrate

T = TypeVar("T")
log = logging.getLogger(__name__)

SMALL = 4_000_000  # bytes: up to this size, a check and a backup at every start and stop take no time
RETRY_EVERY = 20  # writes, between attempts to get back on a disk that refused one


class Database:
    def __init__(self, folder: Path | None) -> None:
        """With no folder nothing is kept."""
        self.folder = folder
        self.unsaved = False  # play goes on in memory because the disk refuses
        self.set_aside: Path | None = None  # where a damaged database was moved
        self._lock: int | None = None
        self._writes = 0
        self._backups: Backups | None = None
        self._connection = files.in_memory()
        if folder is not None:
            try:
                self._open(folder)
            except Refusal:
                self._unlock()
                raise

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise Damaged if files.is_damage(error) else error from error

    def value(self, query: str, *values: object) -> Any:
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Does the work in one transaction, which is on the disk when this returns unless `unsaved`."""
        if self._backups and self._backups.found_damage:
            raise Damaged
        try:
            result = _transaction(self._connection, work)
        except sqlite3.DatabaseError as error:
            if files.is_damage(error):
                raise Damaged from error
            if not isinstance(error, sqlite3.OperationalError):
                raise
            self._leave_disk(error)
            result = _transaction(self._connection, work)
        self._writes += 1
        if self.unsaved:
            if self._writes % RETRY_EVERY == 0:
                self._return_to_disk()
        elif self._backups:
            self._backups.start_if_due(files.latest_line(self._connection))
        return result

    def reader(self) -> sqlite3.Connection:
        """A connection of the caller's own, which any thread may use."""
        if self.folder is None or self.unsaved:
            return files.in_memory(self._connection)
        return files.open_to_read(self.folder / DATABASE)

    def start_afresh(self) -> None:
        """Sets the damaged files aside. If they cannot be moved they are left alone, and nothing is saved."""
        self._connection.close()
        self._connection = files.in_memory()
        if self.folder is None:
            return
        if self._backups:
            self._backups.wait()
        self._backups = None
        try:
            self.set_aside = files.set_aside(self.folder)
        except OSError:
            self.set_aside, self.unsaved = self.folder, True
            self._unlock()
        else:
            self._backups = Backups(self.folder)
            self._return_to_disk()
        log.warning("the saved games were damaged; they are kept in %s", self.set_aside)

    def restore(self, backup: Path) -> None:
        with closing(files.open_to_read(backup)) as source:
            self._connection.close()
            self._connection = files.in_memory(source)
        self._return_to_disk()

    def close(self) -> None:
        if self.unsaved:
            self._return_to_disk()
        if self.folder and self._backups and not self.unsaved and _is_small(self.folder):
            self._backups.wait()
            with suppress(sqlite3.Error):
                self._backups.start(files.latest_line(self._connection))
            self._backups.wait()
        self._connection.close()
        self._unlock()

    def _open(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = files.lock(folder)
            self._backups = Backups(folder)
            if _holds_games(folder, has_backup=self._backups.reached > 0):
                self._connection = files.open_to_write(folder / DATABASE)
                if (found := format_of(self._connection)) < current_format():
                    back_up(folder, f"format-{found}.sqlite3")
                    migrate(self._connection)
                _transaction(
                    self._connection, lambda db: db.execute("DELETE FROM memory WHERE 0")
                )  # writable?
                if _is_small(folder):  # a tray is more often unplugged than stopped
                    self._backups.start(files.latest_line(self._connection))
            else:
                self._return_to_disk()
        except (FileExistsError, NotADirectoryError):
            raise Refusal(f"{folder} is not a folder; give --data-dir a folder") from None
        except (Damaged, sqlite3.Error, OSError) as error:
            if files.is_damage(error):
                self.start_afresh()
            else:
                self._leave_disk(error)

    def _leave_disk(self, cause: Exception) -> None:
        log.warning("not saving to %s: %s", self.folder, cause)
        self.unsaved = True
        self._connection.close()
        self._connection = files.in_memory()
        if self.folder and os.path.exists(self.folder / DATABASE):  # noqa: PTH110 (Path.exists can raise)
            try:
                with closing(files.open_to_read(self.folder / DATABASE)) as source:
                    self._connection = files.in_memory(source)
            except sqlite3.Error:
                self._unlock()  # what could not be read must never be written over

    def _return_to_disk(self) -> None:
        """Copies the database in memory to the folder, in one transaction, and carries on there."""
        if self.folder is None or self._lock is None:
            return
        disk = None
        try:
            disk = files.open_to_write(self.folder / DATABASE)
            self._connection.backup(disk)
        except sqlite3.Error:
            self.unsaved = True
            if disk:
                disk.close()
        else:
            self._connection.close()
            self._connection, self.unsaved = disk, False

    def _unlock(self) -> None:
        """Without the lock, nothing is written to the folder."""
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def _holds_games(folder: Path, has_backup: bool) -> bool:
    """Looks without touching, and raises Damaged rather than let anything be written over."""
    if not (folder / DATABASE).exists():
        if has_backup:
            raise Damaged
        return False
    with closing(files.open_to_read(folder / DATABASE)) as found:
        tables = {row[0] for row in found.execute("SELECT name FROM sqlite_master")}
        if not tables and not has_backup:
            return False
        if format_of(found) < 1 or not tables >= {
            "saves",
            "journal",
            "rolls",
            "memory",
        }:
            raise Damaged
        if _is_small(folder):
            files.check(found)
    return True


def _is_small(folder: Path) -> bool:
    return (folder / DATABASE).exists() and (folder / DATABASE).stat().st_size < SMALL


def _transaction(connection: sqlite3.Connection, work: Callable[[sqlite3.Connection], T]) -> T:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        return work(connection)
