"""Kills a playing tray at random moments, and checks that no screen it had shown was lost.

    python tools/kill_test.py [KILLS]

A kill is not a power cut: the operating system still writes out what it was given.
`python -m tools.power_cuts` simulates those.
"""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

PLAY = [
    sys.executable,
    "-c",
    "from firmware.cli.main import main; raise SystemExit(main())",
    "play",
    "-",
    "--json",
]


class Process:
    def __init__(self, folder: Path) -> None:
        command = [*PLAY, "--data-dir", str(folder)]
        self.child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def send(self, line: str) -> None:
        print(line, file=self.child.stdin, flush=True)

    def say(self, line: str) -> dict:
        self.send(line)
        return json.loads(self.child.stdout.readline())

    def kill(self) -> list[dict]:
        """The screens that it had printed and that were not yet read."""
        self.child.kill()
        rest = self.child.stdout.read()
        with suppress(BrokenPipeError):
            self.child.communicate()
        return [json.loads(line) for line in rest.splitlines(keepends=True) if line.endswith("\n")]


def next_line(shown: dict, chance: random.Random) -> str:
    if shown["prompt"]["kind"] == "throw":
        return "throw " + " ".join(str(chance.randint(1, 6)) for _ in range(shown["prompt"]["dice"]))
    return "press ok"


def in_play(tray: Process, shown: dict) -> dict:
    """Starts a new game if this one has ended, since the menus between games hold nothing to save."""
    if shown["prompt"]["kind"] != "end":
        return shown
    tray.say("press ok")
    return tray.say("choose New")


def screen_after(folder: Path, line: str) -> str:
    """What a tray that is left alone shows after this line."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "copy"), ignore=shutil.ignore_patterns("backup*"))
        done = subprocess.run(
            [*PLAY, "--data-dir", copy], input=line, capture_output=True, text=True, check=True
        )
    return json.loads(done.stdout)["screen"]


def kill_repeatedly(folder: Path, kills: int, seed: int = 0) -> int:
    """Returns how many kills fell between a step's being sent and its being shown."""
    chance, tray, in_flight = random.Random(seed), Process(folder), 0
    tray.say("choose Questmas")
    shown = tray.say("choose New")
    for kill in range(kills):
        started, steps = time.perf_counter(), chance.randint(1, 12)
        for _ in range(steps):
            shown = in_play(tray, tray.say(next_line(shown, chance)))
        one_step, line = (time.perf_counter() - started) / steps, next_line(shown, chance)
        with tempfile.TemporaryDirectory() as scratch:
            before = shutil.copytree(
                folder, Path(scratch, "before"), ignore=shutil.ignore_patterns("backup*")
            )
            tray.send(line)
            time.sleep(chance.uniform(0, one_step))
            late = tray.kill()
            allowed = [late[0]["screen"]] if late else [shown["screen"]]
            in_flight += not late
            tray = Process(folder)
            shown = tray.say("look")
            if shown["screen"] not in allowed and (late or shown["screen"] != screen_after(before, line)):
                raise AssertionError(
                    f"kill {kill}: had shown {allowed[0]!r}, came back to {shown['screen']!r}"
                )
        shown = in_play(tray, shown)
    tray.kill()
    with closing(sqlite3.connect(folder / "yuletray.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    return in_flight


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with tempfile.TemporaryDirectory() as place:
        mid_step = kill_repeatedly(Path(place), count)
    print(f"{count} kills, {mid_step} in mid-step: nothing that was shown was lost")
