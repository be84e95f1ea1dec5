"""Every call into picamera2. This runs in the camera's process."""

import math
import mmap
import os
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import numpy as np

from firmware.devices.camera.base import CameraTrouble, Picture
from firmware.devices.camera.child import troubles
from firmware.devices.camera.child.tone import plain_tone

# Left to itself, libcamera picks a cropped sensor mode for a small picture. These see the whole floor.
FULL_VIEW_MODES = {"imx219": (1640, 1232), "imx708": (2304, 1296), "ov5647": (1296, 972)}
BUFFERS = 4
MEASURED = "ExposureTime", "AnalogueGain", "LensPosition"  # controls that each frame's metadata repeats


@dataclass(frozen=True)
class Opened:
    shape: tuple[int, int, int]
    limits: dict[str, tuple[float, float]]  # of each measured control that this camera has


class Driver:
    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._camera: Any = None
        self._mapped: Any = None
        self._shared: Picture = np.empty(0)

    def open(self, size: tuple[int, int]) -> Opened:
        libcamera, picamera2 = _libraries()
        with plain_tone(picamera2.Picamera2):
            found = picamera2.Picamera2.global_camera_info()  # this starts libcamera
        if all("/usb" in camera["Id"] for camera in found):
            raise troubles.only_a_webcam() if found else troubles.no_camera()
        self._mapped = picamera2.MappedArray
        self._camera = camera = picamera2.Picamera2()  # webcams come last
        model = camera.camera_properties["Model"].split("_")[0]
        configuration = camera.create_video_configuration(
            main={"format": "RGB888", "size": size},  # blue first, as OpenCV has it
            sensor={"output_size": FULL_VIEW_MODES.get(model) or camera.sensor_resolution, "bit_depth": 10},
            colour_space=libcamera.ColorSpace.Sycc(),  # grey from 0 to 255, not 16 to 235
            buffer_count=BUFFERS,
        )
        camera.configure(configuration)
        width, height = camera.camera_configuration()["main"]["size"]
        shape = height, width, 3
        os.ftruncate(self._memory, math.prod(shape))
        self._shared = np.ndarray(shape, np.uint8, mmap.mmap(self._memory, 0))
        offered = camera.camera_controls  # their limits follow the sensor's mode
        return Opened(shape, {name: offered[name][:2] for name in MEASURED if name in offered})

    def set_controls(self, controls: dict[str, object]) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def start(self, controls: dict[str, object]) -> None:
        self.set_controls(controls)
        self._camera.start()

    def capture(self, seconds: float) -> dict[str, float]:
        """Copies a frame into the shared memory, and returns its metadata."""
        request = self._camera.capture_request(wait=seconds)
        try:
            height, width, _ = self._shared.shape
            with self._mapped(request, "main", write=False) as mapped:
                self._shared[:] = mapped.array[:height, :width]
            metadata = request.get_metadata()
        finally:
            request.release()
        return {name: metadata[name] for name in ("SensorTimestamp", *MEASURED) if name in metadata}

    def stop(self) -> None:
        self._camera.stop()

    def close(self) -> None:
        if self._camera is not None:
            self._camera.cancel_all_and_flush()  # a capture that timed out would block the stop
            self._camera.close()


def serve(line: Connection, memory: int) -> None:
    """Answers calls until the tray hangs up."""
    driver = Driver(memory)
    with suppress(EOFError, ConnectionError):
        while True:
            method, arguments = line.recv()
            line.send(_answer(driver, method, arguments))
    with suppress(Exception):  # the end of the process frees whatever this does not
        driver.close()


def _answer(driver: Driver, method: str, arguments: tuple[object, ...]) -> object:
    try:
        return getattr(driver, method)(*arguments)
    except CameraTrouble as trouble:
        return trouble
    except Exception as error:
        return troubles.explain(error)


def _libraries() -> tuple[Any, Any]:
    try:
        import libcamera
        import picamera2
    except (ImportError, ValueError) as error:  # ValueError: pip's NumPy hides the system's
        raise troubles.no_picamera2(str(error)) from None
    check_age(picamera2)
    return libcamera, picamera2


def check_age(picamera2: Any) -> None:
    """Refuses a picamera2 from before 0.3.20, whose captures cannot time out. It has no version to ask."""
    if not hasattr(picamera2.Picamera2, "cancel_all_and_flush"):
        raise troubles.too_old()
