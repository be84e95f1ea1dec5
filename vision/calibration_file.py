"""A calibration as JSON. Format 1 lacks `corners` and `empty`, so its whole picture is read."""

import json
import re
from typing import Any, TypeVar

import msgspec

from vision.reading import VisionError

T = TypeVar("T")

FORMAT = 2
AGAIN = "make a new one with 'yuletray calibrate'"
AS_WRITTEN = "as 'yuletray calibrate' wrote it"
ALLOWED = {
    "mount": "under or over",
    "aspect": "a number from 0.1 to 10",
    "die": "a number from 0.01 to 1",
    "floor": "left, top, right and bottom, each from 0 to 1",
    "corners": "four pairs of numbers from 0 to 1, clockwise from the top left",
    "left": "left, right, top, bottom or null",
    "exposure_us": "microseconds or null",
    "gain": "a number from 0 to 1000, or null",
    "lens_position": "a number from 0 to 1000, or null",
    "landmarks": AS_WRITTEN,
    "empty": AS_WRITTEN,
}


def to_json(calibration: object) -> str:
    """One key a line, so that a mistake can be named by its line."""
    fields = {"format": FORMAT, **msgspec.to_builtins(calibration)}
    return "{\n" + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()) + "\n}\n"


def from_json(text: str, kind: type[T]) -> T:
    fields = parse(text.removeprefix("\ufeff"))
    for key in ("mount", "left"):
        if isinstance(fields.get(key), str):
            fields[key] = fields[key].lower()
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise mistake(re.findall(r"(?:\$\.|field `)(\w+)", str(error))[-1], fields, text) from None


def parse(text: str) -> dict[str, Any]:
    try:
        loaded = json.loads(text)
    except json.JSONDecodeError as error:
        raise VisionError(f"line {error.lineno}: not a calibration ({error.msg}); {AGAIN}") from None
    except (RecursionError, ValueError):
        loaded = None
    fields = {key.lower(): value for key, value in loaded.items()} if isinstance(loaded, dict) else {}
    if "format" not in fields:
        raise VisionError(f"line 1: not a calibration (it has no 'format'); {AGAIN}")
    if fields["format"] not in range(1, FORMAT + 1):
        where = f"line {line_of('format', text)}"
        raise VisionError(f"{where}: this yuletray reads formats up to {FORMAT}; update yuletray, or {AGAIN}")
    for key in fields.keys() - {"format", *ALLOWED}:
        raise VisionError(
            f"line {line_of(key, text)}: unknown key {key!r}; the keys are {', '.join(ALLOWED)}"
        )
    return fields


def mistake(key: str, fields: dict[str, Any], text: str) -> VisionError:
    where = f"line {line_of(key, text)}: '{key}' must be" if key in fields else f"'{key}' is missing:"
    return VisionError(f"{where} {ALLOWED[key]}; correct it, or {AGAIN}")


def line_of(key: str, text: str) -> int:
    return text.lower().partition(f'"{key}"')[0].count("\n") + 1
