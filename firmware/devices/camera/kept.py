"""The tray's calibration on disk."""

import os
import re
from pathlib import Path

from firmware.errors import BrokenFile
from vision.calibration import Calibration
from vision.reading import VisionError


def load_calibration(path: Path) -> Calibration | None:
    """`None` when there is none yet; raises BrokenFile."""
    try:
        return Calibration.from_json(path.read_text(encoding="utf-8-sig", errors="replace"))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BrokenFile(path, 0, f"{error.strerror}; check its permissions") from None
    except VisionError as error:
        found = re.match(r"line (\d+): (.*)", str(error))
        line, trouble = (int(found[1]), found[2]) if found else (0, str(error))
        raise BrokenFile(path, line, trouble) from None


def save_calibration(calibration: Calibration, path: Path) -> None:
    """A power cut leaves the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    with draft.open("w", encoding="utf-8") as file:
        file.write(calibration.to_json())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
