"""From recorded pixels and presses on pins, through the real loop, to the bytes on the OLED's bus."""

from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory
from luma.core.interface.serial import i2c

from display.render import render
from firmware.app.events import Button
from firmware.app.loop import Loop
from firmware.app.tray import Tray
from firmware.devices.camera.live import LiveCamera
from firmware.devices.camera.ribbon import RibbonCamera
from firmware.devices.camera.sight import Sight
from firmware.devices.camera.sources import Clip
from firmware.devices.gpio import ButtonPins, Output
from firmware.devices.oled import Oled
from firmware.devices.panel import Panel
from firmware.devices.pictures import load_picture
from firmware.devices.settings import Settings
from firmware.store.store import Store
from rules.catalogue import games
from tests.firmware.devices.fake_picamera2 import Rig
from tests.firmware.devices.fakes import PATIENCE, Chip, Inbox

RECORDED = Path(__file__).parents[1] / "recordings/o1"
SETTINGS = Settings()


class Appliance:
    """Everything is real but the pins, the bus, the camera's library and the clock."""

    def __init__(self, stack, folder, source):
        self.now, self.chip, self.inbox = 0.0, Chip(), Inbox()
        post = self.inbox.put  # what the threads post is passed on to the loop by `until`

        def own(device):
            return stack.enter_context(closing(device))

        self.pins = own(MockFactory())
        sight = Sight(SETTINGS.camera, folder / "calibration.json", post)
        light = own(Output(SETTINGS.light.pin, self.pins))
        self.camera = own(LiveCamera(lambda: (source, sight), post, light.switch, retry=0.01))
        self.oled = own(Oled(Panel(SETTINGS.screen, lambda: i2c(bus=self.chip)), post, retry=0.01))
        self.tray = Tray(games(), own(Store.open(None)), SETTINGS.table, self.camera)
        self.loop = Loop(self.tray, [self.oled], lambda: self.now)
        own(ButtonPins(SETTINGS.buttons, self.pins, self.loop.post))
        self.loop.settle()

    def wait(self, seconds):
        self.now += seconds
        self.loop.settle()

    def press(self, button, seconds=0.1):
        pin = self.pins.pin(getattr(SETTINGS.buttons, button))
        for settled, bounced, lasting in (
            (pin.drive_low, pin.drive_high, seconds),
            (pin.drive_high, pin.drive_low, 0.1),
        ):
            for edge in settled, bounced, settled:
                edge()
                self.wait(0.001)
            self.wait(lasting)

    def choose(self, text):
        target = next(index for index, entry in enumerate(self.tray.screen.entries) if text in entry.text)
        for _ in range((target - self.tray.screen.cursor) % len(self.tray.screen.entries)):
            self.press(Button.DOWN)
        self.press(Button.OK)

    def until(self, condition):
        while not condition(self.tray.screen):
            self.loop.post(self.inbox.next())
            self.loop.settle()

    def on_panel(self):
        """The screen, once the pixels decoded from the bus are known to be its own."""
        assert self.oled.flush(PATIENCE)
        assert self.chip.shows(render(self.tray.screen))
        return self.tray.screen


@pytest.fixture
def rig(monkeypatch):
    return Rig(load_picture(RECORDED / "empty.jpg")).install(monkeypatch)


@pytest.fixture
def build(tmp_path, rig):
    with ExitStack() as stack:
        ribbon = RibbonCamera(SETTINGS.camera, clock=lambda: rig.frames / 30)
        yield lambda source=ribbon: Appliance(stack, tmp_path, source)


def test_a_clip_becomes_a_total_on_the_panel(build):
    box = build(Clip(RECORDED / "clip-3.mp4", sleep=lambda seconds: None))
    box.choose("Free roll")
    box.camera.start()
    box.until(lambda screen: any(face.value for face in screen.faces))
    assert sorted(face.value for face in box.on_panel().faces) == [2, 4]
    assert "6" in box.on_panel().text


def test_a_picture_becomes_a_verdict_on_the_panel(build, rig):
    box = build()
    box.camera.start()
    box.choose("Questmas")
    box.choose("hallenge")
    rig.wait_frames(20)
    rig.scene = load_picture(RECORDED / "001.jpg")
    box.until(lambda screen: screen.total)
    screen = box.on_panel()
    assert ([face.value for face in screen.faces], screen.total) == ([3, 2, 1, 5, 2], 13)
    assert "expertly" in screen.text.lower()


def test_a_replugged_panel_shows_the_game_where_it_was(build):
    box = build()
    box.chip.unplug()
    box.choose("Fight")
    box.until(lambda screen: "wires" in screen.text)
    box.chip.plug_in()
    box.until(lambda screen: "wires" not in screen.text)
    assert "Fight" in box.on_panel().title


def test_an_idle_hour_sleeps_panel_lights_and_camera_and_a_press_only_wakes_them(build, rig):
    box = build()
    light, before = box.pins.pin(SETTINGS.light.pin), box.on_panel()
    box.camera.start()
    rig.wait_frames(20)
    assert light.state
    box.wait(SETTINGS.table.sleep_after)
    rig.wait_until(lambda: not rig.cameras[0].started)
    assert box.oled.flush(PATIENCE)
    assert not (light.state or box.chip.lit)
    box.press(Button.DOWN)
    rig.wait_frames(20)
    assert light.state
    assert box.on_panel() == before


def test_a_stuck_button_is_named_until_it_is_freed(build):
    box = build()
    pin = box.pins.pin(SETTINGS.buttons.back)
    pin.drive_low()
    for seconds in 0, 60:
        box.wait(seconds)
    assert "Stuck button: Back" in box.on_panel().text
    pin.drive_high()
    for seconds in 0, 1:
        box.wait(seconds)
    assert "Stuck" not in box.on_panel().text
