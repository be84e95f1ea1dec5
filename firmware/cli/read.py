"""Read the dice in pictures, a line each."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from PIL import Image

from firmware.cli import options
from firmware.cli.progress import Progress
from firmware.devices.pictures import load_picture
from firmware.errors import Refusal
from vision.annotate import annotate
from vision.calibration import Calibration
from vision.reader import Reader
from vision.reading import Mount, Problem, Reading, VisionError

LONGEST_CALIBRATION = 1_000_000  # bytes; anything longer is some other file
REMEDIES = {
    Problem.COCKED: "a die is cocked; set it flat",
    Problem.OBSTRUCTED: "a hand is in the way",
    Problem.COUNT: "not the number of dice expected",
    Problem.UNCLEAR: "something is unclear",
    Problem.MOVED: "the tray has moved since it was calibrated; calibrate again",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE")
    options.add_mount(parser)
    options.add_calibration(parser)
    parser.add_argument("--expect", type=count, metavar="N", help="any other number of dice is unsure")
    parser.add_argument("--annotate", type=Path, metavar="DIR", help="save pictures of what was read")
    options.add_json(parser)


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of dice; give 0 or more")
    return int(text)


def run(args: argparse.Namespace) -> int:
    reader = make_reader(args.mount, args.calibration)
    if args.annotate:
        args.annotate.mkdir(parents=True, exist_ok=True)
    status, taken = 0, {Path(name).resolve() for name in args.images} if args.annotate else set()
    with Progress() as progress:
        for index, name in enumerate(args.images):
            progress.show(f"picture {index + 1} of {len(args.images)}")
            try:
                grey = load_picture(name)
            except Refusal as refusal:
                status = 1
                progress.clear()
                if args.json:
                    print(json.dumps({"file": name, "sure": False, "error": str(refusal)}), flush=True)
                print("yuletray:", *str(refusal).splitlines(), file=sys.stderr)
                continue
            reading = reader.read(grey, args.expect)
            if args.annotate:
                drawn = Image.fromarray(annotate(grey, reading)[..., ::-1])
                drawn.save(unused(args.annotate, Path(name).stem, taken), quality=90)
            progress.clear()
            line = json.dumps({"file": name, **as_json(reading)}) if args.json else None
            print(line or f"{printable(name)}: {in_words(reading)}", flush=True)
    return status


def make_reader(mount: Mount | None, calibration_path: Path | None) -> Reader:
    return Reader(mount, load_calibration(calibration_path) if calibration_path else None)


def load_calibration(path: Path) -> Calibration:
    try:
        with path.open("rb") as file:
            raw = file.read(LONGEST_CALIBRATION)
        return Calibration.from_json(raw.decode(json.detect_encoding(raw), errors="replace"))
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}; make a calibration with 'yuletray calibrate'") from None
    except VisionError as error:
        raise Refusal(f"{path}: {error}") from None


def unused(folder: Path, stem: str, taken: set[Path]) -> Path:
    """A name that is neither one of the pictures given nor that of an earlier drawing."""
    path, copy = folder.resolve() / f"{stem}.jpg", 1
    while path in taken:
        copy += 1
        path = path.with_name(f"{stem}-{copy}.jpg")
    taken.add(path)
    return path


def printable(name: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return os.fsencode(name).decode(errors="replace").encode(encoding, errors="replace").decode(encoding)


def as_json(reading: Reading, thrown: bool = False) -> dict[str, Any]:
    dice = [
        {
            "value": die.value,
            "x": round(die.x, 1),
            "y": round(die.y, 1),
            "size": round(die.size, 1),
            "sure": die.sure,
        }
        | ({"thrown": die.thrown} if thrown else {})
        for die in reading.dice
    ]
    return {"sure": reading.sure, "problem": reading.problem, "total": reading.total, "dice": dice}


def in_words(reading: Reading) -> str:
    """Doubted dice have a question mark, and those that lay there before are in brackets."""
    faces = [
        (f"{die.value}" if die.thrown else f"({die.value})") + "?" * (not die.sure) for die in reading.dice
    ]
    said = f"{' '.join(faces)} = {reading.total}" if faces else "no dice"
    return f"{said} (unsure: {REMEDIES[reading.problem]})" if reading.problem else said
