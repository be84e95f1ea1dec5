"""Follows the journal for results that come to stand as accepted, and those that no longer do."""

import sqlite3
from dataclasses import dataclass

from firmware.store.database import Database
from firmware.store.steps import DiceSource, ShownResult, result_from

_LINE = """
SELECT seq, game, head, parent, previous, settles, journal.outcome, result, adjusting, roll, source,
       journal.corrected, snapshot IS NOT NULL AS ends_action
FROM journal CROSS JOIN saves ON saves.id = journal.save LEFT JOIN rolls ON rolls.id = roll
WHERE seq >= ? ORDER BY seq LIMIT 1"""


@dataclass(frozen=True)
class Accepted:
    step: int  # the step that accepted it
    stands: bool
    game: str
    result: ShownResult
    sources: frozenset[DiceSource]  # of its dice
    corrected: bool


class Verdicts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def after(self, seq: int) -> tuple[list[Accepted], int]:
        """Returns what the next line changed, and that line's number; or nothing and `seq`, at the end."""
        for line in self._database.rows(_LINE, seq + 1):
            moved = self._moved_by(line) if line["previous"] else []
            return [each for step, stands in moved for each in self._accepted_by(step, stands)], line["seq"]
        return [], seq

    def _moved_by(self, line: sqlite3.Row) -> list[tuple[sqlite3.Row, bool]]:
        """Returns the steps that a line took back, then those that it made stand."""
        follows_in_one_move = (line["parent"] or 0) > line["previous"]
        old = (
            self._line(line["parent"]) if follows_in_one_move else self._head_at(self._line(line["previous"]))
        )
        new = self._head_at(line)
        gone, come = [], []
        while old["seq"] != new["seq"]:  # a parent's number is always below its child's
            if old["seq"] > new["seq"]:
                gone.append((old, False))
                old = self._line(old["parent"])
            else:
                come.append((new, True))
                new = self._line(new["parent"])
        return gone + come[::-1]

    def _accepted_by(self, step: sqlite3.Row, stands: bool) -> list[Accepted]:
        """Returns the result that a step accepted, and the game's ending if it led to that."""
        found = []
        if step["settles"] and (result := result_from(self._line(step["parent"]))):
            throws = self._throws_before(step)
            sources = frozenset(DiceSource(throw["source"]) for throw in throws)
            corrected = any(throw["corrected"] for throw in throws)
            found.append(Accepted(step["seq"], stands, step["game"], result, sources, corrected))
        if (ending := result_from(step)) and ending.ends_game:
            found.append(Accepted(step["seq"], stands, step["game"], ending, frozenset(), False))
        return found

    def _throws_before(self, accepting: sqlite3.Row) -> list[sqlite3.Row]:
        throws, step = [], self._line(accepting["parent"])
        while not (step["settles"] or step["ends_action"]):
            if step["roll"]:
                throws.append(step)
            step = self._line(step["parent"])
        return throws

    def _head_at(self, line: sqlite3.Row) -> sqlite3.Row:
        return self._line(line["head"]) if line["head"] else line

    def _line(self, seq: int) -> sqlite3.Row:
        return self._database.rows(_LINE, seq)[0]
