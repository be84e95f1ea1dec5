"""A scene is one moment in a rig. Rendering it gives the picture and the truth about it."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Grey
from vision.synthetic import backdrops, cubes, layout, props, textures
from vision.synthetic.cubes import Cube
from vision.synthetic.rigs import Rig
from vision.synthetic.textures import oval, paint, spread


@dataclass(frozen=True)
class Scene:
    cubes: tuple[Cube, ...] = ()
    lamps: bool = True
    onlooker: bool = False
    hand: bool = False
    tokens: int = 0
    glare_spot: bool = False  # over a pip's place on the first die
    backlit: bool = False  # a lamp hangs right over the first die
    camouflage: float = 0.0  # the share of dice whose grey is that of what lies behind them
    seed: int = 0  # for the details: dust, the hand's pose, where the onlooker is


@dataclass(frozen=True)
class Truth:
    """The face that the camera should read, in pixels."""

    x: float
    y: float
    size: float
    angle: float
    pips: int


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


def truth(rig: Rig, cube: Cube) -> Truth:
    z = -1 if rig.camera.under else 1
    marks = np.array([(0, 0, z), (-1, 0, z), (1, 0, z), (0, -1, z), (0, 1, z)])
    middle, *ends = (complex(*point) for point in rig.camera.project(cube.points(marks)))
    first, second = ends[1] - ends[0], ends[3] - ends[2]
    size, angle = (abs(first) + abs(second)) / 2, float(np.angle(first**4 + second**4)) / 4
    return Truth(middle.real, middle.imag, size, angle, cube.faces[4 if rig.camera.under else 5])


def render(rig: Rig, scene: Scene, grain: Generator) -> tuple[Grey, Floats]:
    """The picture, and the share of each pixel that a hand covers. `grain` makes the sensor's noise."""
    rng, camera = np.random.default_rng(scene.seed), rig.camera
    room = rig.room + rig.lamps if scene.lamps else rig.room * spread(rng, 0.05, 0.6)
    if scene.backlit and scene.cubes:
        face = truth(rig, scene.cubes[0])
        radius = face.size * rng.uniform(0.9, 2.5)
        paint(room, oval(rng.normal((face.x, face.y), radius / 3), radius, radius), spread(rng, 0.7, 4), 1.5)
    if scene.onlooker:
        backdrops.onlooker(rng, room)
    canvas = (rig.ground + (room - rig.ground) * rig.opening).astype(np.float32)
    covered = np.zeros_like(canvas)
    if scene.hand and camera.under:
        covered = lay_hand(rng, rig, canvas)
    lay_props(rng, rig, scene, canvas)
    lay_shadows(rng, rig, scene, canvas)
    backdrops.crumbs(rng, canvas, camera.scale)
    depth = np.full_like(canvas, np.inf)
    glow = np.exp(textures.noise(rng, (16, 16), 8) * 0.12)
    for cube in sorted(scene.cubes, key=lambda cube: -math.dist((cube.x, cube.y), camera.position[:2])):
        lit = float(glow[int(cube.y / 16 + 8) % 16, int(cube.x / 16 + 8) % 16])
        if rng.random() < scene.camouflage:
            cube = camouflaged(rng, rig, cube, canvas, lit)
        cubes.draw(canvas, depth, cube, camera, rig.lighting, lit)
    if not camera.under:
        if scene.hand:
            covered = lay_hand(rng, rig, canvas)
        canvas *= backdrops.daylight(rng, canvas.shape)
    if scene.glare_spot and scene.cubes:
        lay_glare(rng, truth(rig, scene.cubes[0]), canvas)
    canvas += rig.veil + backdrops.wear(rng, canvas.shape, 0.1)
    return rig.sensor.develop(canvas, grain), covered


