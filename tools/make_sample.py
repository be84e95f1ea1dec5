"""Dumps what a script leaves in a data folder, as a sample of the current format for the tests.

python tools/make_sample.py SCRIPT > tests/firmware/store/samples/NAME.sql
"""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path


def dump(script: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        yuletray = Path(sys.executable).with_name("yuletray")
        subprocess.run(
            [yuletray, "play", script, "--data-dir", folder], check=True, stdout=subprocess.DEVNULL
        )
        with closing(sqlite3.connect(Path(folder, "yuletray.sqlite3"))) as database:
            print(f"PRAGMA user_version = {database.execute('PRAGMA user_version').fetchone()[0]};")
            print(*database.iterdump(), sep="\n")


if __name__ == "__main__":
    dump(sys.argv[1])
