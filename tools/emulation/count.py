"""Runs a Python script on the guest, where CPU time in nanoseconds is a count of instructions."""

import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from tools.emulation.card import PACKAGES, bare_card, copy_from_checkout
from tools.emulation.guest import Guest, workplace
from tools.emulation.roots import byte_compile


def count(script: Path, arguments: Sequence[str] = (), files: Sequence[Path] = ()) -> str:
    """The script runs in a copy of this checkout, beside `files`. Returns what it printed."""
    card = bare_card()
    with workplace() as work:
        copy = work / "job/checkout"
        copy_from_checkout([*PACKAGES, "examples", "tests", "tools"], copy)
        for path in files:
            (shutil.copytree if path.is_dir() else shutil.copy)(path, copy / path.name)
        shutil.copy(script, work / "job/script.py")
        byte_compile(*(copy / name for name in PACKAGES))
        command = shlex.join(["python3", "/opt/job/script.py", *arguments])
        with Guest(card, work) as guest:
            return guest.run(f"cd /opt/job/checkout && PYTHONPATH=$PWD:/opt/libraries {command}")
