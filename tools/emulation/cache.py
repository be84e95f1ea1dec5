"""Where slow builds are kept, and when they are made again."""

import fcntl
import hashlib
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]


def folder() -> Path:
    return Path(os.environ.get("YULETRAY_EMULATION_CACHE", CHECKOUT / "build/emulation")).absolute()


def cached(name: str, recipe: object, build: Callable[[Path], None]) -> Path:
    """Returns the folder that `build` filled, and calls it only if the recipe has changed since."""
    made, stamp = folder() / name, folder() / f"{name}.recipe"
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()
    folder().mkdir(parents=True, exist_ok=True)
    with (folder() / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # several checkouts may share one cache
        if not (made.is_dir() and stamp.exists() and stamp.read_text() == digest):
            print(f"Building {made}", file=sys.stderr)
            stamp.unlink(missing_ok=True)
            shutil.rmtree(made, ignore_errors=True)
            made.mkdir()
            build(made)
            stamp.write_text(digest)
    return made


def contents(*places: Path) -> list[tuple[str, bytes]]:
    """The names and bytes of these files, and of those in these folders, as part of a recipe."""
    files = sorted(path for place in places for path in [place, *place.rglob("*")] if path.is_file())
    return [
        (str(path.relative_to(CHECKOUT)), path.read_bytes())
        for path in files
        if "__pycache__" not in path.parts
    ]
