"""The Camera port: a thread that watches the tray, and keeps trying when the camera fails."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from firmware.app.events import Call, Fault, Post
from firmware.app.ports import CalibrationStep, StepReport
from firmware.devices.camera.alarm import Alarm
from firmware.devices.camera.base import HUNG, STALLED, CameraTrouble, Picture, Source
from vision.reading import Mount, Reading

if TYPE_CHECKING:
    from firmware.devices.camera.blinker import Blinker
    from firmware.devices.camera.lookout import Lookout

log = logging.getLogger(__name__)

CLOSE_SECONDS = 0.8
# These are for a webcam, which is read on this thread. The ribbon camera's own limits come first.
START_SECONDS = 100.0
STALL_SECONDS = 2.6
HANG_SECONDS = 20.0
ALARM_SECONDS = 0.3  # between its looks at the clock
Then = Callable[[StepReport], None]


class LiveCamera:
    """`load` runs on the camera's thread after `start`, so that the first screen never waits for OpenCV."""

    def __init__(
        self,
        load: Callable[[], tuple[Source, "Lookout"]],
        post: Post,
        light: Callable[[bool], None] = lambda on: None,
        retry: float = 2.0,
        patience: float = 10.0,
        on_hang: Callable[[], None] = lambda: None,
        blink: bool = False,
    ) -> None:
        self._load = load
        self._post = post
        self._light = light
        self._retry = retry
        self._patience = patience
        self._on_hang = on_hang
        self._blink = blink
        self._alarm = Alarm(every=min(patience, ALARM_SECONDS))
        self._has_started = False
        self._change = threading.Condition()
        self._watching = True
        self._pauses = 0
        self._closing = False
        self._mount: Mount | None = None
        self._steps: deque[tuple[CalibrationStep, Then]] = deque()
        self._peeks: deque[Future[tuple[Picture, Reading]]] = deque(maxlen=1)
        self._calibration_replaced = False
        self._trouble = ""
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def set_watching(self, watching: bool) -> None:
        with self._change:
            self._watching = watching
            self._pauses += not watching
            if not self._wanted():
                self._light(False)  # here, because the camera's thread may be hanging
            self._change.notify_all()

    def set_mount(self, mount: Mount) -> None:
        self._mount = mount

    def reload_calibration(self) -> None:
        self._mount = None
        self._calibration_replaced = True

    def calibrate(self, step: CalibrationStep, then: Then) -> None:
        self.start()
        with self._change:
            self._steps.append((step, then))
            self._refuse_steps()
            self._change.notify_all()

    def peek(self) -> Future[tuple[Picture, Reading]]:
        """The next frame and its reading. None comes while the camera rests, or once another is asked for."""
        self._peeks.append(peek := Future[tuple[Picture, Reading]]())
        return peek

    def close(self) -> None:
        """Turns the lights off, and waits only briefly for the camera: see `running`."""
        with self._change:
            self._closing = True
            self._light(False)
            self._change.notify_all()
        if self.running:
            self._thread.join(CLOSE_SECONDS)

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def _wanted(self) -> bool:
        return not self._closing and (self._watching or bool(self._steps))

    def _run(self) -> None:
        try:
            source, lookout = self._load()
            from firmware.devices.camera.blinker import Blinker
        except Exception as error:
            self._report(
                "The camera's software failed. Type the dice.",
                f"the camera's software does not load ({error}); reinstall",
            )
            return
        blinker = Blinker(source, self._switch_light) if self._blink and source.timed else None
        with self._alarm.on_duty():
            self._keep_watching(source, lookout, blinker)

    def _keep_watching(self, source: Source, lookout: "Lookout", blinker: "Blinker | None") -> None:
        while self._wait_until_wanted():
            try:
                self._watch(source, lookout, blinker)
            except Exception as error:
                self._switch_light(self._has_started)  # the family plays on by these lights
                lookout.rest()
                lasting = self._explain(error)
                self._release(source)
                if lasting:
                    return
                with self._change:
                    self._change.wait_for(lambda: self._closing, self._retry)
        self._release(source)

    def _wait_until_wanted(self) -> bool:
        with self._change:
            self._change.wait_for(lambda: self._closing or self._wanted())
            return not self._closing

    def _watch(self, source: Source, lookout: "Lookout", blinker: "Blinker | None") -> None:
        pauses = self._pauses  # however brief, a pause ends this watch: what fell meanwhile is no roll
        source.adjust(lookout.setup.optics)
        with self._alarm.within(START_SECONDS, self._hung):
            source.start()
        self._has_started = True
        self._switch_light(True)
        while self._wanted() and pauses == self._pauses:
            if self._calibration_replaced:
                self._calibration_replaced = False
                lookout.setup.reload()
                source.adjust(lookout.setup.optics)
            if self._mount is not None:
                lookout.setup.set_mount(self._mount)
            if self._steps:
                lookout.rest()
                report = lookout.setup.calibrate(self._steps[0][0], source, blinker)
                self._post(Call(partial(self._steps.popleft()[1], report)))
            else:
                self._look(source, lookout, blinker)
        lookout.rest()
        self._switch_light(False)
        with self._alarm.within(self._patience, self._hung):
            source.pause()

    def _look(self, source: Source, lookout: "Lookout", blinker: "Blinker | None") -> None:
        with self._alarm.within(HANG_SECONDS, self._hung), self._alarm.within(STALL_SECONDS, self._stalled):
            frame, seconds = source.borrow_frame()
        if self._peeks and (peek := self._peeks.pop()).set_running_or_notify_cancel():
            peek.set_result((frame.copy(), lookout.read(frame)))
        lookout.see(frame, seconds, blinker)  # last, as a blink takes the borrowed frame back
        self._report("")

    def _explain(self, error: Exception) -> bool:
        """Returns whether the trouble will last."""
        if isinstance(error, CameraTrouble):
            self._report(error.brief, str(error))
            return error.lasting
        self._report(
            "The camera had an error, which is in the log.",
            "the camera's thread failed, and starts again",
            error,
        )
        return False

    def _switch_light(self, on: bool) -> None:
        with self._change:
            if not self._closing:  # by then the pin may be gone
                self._light(on and self._wanted())

    def _stalled(self) -> None:
        self._report(STALLED, "the camera has stopped sending pictures; check its cable")

    def _hung(self) -> None:
        """A call to a webcam can hang in the kernel, and then only a new process can have it."""
        self._report(HUNG, "the camera hangs; if a new start does not cure it, switch the Pi off and on")
        self._on_hang()

    def _release(self, source: Source) -> None:
        with suppress(Exception), self._alarm.within(self._patience, self._hung):  # failed, or leaving
            source.close()

    def _report(self, brief: str, line: str = "", error: Exception | None = None) -> None:
        with self._change:
            if brief != self._trouble:
                self._trouble = brief
                if line:
                    log.warning("%s", line, exc_info=error)
                self._post(Fault("camera", brief))
            self._refuse_steps()

    def _refuse_steps(self) -> None:
        while self._trouble and self._steps:
            self._post(Call(partial(self._steps.popleft()[1], StepReport(False, (self._trouble,)))))
