"""Keeps the table of rolls in line with the journal, as steps are taken and taken back."""

import sqlite3
from collections.abc import Iterable

from firmware.store.steps import Step, Toss

# Undone and re-rolled dice count too: leaving out the rolls that people disliked would bias the test.
FACE_COUNTS = "SELECT {} FROM rolls WHERE source = 'read' AND id > ?".format(
    ", ".join(f"coalesce(sum(length(dice) - length(replace(dice, '{face}', ''))), 0)" for face in range(1, 7))
)
_OPEN = "save = ? AND accepted_by IS NULL AND NOT undone"


def digits(dice: Iterable[int]) -> str:
    return "".join(map(str, dice))


def add(db: sqlite3.Connection, save: int, action: str, toss: Toss) -> int | None:
    """The roll counts as undone until its step is taken."""
    first_read = digits(toss.dice if toss.first_read is None else toss.first_read)
    return db.execute(
        "INSERT INTO rolls (save, action, source, first_read, dice, undone) VALUES (?, ?, ?, ?, ?, 1)",
        (save, action, toss.source, first_read, digits(toss.dice)),
    ).lastrowid


def take(db: sqlite3.Connection, save: int, step: Step) -> None:
    if step.settles:
        db.execute(f"UPDATE rolls SET accepted_by = ? WHERE {_OPEN}", (step.seq, save))
    if step.roll:
        db.execute(
            "UPDATE rolls SET undone = 0, dice = ?, corrected = ? WHERE id = ?",
            (digits(step.answer), step.corrected, step.roll),
        )
    note_outcome(db, save, step)


def take_back(db: sqlite3.Connection, save: int, step: Step) -> None:
    if step.roll:
        db.execute("UPDATE rolls SET undone = 1 WHERE id = ?", (step.roll,))
    if step.settles:
        db.execute(
            "UPDATE rolls SET accepted_by = NULL WHERE save = ? AND accepted_by = ? AND NOT undone",
            (save, step.seq),
        )


def note_outcome(db: sqlite3.Connection, save: int, step: Step) -> None:
    if step.outcome:
        db.execute(f"UPDATE rolls SET outcome = ? WHERE {_OPEN}", (step.outcome, save))
