import json
import subprocess

import pytest
from PIL import Image

from firmware.cli.main import main
from tools.kill_test import PLAY


@pytest.fixture
def play(tmp_path, capsys):
    def play(script, *flags, encoding="utf-8"):
        (tmp_path / "script.play").write_bytes(script.encode(encoding))
        status = main(["play", str(tmp_path / "script.play"), "--json", *map(str, flags)])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return play


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_line_reports_the_screen_presses_and_prompt(play, encoding):
    status, lines, _ = play("# á\r\n\r\nChoose free\r\nthrow 3 4\r\nexpect 7\r\n", encoding=encoding)
    assert status == 0
    assert [(line["line"], line["presses"]) for line in lines] == [(3, 3), (4, 3), (5, 3)]  # Up twice, and OK
    assert (lines[1]["prompt"]["kind"], lines[1]["prompt"]["dice"]) == ("throw", None)
    assert "[3] [4]" in lines[1]["screen"]


def test_an_exact_entry_beats_one_that_contains_it(play):
    _, lines, _ = play("choose fight\nchoose tables\nchoose Tree AI\nthrow 3")
    assert "Throw Pinecone" in lines[-1]["screen"]


def test_screens_are_saved_as_pictures(play, tmp_path):
    play("look\npress down", "--screens", tmp_path / "screens")
    first, second = [Image.open(path) for path in sorted((tmp_path / "screens").iterdir())]
    assert first.size == (128, 64)
    assert first.tobytes() != second.tobytes()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("expect Ludo", "expected 'Ludo'"),
        ("choose Ludo", "choose 'Questmas'"),
        ("throw 7", "1 to 6"),
        ("throw", "not 0"),
        ("set 3", "does not ask for a number"),
        ("press left", "no button"),
        ("hold up", "hold ok or back"),
        ("dance", "not a script word"),
        ("image nowhere.jpg", "nowhere.jpg"),
    ],
)
def test_a_bad_line_stops_the_script_and_is_named(play, line, said):
    status, lines, err = play(f"look\n{line}\nlook")
    assert (status, len(lines), err.count("\n")) == (1, 1, 1)
    assert "line 2" in err
    assert said in err


def test_standard_input_is_answered_line_by_line():
    with subprocess.Popen(PLAY, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for line, shown in [("choose Free", "Throw any dice"), ("throw 6 6", "12")]:
            print(line, file=process.stdin, flush=True)
            assert shown in json.loads(process.stdout.readline())["screen"]
    assert process.returncode == 0
