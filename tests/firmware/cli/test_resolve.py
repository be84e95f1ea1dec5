import json
import subprocess
import sys

import pytest

from firmware.cli.main import main


def resolve(capsys, words):
    status = main(["resolve", *words.split()])
    return status, *capsys.readouterr()


def test_json_has_the_verdict(capsys):
    status, out, _ = resolve(capsys, "Questmas Challenge --dice 6,6,6,6,6,1 --json")
    facts = {"sure": True, "dice": [6, 6, 6, 6, 6, 1], "total": 31, "result": "poorly", "fallout": 2}
    assert (status, json.loads(out)) == (0, facts)


def test_a_person_gets_the_working(capsys):
    assert resolve(capsys, "fight attack --dice 2 ATK=3 def=6")[1] == "2 -> 5: MISS\n2 +3 ATK = 5 vs DEF 6\n"


@pytest.mark.parametrize(
    "words",
    [
        "lads task bonus=3 target=9 --dice 3 4",
        "lads task --dice 3, 4 bonus=3 target=9",
        "--dice 3 4 lads task bonus=3 target=9",
        "--dice 3,4 lads task bonus=3 target=9",
    ],
)
def test_dice_are_parted_by_commas_or_spaces_anywhere_in_the_command(capsys, words):
    verdict = json.loads(resolve(capsys, f"{words} --json")[1])
    assert (verdict["dice"], verdict["total"]) == ([3, 4], 10)


@pytest.mark.parametrize(("flag", "said"), [("--mount side", "under or over"), ("--symbol logo", "1 or 6")])
def test_a_wrong_choice_names_the_right_ones(capsys, flag, said):
    with pytest.raises(SystemExit, match="2"):
        main(["read", "a.jpg", *flag.split()])
    assert said in capsys.readouterr().err


def test_the_list_shows_actions_and_inputs(capsys):
    assert "lads reward skill=N telling=N deceive=N\n" in resolve(capsys, "--list")[1]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("questmas challenge --dice 7,1,1", "from 1 to 6"),
        ("questmas challenge --dice 1,x,1", "'x'"),
        ("questmas challenge --dice 1,1", "3 to 10 dice, not 2"),
        ("questmas table name=hats --dice 1,1", "use class, looks"),
        ("chess move --dice 1", "questmas"),
        ("lads dance --dice 1", "use task"),
        ("lads task bonus=1 --dice 1,1", "add target=N"),
        ("lads task bonus=1 bonus=2 target=9 --dice 1,1", "twice"),
        ("lads task bonus=1.5 target=9 --dice 1,1", "whole number"),
        ("lads task luck=1 --dice 1,1", "takes bonus=N and target=N"),
        ("free rule notation=1d20 --dice 1", "not a rule"),
        ("free rule notation=4d6kh3 --dice 1,2,3", "4 dice, not 3"),
        ("free roll --image nowhere.jpg", "nowhere.jpg"),
    ],
)
def test_bad_input_gets_one_line(capsys, words, said):
    status, out, err = resolve(capsys, words)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert said in err


@pytest.mark.parametrize("words", ["questmas challenge", "--dice 1,2", "free roll --dice 1 --image a.jpg"])
def test_wrong_usage_exits_2_with_one_line(capsys, words):
    with pytest.raises(SystemExit, match="2"):
        resolve(capsys, words)
    assert capsys.readouterr().err.count("\n") == 1


@pytest.mark.parametrize("words", [["resolve", "free", "roll", "--dice", "1"], ["play", "-"]])
def test_commands_without_a_picture_leave_opencv_alone(words):
    program = f"import sys; from firmware.cli.main import main; main({words}); print('cv2' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], input="look\n", capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith("False\n")


def test_listing_the_games_does_not_load_the_battle_engine():
    program = "import sys, rules.catalogue; rules.catalogue.games(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert "rules.fight.rolls" in loaded and "rules.fight.engine" not in loaded
