"""The three steps of calibrating a live tray: empty, five dice, and one die on the left."""

from dataclasses import dataclass, field, replace

import cv2

from firmware.devices.camera.base import Optics, Picture, Source
from firmware.devices.camera.tuning import find_exposure, find_focus, focus_stops, picture
from vision.calibration import Calibration, calibrate, with_left_side
from vision.quality import advice
from vision.reading import Mount, VisionError
from vision.view import GAMMA


@dataclass
class Calibrating:
    """A step that cannot be taken raises VisionError, and may be tried again."""

    optics: Optics
    fixed: dict[str, float]  # the parts of the optics that the settings decide
    _empties: dict[Optics, Picture] = field(default_factory=dict)
    _measured: Calibration | None = None

    def empty(self, source: Source) -> None:
        # The focus is found later, on the dice, so keep an empty picture for each that may win.
        positions = focus_stops(source, self.fixed) or [self.optics.lens_position]
        stops = [replace(self.optics, lens_position=position) for position in positions]
        self._empties = {optics: picture(source, optics) for optics in stops}

    def sample(self, source: Source, mount: Mount) -> tuple[str, ...]:
        """Returns advice on the build."""
        if not self._empties:
            raise VisionError("Start with the empty tray")
        optics = find_exposure(source, self.optics, self.fixed)
        optics = find_focus(source, optics, self.fixed)
        self.optics = optics = find_exposure(source, optics, self.fixed)  # sharp dice are brighter
        empty, sample = self._empty_at(optics), picture(source, optics)
        self._measured = calibrate(empty, sample, mount)
        if source.exposable:
            self._measured = replace(self._measured, exposure_us=optics.exposure_us, gain=optics.gain)
        if source.focus_range:
            self._measured = replace(self._measured, lens_position=optics.lens_position)
        return tuple(advice(empty, sample))

    def left(self, source: Source) -> Calibration:
        if self._measured is None:
            raise VisionError("Start with the empty tray")
        return with_left_side(self._measured, picture(source, self.optics))

    def _empty_at(self, optics: Optics) -> Picture:
        """The empty tray as it would have looked through these optics."""
        taken = min(self._empties, key=lambda other: abs(other.lens_position - optics.lens_position))
        light = optics.exposure_us * optics.gain / (taken.exposure_us * taken.gain)
        return cv2.convertScaleAbs(self._empties[taken], alpha=light ** (1 / GAMMA))
