"""Remembers the dice that lie in the tray, so as to tell a thrown die from one that was there before."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from vision.motion import Motion
from vision.sight import Face, Sight

SAME_PLACE = 0.15  # dice
SAME_ANGLE = math.radians(10)
NUDGE = 1.6  # dice that one may slide between two looks
LIFTED = 0.3  # seconds out of sight, after which a die has been picked up


def unmoved(before: Face, after: Face) -> bool:
    turned = abs(math.remainder(before.angle - after.angle, math.pi / 2))
    alike = before.pips == after.pips and turned < SAME_ANGLE
    return before.gap(after) < SAME_PLACE and (alike or not (before.sure and after.sure))


@dataclass
class Trace:
    face: Face
    missed: float | None = None  # since when

    def lifted(self, seconds: float) -> bool:
        return self.missed is not None and seconds - self.missed > LIFTED


class Lying:
    def __init__(self, sight: Sight) -> None:
        self._traces = [Trace(face) for face in (*sight.faces, *sight.shapes)]
        self.sliding = False  # whether one was in a new place at the last look

    def disturbed(self, motion: Motion, seconds: float) -> bool:
        """Whether one of the dice may be on the move, and so must be kept in sight."""
        return any(
            trace.missed is not None or motion.touches(trace.face)
            for trace in self._traces
            if not trace.lifted(seconds)
        )

    def follow(self, sight: Sight, seconds: float) -> dict[Face, Face]:
        """Each face or shape that was there before, with what is best known of it."""
        seen = [*sight.faces, *sight.shapes]
        found = self._match(seen, seconds)
        blurs = [face for face in seen if not face.sure and face not in found.values()]
        known = {}
        self.sliding = any(not unmoved(self._traces[index].face, face) for index, face in found.items())
        for index, trace in enumerate(self._traces):
            if face := found.get(index):
                # A change of light casts no doubt on a die that was read well and has not moved.
                keep = trace.face.sure and not face.sure and unmoved(trace.face, face)
                trace.face, trace.missed = trace.face if keep else face, None
                known[face] = trace.face
            elif trace.missed is None and all(blur.gap(trace.face) > NUDGE for blur in blurs):
                trace.missed = seconds
        return known

    def _match(self, faces: Sequence[Face], seconds: float) -> dict[int, Face]:
        pairs = [
            (trace.face.gap(face), index, face)
            for index, trace in enumerate(self._traces)
            for face in faces
            if unmoved(trace.face, face) or self._slid(trace, face, seconds)
        ]
        found: dict[int, Face] = {}
        for _, index, face in sorted(pairs, key=lambda pair: pair[0]):
            if index not in found and face not in found.values():
                found[index] = face
        return found

    @staticmethod
    def _slid(trace: Trace, face: Face, seconds: float) -> bool:
        alike = not face.cocked and face.pips == trace.face.pips
        return alike and not trace.lifted(seconds) and face.gap(trace.face) < NUDGE
