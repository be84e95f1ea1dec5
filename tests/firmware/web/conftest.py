from contextlib import ExitStack, closing

import pytest

from firmware.devices.virtual_dice import VirtualDice
from tests.firmware.web.served import Served


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Served(**options)))


@pytest.fixture
def dice():
    with closing(VirtualDice(lambda event: None, seed=1)) as dice:
        yield dice
