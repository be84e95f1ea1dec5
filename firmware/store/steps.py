"""What the journal holds."""

import json
import sqlite3
import zlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from firmware.store.files import Damaged


@dataclass(frozen=True)
class Save:
    id: int
    game: str
    quick: str  # the quick roll's id; empty for a whole game
    summary: str


class Source(StrEnum):
    READ = "read"
    TYPED = "typed"
    VIRTUAL = "virtual"


@dataclass(frozen=True)
class Toss:
    """Dice that fell once, and how the tray came to know them."""

    dice: tuple[int, ...]
    source: Source
    first_read: tuple[int, ...] | None = None  # set if the player corrected the reading


class Kind(StrEnum):
    START = "start"
    ANSWER = "answer"
    ADJUST = "adjust"  # an adjustment begins; the answers that make it up follow
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True)
class Snapshot:
    version: int
    state: bytes  # JSON


@dataclass
class Step:
    kind: Kind
    label: str
    key: str = ""
    answer: Any = None
    roll: int | None = None
    corrected: bool = False
    settles: bool = False
    adjusting: bool = False
    outcome: str = ""
    tale: str = ""
    snapshot: Snapshot | None = None
    seq: int = 0
    parent: int | None = None
    # For a new throw, until the journal has given it a roll:
    toss: Toss | None = None
    action: str = ""


def step_from(row: sqlite3.Row) -> Step:
    try:
        return Step(
            Kind(row["kind"]),
            row["label"],
            row["key"],
            json.loads(row["answer"]),
            row["roll"],
            bool(row["corrected"]),
            bool(row["settles"]),
            bool(row["adjusting"]),
            row["outcome"],
            row["tale"],
            Snapshot(row["version"], zlib.decompress(row["snapshot"])) if row["snapshot"] else None,
            row["seq"],
            row["parent"],
        )
    except (ValueError, TypeError, zlib.error) as error:
        raise Damaged from error


def columns_of(step: Step) -> dict[str, object]:
    return {
        "kind": step.kind,
        "label": step.label,
        "key": step.key,
        "answer": json.dumps(step.answer),
        "roll": step.roll,
        "corrected": step.corrected,
        "settles": step.settles,
        "adjusting": step.adjusting,
        "outcome": step.outcome,
        "tale": step.tale,
        "version": step.snapshot and step.snapshot.version,
        "snapshot": step.snapshot and zlib.compress(step.snapshot.state, 1),
    }
