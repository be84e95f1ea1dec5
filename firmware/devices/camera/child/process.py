"""The tray's end of the camera's process: it asks, waits only so long, and can walk away."""

import mmap
import os
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Pipe
from typing import Any

import numpy as np

from firmware.devices.camera.base import CameraTrouble, Picture
from firmware.devices.camera.child import troubles

LEAVING_SECONDS = 0.5


class Child:
    """After any CameraTrouble, close it and make another. It ends with the thread that made it."""

    def __init__(self) -> None:
        if sys.platform != "linux":
            raise troubles.no_picamera2("it needs Linux")
        self._memory = os.fdopen(os.memfd_create("yuletray-frame"), "rb")
        self._line, far_end = Pipe()
        with far_end:
            self._process = spawn(far_end.fileno(), self._memory.fileno())

    def call(self, seconds: float, method: str, *arguments: object) -> Any:
        """Calls a method of the `Driver`, and waits at most so many seconds."""
        try:
            self._line.send((method, arguments))
            if not self._line.poll(seconds):
                raise troubles.no_answer(method)
            answer = self._line.recv()
        except (EOFError, OSError):
            self._wait()
            raise troubles.crashed(self._process.poll()) from None
        if isinstance(answer, CameraTrouble):
            raise answer
        return answer

    def shared_picture(self, shape: tuple[int, ...]) -> Picture:
        """The memory into which each capture is copied."""
        return np.ndarray(shape, np.uint8, mmap.mmap(self._memory.fileno(), 0, access=mmap.ACCESS_READ))

    def close(self) -> None:
        """Hangs up, which tells it to close the camera. One stuck in the kernel outlasts even the kill."""
        self._line.close()
        self._memory.close()
        self._wait()
        self._process.kill()
        self._wait()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def _wait(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(LEAVING_SECONDS)


def spawn(*descriptors: int) -> subprocess.Popen[bytes]:
    """A new Python with these descriptors alone: a fork would hold the pins for as long as it hung."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "firmware.devices.camera.child", *map(str, descriptors)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        pass_fds=descriptors,
        start_new_session=True,  # Ctrl-C is for the tray
    )
