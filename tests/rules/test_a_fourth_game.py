"""A game as the first release had them written: one new package in `rules/`, with the old imports."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SLEIGH = """
from dataclasses import dataclass

from rules.core import ask
from rules.core.game import Game, Play
from rules.core.prompts import End, Flow, Result


@dataclass
class Race:
    miles: int = 0


def act(race: Race) -> Flow[None]:
    if race.miles >= 20:
        yield End("home", "Sleigh race", headline="HOME")
    dice = yield from ask.throw("leg", f"{race.miles} miles gone", 2)
    yield Result("leg", "Sleigh race", dice=dice, total=sum(dice), headline=f"{sum(dice)} MILES")
    race.miles += sum(dice)


PLAY = Play(Race, Race, act, describe=lambda race: f"{race.miles} miles")
GAME = Game("sleigh", "Sleigh", "Sleigh race", place=4, quick_rolls=(), whole=lambda: PLAY)
"""


def test_a_new_package_is_a_new_game_that_is_saved_and_undone(tmp_path):
    package = shutil.copytree(ROOT / "rules", tmp_path / "rules") / "sleigh"
    package.mkdir()
    (package / "__init__.py").write_text(SLEIGH)

    def play(script):
        program = "from firmware.cli.main import main; raise SystemExit(main())"
        command = [sys.executable, "-c", program, "play", "-", "--data-dir", "data"]
        return subprocess.run(
            command, input=script, cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout

    assert "12 MILES" in play("choose Sleigh\nthrow 6 6\nthrow 1 1\nhold back")
    assert "HOME" in play("throw 4 4\npress ok")
