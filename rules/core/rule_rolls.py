"""Judges dice by a rule in notation, and words that rule's odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.core.dice import Dice
from rules.core.notation import Kind, Rule
from rules.core.odds import percent
from rules.core.patterns import face_counts, faces_thrown, longest_run, patterns_in_words
from rules.core.prompts import ACCEPT, Choose, Flow, Option
from rules.core.rolls import Verdict
from rules.core.words import counted

ODDS = Option("odds", "Odds")
RARE = Fraction(1, 200)  # totals at either end that are together rarer than this get no line of their own


def judge_rule(rule: Rule, dice: Dice) -> Verdict:
    total = rule.total(dice)
    facts = {
        "total": total,
        "faces": face_counts(dice),
        "pairs": faces_thrown(2, dice),
        "triples": faces_thrown(3, dice),
        "run": longest_run(dice),
    }
    headline = counted(total, "hit").upper() if rule.kind is Kind.HITS else str(total)
    note = [line for line in (_working(rule, dice), patterns_in_words(dice)) if line]
    return Verdict(headline, str(total), facts, note=note, marked=rule.picked(dice))


def _working(rule: Rule, dice: Dice) -> str:
    total = rule.total(dice)
    return f"{total - rule.modifier} {rule.modifier:+d} = {total}" if rule.modifier else ""


def by_outcome(chances: Mapping[int, Fraction]) -> dict[str, Fraction]:
    return {str(total): chance for total, chance in chances.items()}


def average(chances: Mapping[int, Fraction]) -> str:
    return f"Average {float(sum(total * chance for total, chance in chances.items())):.1f}"


def rank(chances: Mapping[int, Fraction], rolled: int) -> str:
    """Word the chance of a total as high as the one rolled."""
    or_more = sum((chance for total, chance in chances.items() if total >= rolled), Fraction(0))
    return f"{rolled} or more: {percent(or_more)}"


def show_odds(title: str, lines: Sequence[str]) -> Flow[None]:
    yield Choose("odds", f"Odds: {title}", note=lines, options=[Option(ACCEPT, "OK")])


def odds_lines(chances: Mapping[int, Fraction]) -> list[str]:
    """Word the chance of each total, and of that or more."""
    lines, or_more = [], Fraction(1)
    for total, chance in chances.items():
        if or_more >= RARE and 1 - or_more + chance >= RARE:
            lines.append(f"{total}: {percent(chance)}, {total} or more: {percent(or_more)}")
        or_more -= chance
    return lines if len(lines) == len(chances) else [*lines, "Any other: <1%"]
