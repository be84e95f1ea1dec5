"""Runs `yuletray run` on fake pins and a fake OLED, and sends it SIGTERM once all is lit."""

import os
import signal
import sys
import threading
import time

import smbus2
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from firmware.cli.main import main
from tests.firmware.devices.fakes import Chip

if __name__ == "__main__":
    chip = Chip()
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    Device.pin_factory = MockFactory()
    light = Device.pin_factory.pin(18)
    smbus2.SMBus = lambda port: chip

    def report():
        print(f"lit={chip.lit} drawn={bool(chip.picture().getbbox())} light={bool(light.state)}", flush=True)

    def terminate():
        while not light.state:
            time.sleep(0.01)
        chip.wait_until(lambda: chip.lit)
        report()
        os.kill(os.getpid(), signal.SIGTERM)

    leave, os._exit = os._exit, lambda status: (report(), leave(status))
    threading.Thread(target=terminate, daemon=True).start()
    os._exit(main(["run", *sys.argv[1:]]))
