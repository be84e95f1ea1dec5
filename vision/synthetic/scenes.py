"""A scene is one moment in a rig. Rendering it gives the picture and the truth about it."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Grey, Picture
from vision.synthetic import (
    backdrops,
    colours,
    cubes,
    matte,
    mirrors,
    polyhedra,
    props,
    textures,
    tiles,
)
from vision.synthetic.cubes import Cube
from vision.synthetic.polyhedra import Polyhedron
from vision.synthetic.rigs import Rig
from vision.synthetic.styles import Style
from vision.synthetic.textures import oval, paint, spread
from vision.synthetic.tiles import Tile


@dataclass(frozen=True)
class Scene:
    cubes: tuple[Cube, ...] = ()
    lamps: bool = True
    onlooker: bool = False
    hand: bool = False
    pinch: bool = False  # the hand holds the first die between finger and thumb
    tokens: int = 0
    polyhedra: tuple[Polyhedron, ...] = ()
    tiles: tuple[Tile, ...] = ()
    speck: bool = False  # a crumb where the first die could have a pip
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


@dataclass(frozen=True)
class Rendering:
    """A rendered scene."""

    lit: Picture
    dark: Grey | None  # with the LEDs off; from above there are none to switch
    hand: Floats  # the share of each pixel that a hand covers
    others: tuple[Truth, ...]  # dice of other shapes, and dominoes
    tokens: tuple[Truth, ...]  # coins, buttons and playing pieces


def truth(rig: Rig, cube: Cube) -> Truth:
    z = -1 if rig.camera.under else 1
    marks = np.array([(0, 0, z), (-1, 0, z), (1, 0, z), (0, -1, z), (0, 1, z)])
    middle, *ends = (complex(*point) for point in rig.camera.project(cube.points(marks)))
    first, second = ends[1] - ends[0], ends[3] - ends[2]
    size, angle = (abs(first) + abs(second)) / 2, float(np.angle(first**4 + second**4)) / 4
    return Truth(middle.real, middle.imag, size, angle, cube.faces[4 if rig.camera.under else 5])


def render(rig: Rig, scene: Scene, grain: Generator) -> Rendering:
    """Draws the scene. `grain` makes the sensor's noise."""
    rng, camera = np.random.default_rng(scene.seed), rig.camera
    canvas, spill = lay_room(rng, rig, scene) if camera.under else (rig.ground.copy(), 0.0)
    covered = np.zeros_like(rig.opening)
    if scene.hand and camera.under:
        covered = lay_hand(rng, rig, scene, canvas, spill)
    bare = canvas[1].copy()
    others, tokens = lay_props(rng, rig, scene, canvas)
    on_the_floor = canvas[1] != bare
    lay_shadows(rng, rig, scene, canvas)
    bare = canvas[1].copy()
    backdrops.crumbs(rng, canvas, camera.scale)
    for die in scene.polyhedra:
        polyhedra.draw(canvas, die, camera, rig.lighting, spill / 4)
        x, y = camera.project(polyhedra.middle(die)[None])[0]
        others.append(Truth(x, y, die.style.size * camera.scale * 1.1, die.angle, 0))
    on_the_floor |= canvas[1] != bare
    depth = lay_cubes(rng, rig, scene, canvas, spill)
    if rig.frost:
        heights = heights_over(rig, depth, on_the_floor, covered)
        canvas = matte.seen_through(canvas, heights, rig.frost * camera.scale)
    for wall in rig.glossy_walls:
        mirrors.reflect(canvas, wall, camera, rig.floor)
    if not camera.under:
        if scene.hand:
            covered = lay_hand(rng, rig, scene, canvas, spill)
        canvas *= backdrops.daylight(rng, covered.shape)
    if scene.glare_spot and scene.cubes:
        lay_glare(rng, truth(rig, scene.cubes[0]), canvas)
    if scene.speck and scene.cubes:
        lay_speck(rng, truth(rig, scene.cubes[0]), scene.cubes[0], canvas)
    canvas += rig.veil
    canvas[: colours.DARK] += backdrops.wear(rng, covered.shape, 0.1)
    lit = rig.sensor.lit_frame(canvas, grain)
    dark = rig.sensor.dark_frame(canvas, grain) if camera.under else None
    return Rendering(lit, dark, covered, tuple(others), tuple(tokens))


