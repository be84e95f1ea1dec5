from contextlib import ExitStack, closing

import pytest

from firmware.devices.virtual_dice import VirtualDice
from tests.firmware.web.served import CHROMIUM, Served, chromium


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Served(**options)))


@pytest.fixture
def dice():
    with closing(VirtualDice(lambda event: None, seed=1)) as dice:
        yield dice


@pytest.fixture(scope="package")
def device():
    if not CHROMIUM:
        pytest.skip("the browser tests need chromium: apt install chromium")
    with chromium() as browser:
        yield browser.new_context(reduced_motion="reduce", has_touch=True)


@pytest.fixture
def visit(device):
    """Opens pages on one device. No script may fail, break the policy, or reach beyond the tray."""
    trouble = []

    def visit(tray, path="/", width=1280, height=900, script=""):
        page = device.new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda line: "Content Security" in line.text and trouble.append(line.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or trouble.append(request.url))
        page.set_viewport_size({"width": width, "height": height})
        page.add_init_script(script)
        page.goto(tray.url + path)
        return page

    yield visit
    for page in device.pages:
        page.close()
    device.clear_cookies()
    assert not trouble
