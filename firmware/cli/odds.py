"""Give the exact chances of a roll. It takes the actions and inputs of 'resolve'."""

import argparse
import json

from firmware.cli import actions, options
from firmware.cli.bars import print_bars
from rules.core.odds import percent
from rules.core.rolls import NumberInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions.add_action(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    roll = actions.find_roll(args)
    wanted = list(roll.inputs)
    if not wanted:  # only a roll with no inputs leaves its number of dice open
        count = roll.count({})
        wanted.append(NumberInput("dice", "Dice", count[0], count[-1], count[0]))
    inputs = actions.parse_inputs(wanted, args.inputs)
    chances = roll.chances(inputs, inputs.pop("dice", None) or roll.count(inputs)[0])
    if args.json:
        print(json.dumps({"chances": {outcome: str(chance) for outcome, chance in chances.items()}}))
    else:
        print_bars(
            [
                (outcome, float(chance), f"{percent(chance):>4}  {chance}")
                for outcome, chance in chances.items()
            ]
        )
    return 0
