"""Runs `yuletray run` on fakes, with a camera that never stops, and sends it SIGTERM once all is lit."""

import atexit
import os
import signal
import sys
import threading

import numpy as np
import smbus2
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from firmware.cli.main import main
from tests.firmware.devices.fake_picamera2 import Rig
from tests.firmware.devices.fakes import Chip

if __name__ == "__main__":
    chip, rig, leave = Chip(), Rig(np.zeros((48, 64), np.uint8)), os._exit
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    Device.pin_factory = MockFactory()
    light = Device.pin_factory.pin(18)
    smbus2.SMBus = lambda port: chip
    sys.modules.update(rig.modules())
    rig.may_stop.clear()
    atexit.register(rig.may_stop.wait)  # as picamera2's own exit hook would

    def report():
        print(f"lit={chip.lit} drawn={bool(chip.picture().getbbox())} light={bool(light.state)}", flush=True)

    def terminate():
        rig.wait_frames(20)
        chip.wait_until(lambda: chip.lit)
        report()
        os.kill(os.getpid(), signal.SIGTERM)

    os._exit = lambda status: (report(), leave(status))
    threading.Thread(target=terminate, daemon=True).start()
    sys.exit(main(["run", *sys.argv[1:]]))