def camouflaged(rng: Generator, rig: Rig, cube: Cube, canvas: Floats, lit: float) -> Cube:
    """In grey, a red die before a grey ceiling is only its pips and a trace of an edge."""
    face, style = truth(rig, cube), cube.style
    row, column = np.clip((face.y, face.x), 0, np.subtract(canvas.shape, 1)).astype(int)
    behind = float(np.clip(canvas[row, column] / lit * rng.normal(1, 0.07), 0.004, 0.85))
    light_pips = behind < 0.06 or (behind < 0.25 and style.pip > style.body)
    pip = rng.uniform(min(0.8, behind * 2.5 + 0.15), 0.9) if light_pips else behind * spread(rng, 0.02, 0.2)
    return replace(cube, style=replace(style, body=behind * (1 - style.clarity), pip=pip, red=()))


def lay_hand(rng: Generator, rig: Rig, canvas: Floats) -> Floats:
    palm = rig.camera.project(np.append(rng.uniform(-0.95, 0.95, 2) * rig.floor, 20)[None])[0]
    light, cover = props.hand(rng, canvas.shape, palm, rig.camera.scale * rng.uniform(0.55, 1.1))
    if rig.camera.under:
        cover *= np.maximum(rig.opening, backdrops.inside(rig.camera, rig.floor, rng.uniform(10, 40)))
    canvas += (light - canvas) * cover
    return cover


def lay_props(rng: Generator, rig: Rig, scene: Scene, canvas: Floats) -> None:
    for _ in range(0 if rig.camera.under else rng.choice([0, 0, 1, 3])):
        props.clutter(rng, canvas, rig.camera.scale)
    taken = [(cube.x, cube.y) for cube in scene.cubes]
    for _ in range(scene.tokens):
        places = rng.uniform(-0.85, 0.85, (20, 2)) * rig.floor
        for place in [p for p in places if all(math.dist(p, other) > 21 for other in taken)][:1]:
            props.token(rng, canvas, rig.camera.project(np.append(place, 0)[None])[0], rig.camera.scale)
            taken.append(place)


def lay_shadows(rng: Generator, rig: Rig, scene: Scene, canvas: Floats) -> None:
    """On the table; from below, on the walls."""
    light, lamp = np.ones_like(canvas), rig.lighting.lamps[0]
    blur, dark = min(8, rig.camera.scale * spread(rng, 0.2, 3)), rng.uniform(0.08, 0.9)
    for cube in scene.cubes:
        corners = cube.points(cubes.CORNERS * min(1, cube.style.ball / 1.65))
        cast = corners - corners[:, 2:] * lamp / lamp[2]
        outline = cv2.convexHull(rig.camera.project(cast).astype(np.float32)).reshape(-1, 2)
        paint(light, outline, dark, blur)
    canvas *= (
        light + (1 - light) * rig.opening
        if not rig.camera.under
        else 1 - (1 - light) * 0.4 * (1 - rig.opening)
    )


def lay_glare(rng: Generator, face: Truth, canvas: Floats) -> None:
    spot = complex(face.x, face.y) + complex(*rng.integers(-1, 2, 2)) * face.size / 4 * np.exp(
        1j * face.angle
    )
    radius = face.size * rng.uniform(0.13, 0.36)
    outline = oval(np.array([spot.real, spot.imag]), radius * rng.uniform(1, 1.5), radius, rng.uniform(0, 3))
    paint(canvas, outline, spread(rng, 1, 6), max(0.6, radius * rng.uniform(0.05, 0.4)), add=True)


def lean_first(rng: Generator, dice: tuple[Cube, ...], low: float, high: float) -> tuple[Cube, ...]:
    return (layout.cock(rng, dice[0], rng.uniform(low, high)), *dice[1:])


def misprint(rng: Generator, cube: Cube) -> Cube:
    """A die-like thing with no pips, or with pips as on no die."""
    pattern = int(rng.choice([0, 0, *range(7, len(cubes.PATTERNS))]))
    return replace(cube, faces=(pattern,) * 6)
