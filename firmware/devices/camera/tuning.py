"""Finds the exposure and focus at which the dice in the tray look best."""

from dataclasses import replace

from firmware.devices.camera.base import Optics, Picture, Source
from vision.quality import exposure_factor, sharpness

SHORTEST_US = 100
NEARLY = 0.75  # of a flicker: a picture a third too bright is better than one with bands
MOST_GAIN = 16.0
EXPOSURE_ROUNDS = 8
CLOSE_ENOUGH = 0.08

FARTHEST, NEAREST = 2, 14  # lens positions: a floor from 500 to 70 mm away
FINE_STEPS = (-0.5, -0.25, 0.0, 0.25, 0.5)


def picture(source: Source, optics: Optics) -> Picture:
    source.adjust(optics)
    return source.frame()[0]


def find_exposure(source: Source, optics: Optics, fixed: dict[str, float], flicker_us: int) -> Optics:
    """Goes round several times, because a clipped picture cannot say how much too bright it is."""
    for _ in range(EXPOSURE_ROUNDS if source.exposable else 0):
        factor = exposure_factor(picture(source, optics))
        light = optics.exposure_us * optics.gain * factor
        exposure = fixed.get("exposure_us", _exposure(light / fixed.get("gain", 1), flicker_us))
        gain = fixed.get("gain", _clamp(light / exposure, 1.0, MOST_GAIN))
        better = replace(optics, exposure_us=round(exposure), gain=round(gain, 2))
        newly_whole = better.exposure_us == flicker_us != optics.exposure_us
        if better == optics or (abs(factor - 1) < CLOSE_ENOUGH and not newly_whole):
            break
        optics = better
    return optics


def focus_stops(source: Source, fixed: dict[str, float]) -> list[float]:
    """The lens positions of a coarse sweep: none when the focus is not ours to choose."""
    if source.focus_range is None or "lens_position" in fixed:
        return []
    low, high = source.focus_range
    return [float(stop) for stop in range(FARTHEST, NEAREST + 1) if low <= stop <= high]


def find_focus(source: Source, optics: Optics, fixed: dict[str, float]) -> Optics:
    def sharpest(positions: list[float]) -> float:
        return max(positions, key=lambda at: sharpness(picture(source, replace(optics, lens_position=at))))

    if not (stops := focus_stops(source, fixed)):
        return optics
    rough = sharpest(stops)
    return replace(optics, lens_position=sharpest([rough + step for step in FINE_STEPS]))


def _exposure(wanted_us: float, flicker_us: int) -> float:
    """One whole flicker of the lamps, unless that is far too bright. Gain does the rest."""
    return flicker_us if wanted_us >= NEARLY * flicker_us else max(SHORTEST_US, wanted_us)


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))
