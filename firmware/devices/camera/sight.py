"""Turns frames into events, and keeps what that needs: the mount, the calibration and the optics."""

import logging
import os
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from firmware.app.events import Call, Fault, Landed, Post
from firmware.app.ports import CalibrationStep, StepReport
from firmware.devices.camera.base import Grey, Optics, Source
from firmware.devices.camera.calibrating import Calibrating
from firmware.devices.camera.kept import load_calibration, save_calibration
from firmware.errors import BrokenFile
from firmware.settings.sections import CameraSettings
from vision.calibration import Calibration
from vision.reader import Reader
from vision.reading import Hindrance, Mount, Reading, Roll, VisionError
from vision.watcher import Watcher

log = logging.getLogger(__name__)


class Sight:
    """Lives on the camera's thread. The first frame posts a question about whatever is not known."""

    def __init__(
        self,
        settings: CameraSettings,
        path: Path,
        post: Post,
        ask_mount: Callable[[], None] | None = None,
        ask_calibration: Callable[[], None] | None = None,
    ) -> None:
        self._path = path
        self._post = post
        self._fixed = _fixed_optics(settings)
        self._fixed_mount = settings.mount
        self._calibration = self._load()
        given = settings.mount or (self._calibration.mount if self._calibration else None)
        self._mount = given or Mount.UNDER
        # The later question goes on top, and so is answered first.
        self._questions = [None if os.path.lexists(path) else ask_calibration, None if given else ask_mount]
        self._calibrating: Calibrating | None = None
        self._watcher: Watcher | None = None
        self._hindered = False

    @property
    def optics(self) -> Optics:
        """Each value is the settings', else the calibration's, else the default."""
        found = {name: getattr(self._calibration, name, None) for name in asdict(Optics())}
        known: dict[str, Any] = {
            name: value for name, value in (found | self._fixed).items() if value is not None
        }
        return Optics(**known)

    def set_mount(self, mount: Mount) -> None:
        if mount is not self._mount:
            self._mount = mount
            self.rest()
            if self._calibration is not None:  # or the next start would take the old mount from it
                self._keep(self._calibration)

    def reload(self) -> None:
        """Takes up a calibration file that was put in place of the old one."""
        if calibration := self._load():
            self._calibration, self._mount = calibration, self._fixed_mount or calibration.mount
            self.rest()

    def see(self, grey: Grey, seconds: float) -> None:
        while self._questions:  # not before: without pictures they could never be answered
            if question := self._questions.pop(0):
                self._post(Call(question))
        if self._watcher is None:
            self._watcher = Watcher(Reader(self._mount, self._calibration))
        seen = self._watcher.see(grey, seconds)
        if isinstance(seen, Roll):
            self._post(Landed(seen.reading))
        elif seen is not None:
            self._hindered = seen.reading is not None
            self._post(seen)

    def read(self, grey: Grey) -> Reading:
        return Reader(self._mount, self._calibration).read(grey)

    def rest(self) -> None:
        """Forgets the tray, so that whatever lies in the next frame was not thrown."""
        self._watcher = None
        if self._hindered:
            self._hindered = False
            self._post(Hindrance(None))

    def calibrate(self, step: CalibrationStep, source: Source) -> StepReport:
        self.rest()
        if step is CalibrationStep.EMPTY or self._calibrating is None:
            self._calibrating = Calibrating(self.optics, self._fixed)
        try:
            match step:
                case CalibrationStep.EMPTY:
                    self._calibrating.empty(source)
                case CalibrationStep.SAMPLE:
                    return StepReport(True, self._calibrating.sample(source, self._mount))
                case CalibrationStep.LEFT:
                    return self._keep(self._calibrating.left(source))
        except VisionError as error:
            return StepReport(False, (str(error),))
        finally:
            source.adjust(self.optics)  # the player may leave at any step
        return StepReport(True)

    def _keep(self, calibration: Calibration) -> StepReport:
        calibration = replace(calibration, mount=self._mount)
        try:
            save_calibration(calibration, self._path)
        except OSError as error:
            return StepReport(False, (f"Cannot save {self._path.name}: {error.strerror}",))
        self._calibration, self._calibrating = calibration, None
        self._post(Fault("calibration", ""))
        return StepReport(True)

    def _load(self) -> Calibration | None:
        try:
            return load_calibration(self._path)
        except BrokenFile as error:
            log.warning("%s", error)
            self._post(Fault("calibration", f"{error.place} is broken. Calibrate again."))
            return None


def _fixed_optics(settings: CameraSettings) -> dict[str, float]:
    lens_position = settings.focus_mm and 1000 / settings.focus_mm
    given = {"exposure_us": settings.exposure_us, "gain": settings.gain, "lens_position": lens_position}
    return {name: value for name, value in given.items() if value is not None}
