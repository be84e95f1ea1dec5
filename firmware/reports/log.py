"""The roll log as JSON or CSV. Both are made a piece at a time, so that a long log takes no more memory."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import fields

from firmware.store.archive import Archive, LoggedRoll
from rules.core.words import spaced

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_json(archive: Archive) -> Iterator[str]:
    yield '{"rolls": ['
    yield from _objects(archive.rolls())
    yield '],\n"adjustments": ['
    yield from _objects(archive.adjustments())
    yield "]}\n"


def as_csv(archive: Archive) -> Iterator[str]:
    yield "\ufeff"  # without it, Excel takes UTF-8 for the local code page
    yield _line(field.name for field in fields(LoggedRoll))
    for roll in archive.rolls():
        yield _line(map(_cell, vars(roll).values()))


def _objects(items: Iterable[object]) -> Iterator[str]:
    for place, item in enumerate(items):
        yield (",\n" if place else "\n") + json.dumps(vars(item), ensure_ascii=False)


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        return spaced(value)
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(FORMULA_STARTS) else value


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
