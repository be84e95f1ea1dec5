"""Deals a rig's dice onto its floor, and makes one of them awkward."""

from dataclasses import replace

from numpy.random import Generator

from vision.synthetic import cubes, layout
from vision.synthetic.cubes import Cube
from vision.synthetic.rigs import Rig
from vision.synthetic.scenes import truth


def random_cubes(rng: Generator, rig: Rig, count: int, huddle: float) -> tuple[Cube, ...]:
    dealt = [
        Cube(
            rig.styles[rng.integers(len(rig.styles))],
            0,
            0,
            0,
            cubes.faces_with_top(rng, int(rng.integers(1, 7))),
            mirrored=rng.random() < 0.5,
        )
        for _ in range(count)
    ]
    return tuple(layout.scatter(rng, dealt, rig.floor, huddle))


def lean_first(rng: Generator, dice: tuple[Cube, ...], low: float, high: float) -> tuple[Cube, ...]:
    return (layout.cock(rng, dice[0], rng.uniform(low, high)), *dice[1:])


def in_view(rig: Rig, dice: tuple[Cube, ...]) -> tuple[Cube, ...]:
    """Those of which the picture's edge cuts off no pip."""
    camera, kept = rig.camera, []
    for die in dice:
        face = truth(rig, die)
        if min(face.x, face.y, camera.width - face.x, camera.height - face.y) > face.size * 0.4:
            kept.append(die)
    return tuple(kept)


def first_at_the_edge(rng: Generator, rig: Rig, dice: tuple[Cube, ...]) -> tuple[Cube, ...]:
    """Moves the first die until the picture's edge cuts it, and leaves out those that are in its way."""
    camera, die = rig.camera, dice[0]
    inset = round(rng.uniform(0.03, 0.4) * die.style.size * camera.scale)
    down, across = (int(rng.integers(inset, side - inset)) for side in (camera.height, camera.width))
    edges = (inset, across), (-1 - inset, across), (down, inset), (down, -1 - inset)
    row, column = edges[rng.integers(4)]
    x, y = camera.plane(0 if camera.under else die.style.size)[:, row, column].tolist()
    die = replace(die, x=x, y=y)
    return die, *(other for other in dice[1:] if not layout.overlap(die, other))


def misprint(rng: Generator, cube: Cube) -> Cube:
    """A die-like thing with no pips, or with pips as on no die."""
    pattern = int(rng.choice([0, 0, *range(7, len(cubes.PATTERNS))]))
    return replace(cube, faces=(pattern,) * 6, style=replace(cube.style, stencils={}))
