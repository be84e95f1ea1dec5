"""Reads a TOML file into nested dataclasses, whose annotations say what is allowed.

Those may be `bool`, `Annotated[int or float, Between(...)]`, `Literal` words, an enum, `str`, `None` (which
is written "auto"), or a union of them.
"""

import difflib
import json
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, is_dataclass
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from firmware.errors import Refusal

T = TypeVar("T")
_QUOTED_OR_BARE = re.compile(r"""("(?:\\.|[^"\\\n])*"|'[^'\n]*')|#.*|[^"'#]+""")


@dataclass(frozen=True)
class Between:
    low: float
    high: float


class BrokenFile(Refusal):
    """A file that is there but cannot be used. `place` is short enough for the tray's screen."""

    def __init__(self, path: Path, line: int, trouble: str) -> None:
        where = f", line {line}" if line else ""
        super().__init__(f"{path}{where}: {trouble}")
        self.place = path.name + where


class Document:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            text = path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise BrokenFile(path, 0, f"{error.strerror}; check the path and its permissions") from None
        if "\0" in text:
            raise BrokenFile(path, 1, "this is not UTF-8 text; save it again as UTF-8")
        text = text.replace("\N{NO-BREAK SPACE}", " ")  # from pasting a web page
        # TOML minds the case of keys and of `true`; people do not.
        self._text = _QUOTED_OR_BARE.sub(lambda found: found[1] or found[0].lower(), text)

    def build(self, kind: type[T], limits: Mapping[str, object]) -> T:
        """`limits` replaces the annotations of the dotted keys that it names."""
        try:
            values = tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            cause, _, position = str(error).partition(" (at ")
            found = re.match(r"line (\d+)", position)
            line = int(found[1]) if found else self._text.rstrip().count("\n") + 1
            remedy = "write each setting once, as key = value under its [section], with words in quotes"
            raise BrokenFile(self._path, line, f"{cause}; {remedy}") from None
        return self._section(kind, values, "", limits)

    def broken(self, key: str, trouble: str) -> BrokenFile:
        return BrokenFile(self._path, self.line_of(key), trouble)

    def line_of(self, key: str) -> int:
        """The line that sets a dotted key, or 0. tomllib keeps no positions."""
        section = ""
        for number, line in enumerate(self._text.lower().split("\n"), 1):
            bare = re.sub(r"""[\s"']""", "", line.partition("#")[0])
            name, _, value = bare.partition("=")
            if name.startswith("["):
                section = name.strip("[]") + "."
                here = section
            else:
                here = f"{section}{name}."
            if here.startswith(f"{key}.") or (value.startswith("{") and key.startswith(here)):
                return number
        return 0

    def _section(self, kind: type[T], values: dict[str, Any], prefix: str, limits: Mapping[str, object]) -> T:
        hints = get_type_hints(kind, include_extras=True)
        fields: dict[str, object] = {}
        for written, value in values.items():
            name = written.lower()
            key = prefix + name
            if name not in hints:
                raise self.broken(key, _unknown(name, prefix, hints))
            hint: Any = limits.get(key, hints[name])
            if isinstance(hint, type) and is_dataclass(hint):
                if not isinstance(value, dict):
                    raise self.broken(key, f"{key} is a section; write [{key}] on a line of its own")
                fields[name] = self._section(hint, value, f"{key}.", limits)
            elif matches := _matches(hint, value):
                fields[name] = matches[0]
            else:
                shown = json.dumps(value, default=str, ensure_ascii=False)
                raise self.broken(key, f"{key} cannot be {shown}; use {_describe(hint)}")
        return kind(**fields)


def _unknown(name: str, prefix: str, known: Collection[str]) -> str:
    guess = "".join(f" (did you mean {near}?)" for near in difflib.get_close_matches(name, known, n=1))
    if prefix:
        return f"[{prefix[:-1]}] has no setting '{name}'{guess}; use {', '.join(known)}"
    return f"'{name}' is not a section{guess}; put settings under {', '.join(f'[{k}]' for k in known)}"


def _words(hint: Any) -> dict[str, object]:
    if hint is NoneType:
        return {"auto": None}
    if get_origin(hint) is Literal:
        return {word: word for word in get_args(hint)}
    return {member.value: member for member in hint} if issubclass(hint, Enum) else {}


def _matches(hint: Any, value: object) -> list[object]:
    """What `value` means under `hint`: empty when it is not allowed."""
    if get_origin(hint) in (Union, UnionType):
        return [match for option in get_args(hint) for match in _matches(option, value)]
    if get_origin(hint) is Annotated:
        number, span = get_args(hint)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return []
        return [number(value)] if span.low <= value <= span.high and number(value) == value else []
    if words := _words(hint):
        word = str(value).strip().lower()
        return [words[word]] if word in words else []
    return [value] if type(value) is hint else []


def _describe(hint: Any) -> str:
    if get_origin(hint) in (Union, UnionType):
        return " or ".join(map(_describe, get_args(hint)))
    if get_origin(hint) is Annotated:
        number, span = get_args(hint)
        return f"a {'whole ' * (number is int)}number from {span.low} to {span.high}"
    if hint is bool:
        return "true or false"
    return " or ".join(f'"{word}"' for word in _words(hint)) or "text in quotes"
