"""Judge one roll, typed or in a picture."""

import argparse
import json
from pathlib import Path

from firmware.cli import actions, options
from firmware.errors import Refusal
from rules import catalogue
from rules.core.rolls import ChoiceInput, NumberInput
from rules.core.words import dice_count, spaced
from vision.reading import Die, Problem, Reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions.add_action(parser)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--dice", metavar="3,4", help="the values, left to right")
    source.add_argument("--image", type=Path, metavar="FILE", help="a picture of the dice")
    source.add_argument("--list", action="store_true", help="show every action and its inputs")
    options.add_mount(parser)
    options.add_calibration(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.list:
        return _list(args.json)
    roll = actions.find_roll(args)
    inputs = actions.parse_inputs(roll.inputs, args.inputs)
    count = roll.count(inputs)
    reading = _read(args, count) if args.image else _typed(args, count)
    dice = tuple(die.value for die in reading.dice)
    facts: dict[str, object]
    if reading.sure:
        verdict = roll.judge(inputs, dice)
        facts = {"sure": True, "dice": dice, **verdict.facts}
        total = "" if verdict.total is None else f" -> {verdict.total}"
        text = "\n".join([f"{spaced(dice)}{total}: {verdict.headline}", *verdict.note])
    else:
        facts = {"sure": False, "problem": reading.problem, "dice": dice}
        seen = spaced(dice) or "no dice"
        text = f"Not sure ({reading.problem}): saw {seen}. Throw {dice_count(count)} again, or use --dice."
    print(json.dumps(facts) if args.json else text)
    return 0


def _typed(args: argparse.Namespace, count: range) -> Reading:
    dice = actions.parse_dice(args.dice)
    if len(dice) not in count:
        raise Refusal(
            f"{args.game} {args.action} takes {dice_count(count)}, not {len(dice)}; give that many in --dice"
        )
    return Reading(tuple(map(Die, dice)))


def _read(args: argparse.Namespace, count: range) -> Reading:
    # Imported here so that typed dice never wait for OpenCV.
    from firmware.cli.read import make_reader
    from firmware.devices.pictures import load_picture

    reading = make_reader(args.mount, args.calibration).read(load_picture(args.image))
    return (
        Reading(reading.dice, Problem.COUNT) if reading.sure and len(reading.dice) not in count else reading
    )


def _list(as_json: bool) -> int:
    rolls = [(game.id, roll) for game in catalogue.games() for roll in game.quick_rolls]
    if as_json:
        rows = [
            {"game": game, "action": roll.id, "inputs": {each.name: _allowed(each) for each in roll.inputs}}
            for game, roll in rolls
        ]
        print(json.dumps({"actions": rows}))
    else:
        for game, roll in rolls:
            print(game, roll.id, *map(actions.usage, roll.inputs))
    return 0


def _allowed(wanted: NumberInput | ChoiceInput) -> object:
    if isinstance(wanted, ChoiceInput):
        return list(wanted.options)
    return {"low": wanted.low, "high": wanted.high}
