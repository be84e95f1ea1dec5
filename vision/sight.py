"""What one picture shows, in its own pixels, before the mount or the player's seat come into it."""

import math
from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Face:
    """The face of a die that is towards the camera."""

    x: float
    y: float
    size: float
    angle: float  # radians; a quarter turn looks the same
    pips: int
    sure: bool = True
    cocked: bool = False

    def gap(self, other: "Face") -> float:
        """From middle to middle, in dice."""
        return 2 * math.hypot(self.x - other.x, self.y - other.y) / (self.size + other.size)


@dataclass(frozen=True)
class Sight:
    width: int
    height: int
    faces: tuple[Face, ...] = ()
    shapes: tuple[Face, ...] = ()  # like dice, but with no face that could be read
    hand: Point | None = None
    moved: bool = False
