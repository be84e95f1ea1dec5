"""What is measured once for each tray, and its file."""

import base64
import json
import math
import statistics
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from vision import landmarks
from vision.arrays import Grey
from vision.quality import advice, exposure_factor, sharpness
from vision.reading import Mount, VisionError
from vision.search import Searcher
from vision.seat import Box, Side

__all__ = ["Calibration", "advice", "calibrate", "exposure_factor", "sharpness", "with_left_side"]

FORMAT = 1
AGAIN = "make a new one with 'yuletray calibrate'"


@dataclass(frozen=True)
class Calibration:
    """Lengths are shares of the picture, so that it holds at any resolution."""

    mount: Mount
    aspect: float  # width over height
    die: float  # a die's edge over the picture's width
    floor: Box
    left: Side | None = None  # the side of the picture on the player's left, if that was shown
    exposure_us: int | None = None
    gain: float | None = None
    lens_position: float | None = None
    landmarks: bytes = field(default=landmarks.NONE, repr=False)

    def fits(self, grey: Grey) -> bool:
        return math.isclose(grey.shape[1] / grey.shape[0], self.aspect, rel_tol=0.03)

    def to_json(self) -> str:
        fields = {"format": FORMAT, **asdict(self), "landmarks": base64.b64encode(self.landmarks).decode()}
        return (
            "{\n" + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()) + "\n}\n"
        )

    @classmethod
    def from_json(cls, text: str) -> "Calibration":
        fields = parse(text.removeprefix("\ufeff"))
        values = {}
        for key, (convert, allowed) in FIELDS.items():
            try:
                values[key] = convert(fields.get(key))
            except (TypeError, ValueError, OverflowError):
                where = (
                    f"line {line_of(key, text)}: '{key}' must be" if key in fields else f"'{key}' is missing:"
                )
                raise VisionError(f"{where} {allowed}; correct it, or {AGAIN}") from None
        return cls(**values)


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
    if fields["format"] != FORMAT:
        where = f"line {line_of('format', text)}"
        raise VisionError(f"{where}: this yuletray reads only format {FORMAT}; update yuletray, or {AGAIN}")
    for key in fields.keys() - {"format", *FIELDS}:
        raise VisionError(f"line {line_of(key, text)}: unknown key {key!r}; the keys are {', '.join(FIELDS)}")
    return fields


def line_of(key: str, text: str) -> int:
    return text.lower().partition(f'"{key}"')[0].count("\n") + 1


def number(low: float, high: float, kind: type = float) -> Callable[[Any], Any]:
    def convert(value: Any) -> Any:
        if isinstance(value, bool) or not low <= value <= high:
            raise ValueError
        return kind(value)

    return convert


def optional(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else convert(value)


def box(value: Any) -> Box:
    left, top, right, bottom = map(number(0, 1), value)
    if left >= right or top >= bottom:
        raise ValueError
    return left, top, right, bottom


def picture(value: Any) -> bytes:
    pixels = base64.b64decode(value, validate=True)
    if len(pixels) != len(landmarks.NONE):
        raise ValueError
    return pixels


FIELDS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "mount": (lambda word: Mount(str(word).lower()), "under or over"),
    "aspect": (number(0.1, 10), "a number from 0.1 to 10"),
    "die": (number(0.01, 1), "a number from 0.01 to 1"),
    "floor": (box, "left, top, right and bottom, each from 0 to 1"),
    "left": (optional(lambda word: Side(str(word).lower())), "left, right, top, bottom or null"),
    "exposure_us": (optional(number(0, 1e8, int)), "microseconds or null"),
    "gain": (optional(number(0, 1000)), "a number from 0 to 1000, or null"),
    "lens_position": (optional(number(0, 1000)), "a number from 0 to 1000, or null"),
    "landmarks": (picture, "as 'yuletray calibrate' wrote it"),
}


def calibrate(empty: Grey, sample: Grey, mount: Mount) -> Calibration:
    height, width = sample.shape
    if not math.isclose(empty.shape[1] / empty.shape[0], width / height, rel_tol=0.03):
        raise VisionError("the two pictures have different shapes; take both with the tray's own camera")
    searcher = Searcher(mount, thorough=True)
    faces = [face for face in searcher.search(sample).faces if face.sure]
    # One shape in the room that passes for a die is no reason to refuse.
    if sum(face.sure for face in searcher.search(empty).faces) > len(faces) / 2:
        raise VisionError("there are dice in the empty picture; take them out, or swap the two pictures")
    if not faces:
        remedy = "; ".join(advice(empty, sample)) or "throw about five, well apart"
        raise VisionError(f"no dice can be read in the sample; {remedy}")
    xs, ys = [face.x / width for face in faces], [face.y / height for face in faces]
    return Calibration(
        mount,
        aspect=round(width / height, 4),
        die=round(min(1, statistics.median(face.size for face in faces) / width), 4),
        floor=landmarks.find_floor(empty, (min(xs), min(ys), max(xs), max(ys))),
        landmarks=landmarks.thumbnail(empty, sample),
    )


def with_left_side(calibration: Calibration, frame: Grey) -> Calibration:
    """The frame shows one die, against the middle of the wall on the player's left."""
    height, width = frame.shape
    faces = Searcher(calibration.mount).search(frame, calibration.die * width).faces
    if len(faces) != 1:
        raise VisionError(f"{len(faces)} dice are in the tray; put just one against the wall on your left")
    left, top, right, bottom = calibration.floor
    x, y = (faces[0].x / width - left) / (right - left), (faces[0].y / height - top) / (bottom - top)
    gaps = {Side.LEFT: x, Side.RIGHT: 1 - x, Side.TOP: y, Side.BOTTOM: 1 - y}
    nearest, second = sorted(gaps, key=lambda side: gaps[side])[:2]
    if gaps[nearest] > 0.3 or gaps[second] - gaps[nearest] < 0.08:
        raise VisionError("the die is not by one wall; put it against the middle of the wall on your left")
    return replace(calibration, left=nearest)
