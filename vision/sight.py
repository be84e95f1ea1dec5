"""What one picture shows, in its own pixels, before the mount or the player's seat come into it."""

import math
from dataclasses import dataclass, replace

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

    def resized(self, width: int, height: int) -> "Sight":
        across, down = width / self.width, height / self.height
        faces, shapes = (
            tuple(
                replace(f, x=(f.x + 0.5) * across, y=(f.y + 0.5) * down, size=f.size * across) for f in group
            )
            for group in (self.faces, self.shapes)
        )
        hand = self.hand and (self.hand[0] * across, self.hand[1] * down)
        return Sight(width, height, faces, shapes, hand, self.moved)
