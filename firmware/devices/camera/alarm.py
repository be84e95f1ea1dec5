"""Notices a call into a camera that does not come back."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Ring = Callable[[], None]


class Alarm:
    """It looks now and then from one thread, which is far cheaper than a timer for every frame."""

    def __init__(self, every: float) -> None:
        self._every = every
        self._due: list[tuple[float, Ring]] = []  # the innermost last

    @contextmanager
    def on_duty(self) -> Iterator[None]:
        over = threading.Event()
        threading.Thread(target=self._run, args=[over], name="camera alarm", daemon=True).start()
        try:
            yield
        finally:
            over.set()

    @contextmanager
    def within(self, seconds: float, ring: Ring) -> Iterator[None]:
        self._due.append((time.monotonic() + seconds, ring))
        try:
            yield
        finally:
            self._due.pop()

    def _run(self, over: threading.Event) -> None:
        looked = time.monotonic()
        while not over.wait(self._every):
            before, looked = looked, time.monotonic()
            for due, ring in reversed(self._due.copy()):
                if before < due <= looked:
                    ring()
