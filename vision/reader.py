"""One picture in, one reading out."""

from collections.abc import Collection
from dataclasses import replace

from vision.arrays import Grey
from vision.calibration import Calibration
from vision.landmarks import Landmarks
from vision.motion import Motion
from vision.reading import Die, Mount, Problem, Reading
from vision.search import Searcher
from vision.seat import Seat
from vision.sight import Face, Sight


class Reader:
    def __init__(self, mount: Mount | None = None, calibration: Calibration | None = None) -> None:
        self.mount = mount or (calibration.mount if calibration else Mount.UNDER)
        self.calibration = calibration
        self._seat = (
            Seat(self.mount, calibration.left, calibration.floor) if calibration else Seat(self.mount)
        )
        self._searcher = Searcher(self.mount)
        self._landmarks = Landmarks(calibration.landmarks) if calibration else None

    def read(self, grey: Grey, expect: int | None = None) -> Reading:
        reading = self.judge(self.look(grey))
        if reading.sure and expect not in (None, len(reading.dice)):
            return replace(reading, problem=Problem.COUNT)
        return reading

    def look(self, grey: Grey, size: float | None = None, motion: Motion | None = None) -> Sight:
        """With no calibration, knowing about what `size` the dice are saves trying every size."""
        if not (self.calibration and self._landmarks):
            return self._searcher.search(grey, size, motion)
        if not self.calibration.fits(grey) or self._landmarks.moved(grey):
            return replace(self._searcher.search(grey, size, motion), moved=True)
        return self._searcher.search(grey, self.calibration.die * grey.shape[1], motion)

    def judge(self, sight: Sight, old: Collection[Face] = ()) -> Reading:
        """`old` are the faces that lay there before the throw."""
        dice = tuple(
            Die(self._seat.value(face.pips), face.x, face.y, face.size, face.sure, thrown=face not in old)
            for face in self._seat.in_order(sight.faces)
        )
        troubles = {
            Problem.OBSTRUCTED: [sight.hand] if sight.hand else [],
            Problem.COCKED: [(face.x, face.y) for face in sight.faces if face.cocked],
            Problem.UNCLEAR: [(face.x, face.y) for face in (*sight.faces, *sight.shapes) if not face.sure],
        }
        if sight.moved and not sight.hand:
            return Reading(dice, Problem.MOVED)
        for problem, points in troubles.items():
            if points:
                spots = (self._seat.spot(x / sight.width, y / sight.height) for x, y in points)
                unexplained = (*troubles[Problem.OBSTRUCTED], *((s.x, s.y) for s in sight.shapes))
                return Reading(dice, problem, tuple(spots), unexplained)
        return Reading(dice)
