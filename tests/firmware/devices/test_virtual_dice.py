from contextlib import closing

from firmware.devices.virtual_dice import VirtualDice
from tests.firmware.devices.fakes import Inbox


def test_the_dice_asked_for_are_drawn_read_and_marked_as_virtual():
    inbox = Inbox()
    with closing(VirtualDice(inbox.put, seed=1)) as dice:
        for wanted, counts in (10, {10}), (None, {3, 4, 5}):
            dice.throw(wanted)
            landed = inbox.next()
            assert landed.virtual
            assert len(landed.reading.dice) in counts
