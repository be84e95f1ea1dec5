"""The journal as events for other programs. An event's id comes from its line, so it never changes."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from firmware.store.database import Database
from firmware.store.steps import Kind, result_from

Happening = dict[str, Any]

IDS_A_LINE = 10
LINES_A_BATCH = 25
LONGEST_MOVE = 64  # lines that were written, and are undone, as one

_LINES = """
SELECT seq, journal.save, game, kind, label, head, parent, previous, answer, roll, settles, journal.outcome,
       result, adjusting, corrects, tale, action, source
FROM journal CROSS JOIN saves ON saves.id = journal.save LEFT JOIN rolls ON rolls.id = roll
WHERE {} ORDER BY seq LIMIT ?"""


class Feed:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def latest(self) -> int:
        """The id to start from for new events: none so far is higher, and every later one will be."""
        return _last_id(self._database.value("SELECT coalesce(max(seq), 0) FROM journal"))

    def after(self, seen: int) -> tuple[list[Happening], int]:
        """The next few events, and the id to ask with next; that is `seen` once there is no more."""
        lines = self._lines("seq >= ?", (seen + 1) // IDS_A_LINE, limit=LINES_A_BATCH)
        events = [event for line in lines for event in self._events(line) if event["id"] > seen]
        return events, _last_id(lines[-1]["seq"]) if lines else seen

    def _events(self, line: sqlite3.Row) -> Iterator[Happening]:
        def event(place: int, kind: str, **facts: object) -> Happening:
            number = line["seq"] * IDS_A_LINE + place
            return {"id": number, "type": kind, "game": line["game"], "save": line["save"], **facts}

        if line["kind"] in (Kind.UNDO, Kind.REDO):
            last_step = line["head"] if line["kind"] == Kind.REDO else self._head_at(line["previous"])
            ids = self._ids_of(self._move(self._line(last_step)))
            yield event(0, line["kind"], what=line["label"], events=ids)
        if line["roll"] and (kind := self._kind_of_throw(line)):
            dice = json.loads(line["answer"])
            yield event(0, kind, roll=line["roll"], action=line["action"], dice=dice, source=line["source"])
        if line["settles"]:
            yield event(1, "accept", tale=line["tale"])
        if result := result_from(line):
            facts = {
                "title": result.title,
                "faces": result.dice,
                "total": result.total,
                "note": result.note,
            }
            kind = "end" if result.ends_game else "result"
            yield event(2, kind, roll=line["roll"], outcome=result.outcome, **facts)
        if line["adjusting"] and line["kind"] == Kind.ANSWER:
            corrects = self._line(line["corrects"])["label"] if line["corrects"] else None
            yield event(3, "adjust", change=line["label"], corrects=corrects)
        if dropped := self._dropped_by(line):
            yield event(4, "undo", what=dropped[-1]["label"], events=self._ids_of(dropped))

    def _dropped_by(self, line: sqlite3.Row) -> list[sqlite3.Row]:
        """The steps that newer rules could not replay, if this is the answer given in their place."""
        if line["parent"] is None or line["parent"] > line["previous"]:  # not the first step of a move
            return []
        if line["roll"] and self._kind_of_throw(line) == "correction":
            return []
        dropped, seq = [], self._head_at(line["previous"])
        while seq > line["parent"]:
            dropped.append(self._line(seq))
            seq = dropped[-1]["parent"]
        return dropped[::-1]

    def _ids_of(self, steps: list[sqlite3.Row]) -> list[int]:
        return [event["id"] for step in steps for event in self._events(step)]

    def _head_at(self, seq: int) -> int:
        """The game's last step, as that line left it."""
        return int(self._line(seq)["head"] or seq)

    def _kind_of_throw(self, line: sqlite3.Row) -> str | None:
        """The type of event for a throw: roll, correction, or None for a batch that a correction rewrote."""
        first = self._move(line)[0]
        thrown_before = "SELECT 1 FROM journal WHERE seq > ? AND seq < ? AND roll = ? LIMIT 1"
        if not self._database.value(thrown_before, first["parent"], first["seq"], first["roll"]):
            return "roll"
        return "correction" if first["seq"] == line["seq"] else None

    def _move(self, last: sqlite3.Row) -> list[sqlite3.Row]:
        """The steps that were written together, as far as this one."""
        span = last["seq"] - LONGEST_MOVE, last["seq"]
        return self._lines("seq BETWEEN ? AND ? AND previous = ?", *span, last["previous"])

    def _line(self, seq: int) -> sqlite3.Row:
        return self._lines("seq = ?", seq)[0]

    def _lines(self, condition: str, *values: int, limit: int = -1) -> list[sqlite3.Row]:
        return self._database.rows(_LINES.format(condition), *values, limit)


def _last_id(seq: int) -> int:
    return (seq + 1) * IDS_A_LINE - 1
