"""picamera2 and libcamera as their sources behave, awkward parts included."""

import errno
import os
import sys
import threading
import time
from collections import deque
from contextlib import contextmanager
from types import SimpleNamespace

import cv2
import numpy as np

from tests.firmware.devices.fakes import PATIENCE
from vision.arrays import to_colour, to_grey

COMMON_CONTROLS = {
    "ExposureTime": (75, 1_000_000, 20_000),
    "AnalogueGain": (1.0, 16.0, 1.0),
    "ColourGains": (0.0, 32.0, None),
    "FrameDurationLimits": (17_000, 1_000_000, 33_333),
}
MOTOR_CONTROLS = {"AfMode": (0, 2, 0), "LensPosition": (0.0, 15.0, 1.0)}
FULL_VIEW = {"imx219": (1640, 1232), "imx708": (2304, 1296), "imx708_wide": (2304, 1296)}


class Rig:
    """The world that the fake camera is in. A test changes it while the camera runs."""

    def __init__(self, scene, model="imx708"):
        self.scene = scene  # as it looks when focused and well exposed
        self.script = deque()  # scenes for the coming frames; the last one stays
        self.model = model  # None: no camera
        self.no_camera_error = IndexError  # RuntimeError from 0.3.38
        self.right_light = 20_000  # exposure times gain
        self.right_focus = 5.0
        self.pace = 0.0  # seconds between frames once the script is over, so as not to hog the processor
        self.busy = self.stalled = self.out_of_memory = False
        self.may_stop, self.may_capture = threading.Event(), threading.Event()
        self.may_stop.set()
        self.may_capture.set()
        self.cameras = []
        self.frames = 0
        self.change = threading.Condition()

    def modules(self):
        return {
            "picamera2": SimpleNamespace(
                Picamera2=type("Picamera2", (Picamera2,), {"rig": self}), MappedArray=mapped_array
            ),
            "libcamera": SimpleNamespace(ColorSpace=SimpleNamespace(Sycc=lambda: "sYCC")),
        }

    def install(self, monkeypatch):
        for name, module in self.modules().items():
            monkeypatch.setitem(sys.modules, name, module)
        return self

    def wait_until(self, condition):
        with self.change:
            assert self.change.wait_for(condition, PATIENCE)

    def wait_frames(self, count):
        goal = self.frames + count
        self.wait_until(lambda: self.frames >= goal)

    def note(self, frames=0):
        with self.change:
            self.frames += frames
            self.change.notify_all()


class Request:
    def __init__(self, camera, buffer):
        self.camera, self.buffer = camera, buffer

    def release(self):
        self.buffer[:] = 7  # the sensor fills it again
        self.camera.pool.append(self.buffer)


@contextmanager
def mapped_array(request, stream, write=True):
    assert stream == "main"
    yield SimpleNamespace(array=request.buffer)


class Picamera2:
    rig: Rig

    @classmethod
    def global_camera_info(cls):
        return [{"Model": cls.rig.model, "Num": 0}] if cls.rig.model else []

    def __init__(self):
        self.notifyme_w = os.open(os.devnull, os.O_WRONLY)  # leaked if this fails
        self.is_open = self.started = self.job_queued = False
        if not self.rig.model:
            raise self.rig.no_camera_error("list index out of range")
        if self.rig.busy:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.is_open = True
        self.camera_properties = {"Model": self.rig.model}
        self.camera_controls = COMMON_CONTROLS | (MOTOR_CONTROLS if "708" in self.rig.model else {})
        self.rig.cameras.append(self)

    def create_video_configuration(
        self, main, lores=None, sensor=None, controls=None, buffer_count=6, colour_space="limited"
    ):
        main = {"format": "XBGR8888", "size": (1280, 720)} | main
        options = {"sensor": sensor or {}, "controls": controls or {}, "colour_space": colour_space}
        return {"main": main, "lores": lores, "buffer_count": buffer_count, **options}

    def configure(self, config):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        width, height = (side // 2 * 2 for side in config["main"]["size"])
        if config["lores"] and any(np.greater(config["lores"]["size"], (width, height))):
            raise RuntimeError("lores stream dimensions may not exceed main stream")
        if self.rig.out_of_memory:
            raise OSError(errno.ENOMEM, "Cannot allocate memory")
        stride = -(-width // 128) * 128
        self.config = config | {"main": config["main"] | {"size": (width, height), "stride": stride}}
        shapes = {"YUV420": (height * 3 // 2, stride), "RGB888": (height, width, 3)}
        shape = shapes[config["main"]["format"]]
        self.pool = [np.zeros(shape, np.uint8) for _ in range(config["buffer_count"])]
        self.controls, self.late, self.cached = {}, deque(), (None, None, None)
        self.set_controls(config["controls"])

    def camera_configuration(self):
        return self.config

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        if self.started:
            self.late.append((self.rig.frames + self.config["buffer_count"] + 3, controls))
        else:
            self.controls |= controls

    def start(self):
        self.started = True
        self.rig.note()

    def capture_request(self, wait=None):
        self.rig.may_capture.wait()
        if self.rig.stalled or not self.pool or not self.started:
            assert wait, "this capture would wait for ever"
            self.job_queued = True
            raise TimeoutError
        while self.late and self.late[0][0] <= self.rig.frames:
            self.controls |= self.late.popleft()[1]
        if self.rig.script:
            self.rig.scene = self.rig.script.popleft()
        else:
            time.sleep(self.rig.pace)
        view, buffer = self._view(), self.pool.pop()
        if buffer.ndim == 3:
            buffer[:] = to_colour(view)
        else:
            buffer[:] = 128
            buffer[: view.shape[0], : view.shape[1]] = to_grey(view)
        self.rig.note(frames=1)
        return Request(self, buffer)

    def _view(self):
        rig, grey = self.rig, self.rig.scene
        light = self.controls["ExposureTime"] * self.controls["AnalogueGain"] / rig.right_light
        blur = abs(self.controls.get("LensPosition", rig.right_focus) - rig.right_focus)
        scene, optics, view = self.cached
        if scene is grey and optics == (light, blur):
            return view
        view = grey
        if self.config["sensor"].get("output_size") != FULL_VIEW[rig.model]:
            height, width = view.shape[:2]
            view = view[height // 6 : -height // 6, width // 6 : -width // 6]
        view = cv2.resize(view, self.config["main"]["size"], interpolation=cv2.INTER_AREA)
        if blur:
            view = cv2.GaussianBlur(view, (0, 0), 0.4 + min(blur, 4))
        view = cv2.convertScaleAbs(view, alpha=light ** (1 / 2.2))
        if self.config["colour_space"] != "sYCC":
            view = cv2.convertScaleAbs(view, alpha=219 / 255, beta=16)
        self.cached = grey, (light, blur), view
        return view

    def cancel_all_and_flush(self):
        self.job_queued = False

    def stop(self):
        if self.started:
            if self.job_queued:
                threading.Event().wait()
            self.rig.may_stop.wait()
            self.started = False
            self.rig.note()

    def close(self):
        self.stop()
        self.is_open = False
        os.close(self.notifyme_w)
        self.rig.note()
