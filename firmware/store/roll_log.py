"""Keeps the table of rolls in line with the journal, as steps are taken and taken back."""

import sqlite3
from collections.abc import Iterable

from firmware.store.account import account_of
from firmware.store.steps import Step, Toss

# Undone and re-rolled dice count too: leaving out the rolls that people disliked would bias the test.
FACE_COUNTS = "SELECT {} FROM rolls WHERE source = 'read' AND id > ?".format(
    ", ".join(f"coalesce(sum(length(dice) - length(replace(dice, '{face}', ''))), 0)" for face in range(1, 7))
)


def digits(dice: Iterable[int]) -> str:
    return "".join(map(str, dice))


def add(db: sqlite3.Connection, save: int, action: str, toss: Toss) -> int | None:
    """Logs a new roll. It counts as undone until `update` finds its step."""
    first_read = digits(toss.dice if toss.first_read is None else toss.first_read)
    return db.execute(
        "INSERT INTO rolls (save, action, source, first_read, dice, undone) VALUES (?, ?, ?, ?, ?, 1)",
        (save, action, toss.source, first_read, digits(toss.dice)),
    ).lastrowid


def update(db: sqlite3.Connection, steps: Iterable[Step]) -> None:
    """Writes what became of the rolls among these steps, which stand and begin with an action."""
    db.executemany(
        "UPDATE rolls SET undone = 0, dice = ?, corrected = ?, outcome = ?, rerolled = ?, accepted_by = ?"
        " WHERE id = ?",
        [
            (
                digits(step.answer),
                step.corrected,
                logged.outcome,
                logged.rerolled,
                logged.accepted_by,
                step.roll,
            )
            for logged in account_of(steps)
            if (step := logged.step).roll
        ],
    )


def mark_undone(db: sqlite3.Connection, roll: int) -> None:
    db.execute("UPDATE rolls SET undone = 1, accepted_by = NULL WHERE id = ?", (roll,))
