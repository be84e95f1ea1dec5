"""The demo's camera: draws a throw as the camera would see it, and reads that picture for real."""

import logging
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

from firmware.app.events import Fault, Landed, Post
from vision.reading import Mount

if TYPE_CHECKING:
    from vision.reader import Reader
    from vision.synthetic.virtual_tray import VirtualTray

log = logging.getLogger(__name__)

HANDFUL = 3, 5  # when any number of dice will do


class VirtualDice:
    def __init__(self, post: Post, seed: int | None = None) -> None:
        self._post = post
        self._random = random.Random(seed)
        self._worker = ThreadPoolExecutor(1, "virtual dice")
        self._in_the_air = threading.Lock()

    def warm_up(self) -> None:
        """Loads OpenCV in the background, so that the first throw is as quick as the rest."""
        self._worker.submit(lambda: self._tools)

    def throw(self, count: int | None) -> None:
        """Ignored until the last throw has landed, since that may change how many dice are wanted."""
        if self._in_the_air.acquire(blocking=False):
            self._worker.submit(self._land, count or self._random.randint(*HANDFUL))

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    @cached_property
    def _tools(self) -> tuple["VirtualTray", "Reader"]:
        from vision.reader import Reader
        from vision.synthetic.virtual_tray import VirtualTray

        return VirtualTray(self._random.getrandbits(32)), Reader(Mount.UNDER)

    def _land(self, count: int) -> None:
        event: Landed | Fault
        try:
            tray, reader = self._tools
            picture = tray.throw([self._random.randint(1, 6) for _ in range(count)])
            event = Landed(reader.read(picture), virtual=True)
        except Exception:
            log.exception("A virtual throw failed")
            event = Fault("camera", "Throw failed: type the dice")
        self._in_the_air.release()
        self._post(event)