def lay_room(rng: Generator, rig: Rig, scene: Scene) -> tuple[Floats, float]:
    """The tray with the room above it, and the share of the light on its walls that is the room's."""
    room = rig.room + rig.lamps if scene.lamps else rig.room * spread(rng, 0.05, 0.6)
    if scene.lamps or rng.random() < 0.3:
        room += rig.bulbs
        if rng.random() < 0.3:  # some have blinked by the time of the dark frame
            room[colours.DARK] -= rig.bulbs[colours.DARK] * (textures.noise(rng, rig.opening.shape, 20) > 0)
    if scene.backlit and scene.cubes:
        face = truth(rig, scene.cubes[0])
        radius = face.size * rng.uniform(0.9, 2.5)
        paint(room, oval(rng.normal((face.x, face.y), radius / 3), radius, radius), spread(rng, 0.7, 4), 1.5)
    if scene.onlooker:
        backdrops.onlooker(rng, room)
    if rig.frost:
        if scene.onlooker and rng.random() < 0.6:  # the thrower's arm is still overhead
            light, cover = props.hand(rng, rig.opening.shape, textures.anywhere(rng, room.shape), 3)
            room += (light * colours.led_lit(colours.skin(rng), 0.7) - room) * cover
        room = matte.blurred(room, rig.frost * rig.camera.scale * matte.ROOM_HEIGHT)
    spill = float(room[colours.DARK, ::16, ::16].mean()) * rng.uniform(0.3, 2)
    ground = rig.ground * colours.led_lit(colours.WHITE, spill * 0.6)
    return (ground + (room - ground) * rig.opening).astype(np.float32, copy=False), spill


def heights_over(rig: Rig, depth: Floats, on_the_floor: Floats, hand: Floats) -> Floats:
    """Millimetres from the floor up to what each pixel shows. `depth` is from the lens to the dice."""
    camera = rig.camera
    x, y = camera.plane(0) - camera.position[:2, None, None]
    below = -camera.position[2]
    of_dice = (depth / np.sqrt(x * x + y * y + below * below) - 1) * below
    of_the_rest = backdrops.inside(camera, rig.floor, 0) * (matte.HEIGHTS[-1] - 3 * hand)
    return np.where(np.isfinite(depth), of_dice, np.where(on_the_floor, 0.7, of_the_rest)).astype(np.float32)


def lay_cubes(rng: Generator, rig: Rig, scene: Scene, canvas: Floats, spill: float) -> Floats:
    """Returns how far from the lens each pixel's die is."""
    depth = np.full_like(rig.opening, np.inf)
    glow = np.exp(textures.noise(rng, (16, 16), 8) * 0.12)
    for cube in sorted(scene.cubes, key=lambda cube: -math.dist((cube.x, cube.y), rig.camera.position[:2])):
        lit = float(glow[int(cube.y / 16 + 8) % 16, int(cube.x / 16 + 8) % 16])
        face = truth(rig, cube)
        if rng.random() < scene.camouflage * 2.5 / max(1, face.pips):  # few pips hide best
            cube = camouflaged(rng, face, cube, canvas, lit)
        cubes.draw(canvas, depth, cube, rig.camera, rig.lighting, lit, spill)
        if cube.style.clarity and rig.camera.under and scene.lamps and rng.random() < 0.3:
            lay_sparkle(rng, face, cube, canvas)
    return depth


def camouflaged(rng: Generator, face: Truth, cube: Cube, canvas: Floats, lit: float) -> Cube:
    """In grey, a red die before a grey ceiling is only its pips and a trace of an edge."""
    style = cube.style
    row, column = np.clip((face.y, face.x), 0, np.subtract(canvas.shape[1:], 1)).astype(int)
    coded = np.maximum(canvas[: colours.DARK, row, column], 0) ** (1 / colours.GAMMA)
    behind = float(np.clip((coded @ colours.LUMA) ** colours.GAMMA / lit * rng.normal(1, 0.07), 0.004, 0.85))
    light_pips = behind < 0.05 or (behind < 0.12 and style.pip > style.body)
    pip = rng.uniform(min(0.8, behind * 2.5 + 0.15), 0.9) if light_pips else behind * spread(rng, 0.02, 0.2)
    style = replace(style, tint=colours.any_tint(rng, behind), pip_tint=colours.any_tint(rng, pip, 0.7))
    if not light_pips and rng.random() < 0.7:
        style = matt_ivory(rng, style)
    style = replace(style, red=() if light_pips else style.red, red_pip=behind * rng.uniform(0.1, 0.42))
    return replace(cube, style=replace(style, body=behind * (1 - style.clarity), pip=pip))


def matt_ivory(rng: Generator, style: Style) -> Style:
    """Its edges catch no light, and its 1 is often one large red pip."""
    ivory = colours.tint(rng.normal(0.11, 0.03), rng.uniform(0.12, 0.45))
    style = replace(style, tint=ivory, gloss=0.01, edge=min(style.edge, 0.08), clarity=0, grain=None)
    if rng.random() < 0.6:
        return replace(style, red=(1, 4), one=rng.uniform(1.2, 2.3))
    return style


