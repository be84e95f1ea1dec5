"""Parses GAME ACTION NAME=VALUE..., as `resolve` and `odds` take them."""

import argparse
import re
from collections.abc import Sequence
from typing import Any

from firmware.errors import Refusal
from rules import catalogue
from rules.core.rolls import ChoiceInput, NumberInput, QuickRoll
from rules.core.words import listed


def add_action(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", nargs="?")
    parser.add_argument("action", metavar="ACTION", nargs="?")
    parser.add_argument("inputs", metavar="NAME=VALUE", nargs="*")
    parser.set_defaults(usage_error=parser.error)


def find_roll(args: argparse.Namespace) -> QuickRoll:
    if args.action is None:
        args.usage_error("give a GAME and an ACTION, as 'yuletray resolve --list' shows them")
    if args.game.lower() not in catalogue.game_ids():
        raise Refusal(f"there is no game {args.game!r}; use {listed(catalogue.game_ids(), 'or')}")
    rolls = {roll.id: roll for roll in catalogue.game(args.game.lower()).quick_rolls}
    if args.action.lower() not in rolls:
        raise Refusal(
            f"{args.game} has no action {args.action!r}; use {listed(rolls, 'or') or 'another game'}"
        )
    return rolls[args.action.lower()]


def parse_inputs(wanted: Sequence[NumberInput | ChoiceInput], words: Sequence[str]) -> dict[str, Any]:
    by_name = {each.name: each for each in wanted}
    given: dict[str, Any] = {}
    for word in words:
        name, equals, value = word.lower().partition("=")
        if not equals or name not in by_name:
            takes = listed(map(usage, wanted)) or "none"
            raise Refusal(f"{word!r} is not an input of this action, which takes {takes}")
        if name in given:
            raise Refusal(f"{name} is given twice; give it once")
        given[name] = _parse(by_name[name], value.strip())
    if missing := [each for each in wanted if each.name not in given]:
        raise Refusal(f"an input is missing; add {listed(map(usage, missing))}")
    return given


def usage(wanted: NumberInput | ChoiceInput) -> str:
    if isinstance(wanted, ChoiceInput):
        return f"{wanted.name}={'|'.join(wanted.options)}"
    return f"{wanted.name}=N"


def whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else None


def parse_dice(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    for word in words:
        if whole_number(word) not in range(1, 7):
            raise Refusal(f"{word!r} is not a face of a die; give values from 1 to 6")
    return tuple(map(int, words))


def _parse(wanted: NumberInput | ChoiceInput, value: str) -> int | str:
    if isinstance(wanted, ChoiceInput):
        if value not in wanted.options:
            raise Refusal(f"{wanted.name}={value!r} is unknown; use {listed(wanted.options, 'or')}")
        return value
    number = whole_number(value)
    if number is None or not wanted.low <= number <= wanted.high:
        raise Refusal(
            f"{wanted.name}={value!r} will not do; give a whole number from {wanted.low} to {wanted.high}"
        )
    return number
