"""The files in a data folder: opening them, checking them and setting them aside."""

import fcntl
import os
import shutil
import sqlite3
from itertools import count
from pathlib import Path

from firmware.errors import Refusal
from firmware.store.migrations import current_format, format_of, migrate

DATABASE = "yuletray.sqlite3"
BACKUP = "backup.sqlite3"
_PARTS = (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", BACKUP)


class Damaged(Exception):
    """The database is not as it was written."""


def is_damage(error: Exception) -> bool:
    """False for a disk that is only full, read-only or busy. Errors with no code are undecodable text."""
    if not isinstance(error, sqlite3.Error):
        return isinstance(error, Damaged)
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(where: Path | str, uri: bool = False) -> sqlite3.Connection:
    connection = sqlite3.connect(where, uri=uri, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection


def open_to_write(path: Path) -> sqlite3.Connection:
    connection = connect(path)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def open_to_read(path: Path) -> sqlite3.Connection:
    """Never changes the file, and works on a full or read-only disk and beside a running tray."""
    try:
        return open_read_only(path, "mode=ro")
    except sqlite3.Error as error:
        if is_damage(error):
            raise
    # SQLite could not make its shared index beside the file, so no tray can be writing either.
    has_log = path.with_name(f"{path.name}-wal").exists()
    return open_read_only(path, "mode=ro&vfs=unix-none" if has_log else "immutable=1", private=True)


def open_read_only(path: Path, how: str, private: bool = False) -> sqlite3.Connection:
    connection = connect(f"{path.resolve().as_uri()}?{how}", uri=True)
    try:
        if private:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        if format_of(connection) > current_format():
            raise Refusal(f"{path} is from a newer yuletray; upgrade this one, or use another --data-dir")
    except (sqlite3.Error, Refusal):
        connection.close()
        raise
    return connection


def in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """A copy of the source, or else an empty database, in the current format."""
    connection = connect(":memory:")
    if source:
        source.backup(connection)
    migrate(connection)
    return connection


def latest_line(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT coalesce(max(seq), 0) FROM journal").fetchone()[0])


def check(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged


def set_aside(folder: Path) -> Path:
    """Moves the database and its backup to a new folder beside them."""
    aside = next(path for number in count(1) if not (path := folder / f"damaged-{number}").exists())
    aside.mkdir()
    for part in _PARTS:
        if (folder / part).exists():
            shutil.move(folder / part, aside / part)
    return aside


def lock(folder: Path) -> int:
    """A descriptor that keeps other trays out until it is closed, or the process dies."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise Refusal(
            f"another yuletray is already using {folder}; stop it, or use another --data-dir"
        ) from None
    return descriptor
