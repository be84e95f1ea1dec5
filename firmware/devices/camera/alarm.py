"""Notices a call into a camera that does not come back."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Alarm:
    """It looks now and then from one thread, which is far cheaper than a timer for every frame."""

    def __init__(self, ring: Callable[[], None], every: float) -> None:
        self._ring, self._every = ring, every
        self._due = math.inf

    @contextmanager
    def on_duty(self) -> Iterator[None]:
        over = threading.Event()
        threading.Thread(target=self._run, args=[over], name="camera alarm", daemon=True).start()
        try:
            yield
        finally:
            over.set()

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        self._due = time.monotonic() + seconds
        try:
            yield
        finally:
            self._due = math.inf

    def _run(self, over: threading.Event) -> None:
        rung = math.inf
        while not over.wait(self._every):
            due = self._due
            if due != rung and time.monotonic() > due:
                rung = due
                self._ring()
