"""Where thrown dice come to lie: apart, against walls, in huddles, rows and blocks."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.synthetic.cubes import Cube

Floor = tuple[float, float]  # half the width and half the depth


def reach(cube: Cube, bearing: float) -> float:
    """How far the die's footprint extends in this direction."""
    turned = bearing - cube.angle
    return cube.style.size / 2 * min(abs(math.cos(turned)) + abs(math.sin(turned)), cube.style.ball)


def overlap(one: Cube, other: Cube) -> bool:
    dx, dy = other.x - one.x, other.y - one.y
    bearings = (
        one.angle,
        one.angle + math.pi / 2,
        other.angle,
        other.angle + math.pi / 2,
        math.atan2(dy, dx),
    )
    return all(
        abs(dx * math.cos(b) + dy * math.sin(b)) < reach(one, b) + reach(other, b) - 0.01 for b in bearings
    )


def within(cube: Cube, floor: Floor) -> Cube:
    x, y = floor[0] - reach(cube, 0), floor[1] - reach(cube, math.pi / 2)
    return replace(cube, x=min(max(cube.x, -x), x), y=min(max(cube.y, -y), y))


def alone(rng: Generator, cube: Cube, floor: Floor) -> Cube:
    x, y = rng.uniform(-1.1, 1.1, 2) * floor
    by_wall = max(abs(x) / floor[0], abs(y) / floor[1]) > 0.9
    angle = rng.normal(0, 0.03) if by_wall and rng.random() < 0.6 else rng.uniform(0, math.tau)
    return replace(cube, x=x, y=y, angle=angle + rng.integers(4) * math.pi / 2)


def beside(rng: Generator, cube: Cube, other: Cube, square: bool) -> Cube:
    """Touching the other die: face to face if `square`, else anyhow."""
    bearing = other.angle + rng.integers(4) * math.pi / 2
    turned = rng.normal(0, 0.015) if square else rng.uniform(0, math.tau)
    cube = replace(cube, angle=other.angle + turned + rng.integers(4) * math.pi / 2)
    gap = reach(cube, bearing) + reach(other, bearing) + rng.exponential(0.3)
    slide = rng.normal(0, 0.4 if square and rng.random() < 0.75 else 5)
    step = complex(gap, slide) * complex(math.cos(bearing), math.sin(bearing))
    return replace(cube, x=other.x + step.real, y=other.y + step.imag)


def scatter(rng: Generator, cubes: Sequence[Cube], floor: Floor, huddle: float) -> list[Cube]:
    """`huddle` is the chance that a die touches an earlier one. Dice that find no room are left out."""
    placed: list[Cube] = []
    square = rng.random() < 0.6
    for cube in cubes:
        for _ in range(20):
            if placed and rng.random() < huddle:
                tried = beside(rng, cube, placed[rng.integers(len(placed))], square)
            else:
                tried = alone(rng, cube, floor)
            tried = within(tried, floor)
            near = (other for other in placed if abs(other.x - tried.x) + abs(other.y - tried.y) < 45)
            if not any(overlap(tried, other) for other in near):
                placed.append(tried)
                break
    return placed


def along_a_wall(rng: Generator, cubes: Sequence[Cube], floor: Floor) -> list[Cube]:
    """Moves the first few dice into a row against one wall, and leaves out those that are in their way."""
    count, side = int(rng.integers(2, 7)), int(rng.integers(4))
    outward, row = 1j**side, list[Cube]()
    along = rng.uniform(-1, 0.3) * floor[(side + 1) % 2]
    for cube in cubes[:count]:
        place = outward * complex(floor[side % 2], along + cube.style.size / 2)
        angle = rng.normal(0, 0.006) + rng.integers(4) * math.pi / 2
        row.append(within(replace(cube, x=place.real, y=place.imag, angle=angle), floor))
        along += cube.style.size + 0.3 + rng.exponential(0.2)
    placed: list[Cube] = []
    for cube in (*row, *cubes[count:]):
        if not any(overlap(cube, other) for other in placed):
            placed.append(cube)
    return placed


def cock(rng: Generator, cube: Cube, degrees: float) -> Cube:
    hinge = rng.integers(4) * np.pi / 2 + (rng.normal(0, 0.06) if rng.random() < 0.7 else rng.uniform(0, 1.6))
    return replace(cube, lean=math.radians(degrees), hinge=hinge)