def lay_hand(rng: Generator, rig: Rig, scene: Scene, canvas: Floats, spill: float) -> Floats:
    camera, held = rig.camera, None
    palm = camera.project(np.append(rng.uniform(-0.95, 0.95, 2) * rig.floor, 20)[None])[0]
    scale = camera.scale * rng.uniform(0.55, 1.1)
    if scene.pinch and scene.cubes:
        face, bearing = truth(rig, scene.cubes[0]), rng.uniform(0, math.tau)
        held, scale = np.array([face.x, face.y]), camera.scale * rng.uniform(0.85, 1.05)
        palm = held + scale * rng.uniform(45, 90) * np.array([math.cos(bearing), math.sin(bearing)])
    light, cover = props.hand(rng, rig.opening.shape, palm, scale, held)
    if camera.under:
        cover *= np.maximum(rig.opening, backdrops.inside(camera, rig.floor, rng.uniform(10, 40)))
    canvas += (light * colours.led_lit(colours.skin(rng), spill * 0.5) - canvas) * cover
    return cover


def lay_props(rng: Generator, rig: Rig, scene: Scene, canvas: Floats) -> tuple[list[Truth], list[Truth]]:
    """Lays clutter, tiles and tokens, and returns where the last two are."""
    camera, halves, tokens = rig.camera, [], []
    for _ in range(0 if camera.under else rng.choice([0, 0, 1, 3])):
        props.clutter(rng, canvas, camera.scale)
    taken = [(cube.x, cube.y) for cube in scene.cubes] + [(die.x, die.y) for die in scene.polyhedra]
    for tile in scene.tiles:
        tiles.draw(rng, canvas, tile, camera)
        size = tile.style.size * camera.scale * (1 if tile.numeral is None else 1.2)
        angle = tile.angle if camera.under else -tile.angle
        halves += [Truth(x, y, size, angle, 0) for x, y in camera.project(tile.middles)]
        taken += [(x, y) for x, y, _ in tile.middles]
    for _ in range(scene.tokens):
        places = rng.uniform(-0.85, 0.85, (20, 2)) * rig.floor
        for place in [p for p in places if all(math.dist(p, other) > 21 for other in taken)][:1]:
            middle, radius = camera.project(np.append(place, 0)[None])[0], camera.scale * rng.uniform(6, 13)
            props.token(rng, canvas, middle, radius, camera.scale)
            tokens.append(Truth(middle[0], middle[1], radius * 1.75, 0, 0))
            taken.append(place)
    return halves, tokens


def lay_shadows(rng: Generator, rig: Rig, scene: Scene, canvas: Floats) -> None:
    """On the table. From below they fall on the walls, and on a floor that is matte."""
    light, lamp = np.ones_like(rig.opening), rig.lighting.lamps[0]
    blur, dark = min(8, rig.camera.scale * spread(rng, 0.2, 3)), rng.uniform(0.08, 0.9)
    solids = [cube.points(cubes.CORNERS * min(1, cube.style.ball / 1.65)) for cube in scene.cubes]
    for corners in solids + [polyhedra.outline(die) for die in scene.polyhedra]:
        cast = corners - corners[:, 2:] * lamp / lamp[2]
        outline = cv2.convexHull(rig.camera.project(cast).astype(np.float32)).reshape(-1, 2)
        paint(light, outline, dark, blur)
    if rig.camera.under and not rig.frost:
        light = 1 - (1 - light) * 0.4 * (1 - rig.opening)
    canvas *= light


def pip_place(rng: Generator, face: Truth) -> Floats:
    """One of the nine places on the face where a pip can be."""
    step = complex(*rng.integers(-1, 2, 2)) * face.size / 4 * np.exp(1j * face.angle)
    return np.array([face.x + step.real, face.y + step.imag])


def lay_glare(rng: Generator, face: Truth, canvas: Floats) -> None:
    """Over a pip or, now and then, over most of the die."""
    radius = face.size * (rng.uniform(0.13, 0.36) if rng.random() < 0.75 else rng.uniform(0.36, 0.6))
    outline = oval(pip_place(rng, face), radius * rng.uniform(1, 1.5), radius, rng.uniform(0, 3))
    light = colours.led_lit(colours.WHITE) * spread(rng, 1, 6)
    paint(canvas, outline, light, max(0.6, radius * rng.uniform(0.05, 0.4)), add=True)


def lay_sparkle(rng: Generator, face: Truth, cube: Cube, canvas: Floats) -> None:
    """A lamp, seen through a clear die, in the die's own colour."""
    place, radius = rng.normal((face.x, face.y), face.size / 4), face.size * rng.uniform(0.04, 0.1)
    outline = oval(place, radius * rng.uniform(1, 2), radius, rng.uniform(0, 3))
    paint(canvas, outline, cube.style.tint * spread(rng, 0.15, 1), add=True)


def lay_speck(rng: Generator, face: Truth, cube: Cube, canvas: Floats) -> None:
    radius = face.size / 2 * cube.style.radius * rng.uniform(0.25, 0.6)
    place = np.array([face.x, face.y]) if rng.random() < 0.5 else pip_place(rng, face)
    outline = oval(rng.normal(place, radius / 2), radius * rng.uniform(1, 1.3), radius, rng.uniform(0, 3), 8)
    paint(canvas, outline, colours.led_lit(cube.style.pip_tint) * cube.style.pip, 0.4)
