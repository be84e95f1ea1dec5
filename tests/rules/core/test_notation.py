import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.core.notation import BadRule, parse_rule
from rules.core.patterns import patterns_in_words


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("4d6kh3+2", (1, 5, 3, 5), 15),
        ("5d6>=4", (1, 4, 6, 2, 4), 3),
        (" 3 D6 Kl 1 - 4", (6, 2, 5), -2),
        ("3d6>=6+1", (1, 2, 3), 1),
        ("d6", (4,), 4),
        ("d6+1", (4,), 5),
        ("d3", (4,), 2),
        ("D66", (6, 1), 61),
    ],
)
def test_a_rule_totals_its_dice(judge, text, dice, total):
    assert judge("free", "rule", dice, notation=text)["total"] == total


@pytest.mark.parametrize(
    "text",
    [
        *("", "1d20", "0d6", "31d6", "4d6kh5", "4d6kl0", "4d6kh", "2d6>=7", "2d6>=0", "2d6>4", "2d3", "d3+1"),
        *("1d66", "4d6kh3>=4", "2d6+1+1", "2d6+1kh1", "2d6+1d6", "2d6+10000", "-1d6", "\u0663d6"),
        pytest.param("9" * 5000 + "d6", id="long"),
    ],
)
def test_anything_else_is_refused_in_one_short_line(text):
    with pytest.raises(BadRule, match=r"\A.{20,140}\Z"):
        parse_rule(text)


@pytest.mark.parametrize(
    ("text", "count", "total_of"),
    [
        ("3d6-2", 3, lambda dice: sum(dice) - 2),
        ("5d6kh2+1", 5, lambda dice: sum(sorted(dice)[3:]) + 1),
        ("4d6kl3", 4, lambda dice: sum(dice) - max(dice)),
        ("5d6>=5", 5, lambda dice: dice.count(5) + dice.count(6)),
        ("2d6>=1", 2, lambda dice: 2),
        ("d3", 1, lambda dice: (0, 1, 1, 2, 2, 3, 3)[dice[0]]),
        ("d66", 2, lambda dice: int(f"{dice[0]}{dice[1]}")),
    ],
)
def test_odds_match_a_plain_enumeration(text, count, total_of):
    ways = Counter(map(total_of, product(range(1, 7), repeat=count)))
    assert parse_rule(text).chances() == {total: Fraction(n, 6**count) for total, n in ways.items()}
    assert parse_rule(text).totals == sorted(ways)


def test_thirty_dice_have_exact_odds():
    assert parse_rule("30d6kh1").chances()[6] == 1 - Fraction(5, 6) ** 30
    assert parse_rule("30d6kl29").chances()[174] == Fraction(1, 6**30)
    assert parse_rule("30d6>=4").chances()[1] == Fraction(30, 2**30)


def test_random_text_is_a_rule_that_reads_back_or_is_refused():
    chance, rules = random.Random(1), 0
    pieces = [*"0123456789+- dk\n\0\u00b2", "d6", "d6", "d6", "D6", "kh", "kl", ">=", "d3", "30"]
    for _ in range(20_000):
        try:
            rule = parse_rule("".join(chance.choices(pieces, k=chance.randint(1, 5))))
        except BadRule as error:
            assert "\n" not in str(error)
            continue
        rules += 1
        assert parse_rule(str(rule)) == rule
        assert rule.total(tuple(chance.choices(range(1, 7), k=rule.count))) in rule.totals
    assert rules > 500


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ((1, 3), ""),
        ((2, 5, 5, 2, 5), "Triple 5s, pair of 2s"),
        ((3, 4, 2, 5, 5), "Pair of 5s, run 2-5"),
        ((6, 6, 6, 6, 6), "Five 6s"),
        ((1, 2, 3, 4, 5, 6), "Run 1-6"),
        ((1, 1, 1, 2, 4, 6, 6), "1s:3, 2s:1, 4s:1, 6s:2"),
    ],
)
def test_patterns_are_named(dice, words):
    assert patterns_in_words(dice) == words


def test_a_program_gets_the_patterns_too(judge):
    facts = judge("free", "roll", (2, 3, 3, 4, 4, 4))
    assert facts == {"total": 20, "faces": [0, 1, 2, 3, 0, 0], "pairs": [3], "triples": [4], "run": [2, 3, 4]}
