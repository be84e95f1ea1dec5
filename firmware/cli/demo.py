"""Try the tray in the terminal: keys are the buttons, and Space throws virtual dice."""

import argparse
import sys
from contextlib import ExitStack, closing
from queue import SimpleQueue

from firmware.app.events import Call, Event
from firmware.app.loop import Loop
from firmware.app.tray import Tray
from firmware.cli import live, options
from firmware.devices.keyboard import KEYS, LEGEND
from firmware.devices.settings import load_settings
from firmware.devices.virtual_dice import VirtualDice
from firmware.store.store import Store
from rules.catalogue import games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_data_dir(parser)
    options.add_config(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args.config)
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        from firmware.cli.tour import tour

        return tour()
    inbox: SimpleQueue[Event] = SimpleQueue()
    with ExitStack() as stack:
        live.stop_on_signals(stack, inbox.put)
        stack.enter_context(live.log_to_stderr(deferred=True))
        store = stack.enter_context(closing(Store.open(args.data_dir)))
        tray = Tray(games(), store, settings.table)
        dice = stack.enter_context(closing(VirtualDice(inbox.put)))
        keys = {**KEYS, " ": Call(lambda: dice.throw(tray.wanted_dice))}
        terminal = live.open_terminal(stack, inbox.put, keys, (" Space: throw the dice", *LEGEND))
        Loop(tray, [terminal, live.Cue(dice.warm_up)], inbox=inbox).run()
    return 0
