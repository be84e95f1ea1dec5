"""The manual's toy game, as one new package and nothing else."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_new_package_is_a_new_game_that_is_saved_and_undone(tmp_path):
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    (source,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    package = shutil.copytree(ROOT / "rules", tmp_path / "rules") / "sleigh"
    package.mkdir()
    (package / "__init__.py").write_text(source)

    def play(script):
        program = "from firmware.cli.main import main; raise SystemExit(main())"
        command = [sys.executable, "-c", program, "play", "-", "--data-dir", "data"]
        return subprocess.run(
            command, input=script, cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout

    assert "12 MILES" in play("choose Sleigh\nthrow 6 6\nthrow 1 1\nhold back")
    assert "HOME" in play("throw 4 4\npress ok")
