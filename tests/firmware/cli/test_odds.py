import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from firmware.cli.main import main


def odds(capsys, words):
    assert main(["odds", *words.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["chances"]


@pytest.mark.parametrize(
    ("words", "chances"),
    [
        ("lads task bonus=0 target=9", {"success": "5/18", "failure": "13/18"}),
        ("lads resist skill=2 circumstance=4", {"success": "1/12", "failure": "11/12"}),
        ("lads damage rating=-3 scrabble=4", {"3": "2/3", "4": "1/6", "5": "1/6"}),
        ("fight attack atk=3 def=3", {"success": "1", "failure": "0"}),
        ("fight attack atk=2 def=5", {"success": "2/3", "failure": "1/3"}),
        ("free rule notation=2d6>=4+1", {"1": "1/4", "2": "1/2", "3": "1/4"}),
        ("questmas challenge dice=3", {"perfectly": "5/8", "expertly": "3/8"}),
    ],
)
def test_chances_are_fractions_in_lowest_terms(capsys, words, chances):
    assert odds(capsys, words) == chances


def test_six_dice_match_a_plain_enumeration(capsys):
    tiers = ["perfectly"] * 12 + ["expertly"] * 9 + ["adequately"] * 10 + ["poorly"] * 9
    ways = Counter(tiers[sum(dice)] for dice in product(range(1, 7), repeat=6))
    assert odds(capsys, "questmas challenge dice=6") == {
        tier: str(Fraction(n, 6**6)) for tier, n in ways.items()
    }


def test_rethrows_are_left_out_of_a_table(capsys):
    assert list(odds(capsys, "fight table name=condition").values()) == ["1/8"] * 8


def test_a_person_gets_bars(capsys):
    main(["odds", "fight", "attack", "atk=2", "def=5"])
    assert [line.count("█") for line in capsys.readouterr().out.splitlines()] == [40, 20]


@pytest.mark.parametrize("words", ["questmas challenge", "questmas challenge dice=11"])
def test_the_number_of_dice_must_be_given_and_allowed(capsys, words):
    assert main(["odds", *words.split()]) == 1
    assert "dice=" in capsys.readouterr().err
