"""Random scenes with their labels, as the networks learn from them."""

import math
import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from tools.train import hard_rigs, lettering
from vision import networks as nets
from vision.arrays import Floats, Grey, Picture
from vision.synthetic import layout, scenes, styles, throws
from vision.synthetic.cubes import Cube
from vision.synthetic.legibility import outline_contrasts
from vision.synthetic.polyhedra import Polyhedron
from vision.synthetic.rigs import Rig
from vision.synthetic.tiles import Tile

T = TypeVar("T")

SCENES_A_RIG = 5
SEEDS = 10**9  # each round's rigs start at a multiple of this; those that are scored lie below it
X, Y, SIZE, ANGLE, KIND, LEAN, WEIGHT = range(7)  # the columns of a label
PLAIN_OUTLINE, LEAST_WEIGHT = 14, 0.08  # grey levels; a fainter die is rarer in life than it is drawn
TOKEN = nets.KINDS.stop  # a kind that only labels have: a coin may be passed over, or asked about
COCKED = 15  # degrees; no example leans between 8 and 18
HAND_STEP = 8  # pixels of the picture to one of the hand's mask


@dataclass(frozen=True)
class Example:
    """One scene. Its pictures are kept as JPEG, so that many thousands fit in memory."""

    lit: bytes
    dark: bytes | None
    empty: bytes | None  # the same rig at another time, with no dice
    hand: Grey
    labels: Floats
    under: bool


def kind_of(cube: Cube, under: bool) -> int:
    """What the die shows the camera. One with a single stencil has a logo; one with six has numerals."""
    shown, stencils = cube.faces[4 if under else 5], cube.style.stencils
    if shown not in stencils:
        return shown
    return nets.LOGO if len(stencils) == 1 else nets.NUMERAL + shown


def vary_die(rng: Generator, cube: Cube, under: bool) -> tuple[Cube, int]:
    """The die and its kind. Most lie flat; some lean a little or a lot, spin, or are no proper d6."""
    shown, kind = cube.faces[4 if under else 5], kind_of(cube, under)
    chance = rng.random()
    if chance < (0.08 if under else 0.03):
        return layout.cock(rng, cube, rng.uniform(18 if under else 28, 45)), kind
    if chance < 0.09:
        return cube, kind
    if chance < 0.11:
        return layout.cock(rng, cube, rng.uniform(1, 8)), kind
    if chance < 0.12:
        return throws.misprint(rng, cube), nets.ODD
    if chance < 0.13:
        return replace(layout.cock(rng, cube, rng.uniform(20, 55)), spin=rng.uniform(0.6, 3)), nets.ODD
    if chance < 0.15:
        return printed(cube, shown, lettering.logo(rng)), nets.LOGO
    if chance < 0.165:
        return printed(cube, shown, lettering.odd_face(rng)), nets.ODD
    return cube, kind


def printed(cube: Cube, face: int, stencil: Floats) -> Cube:
    return replace(cube, style=replace(cube.style, stencils={**cube.style.stencils, face: stencil}, hollow=0))


def polyhedra(rng: Generator, rig: Rig, cubes: tuple[Cube, ...], count: int) -> tuple[Polyhedron, ...]:
    """Up to `count` dice of other shapes, clear of the cubes."""
    taken, dice = [(cube.x, cube.y) for cube in cubes], []
    for x, y in rng.uniform(-0.82, 0.82, (8 * count, 2)) * rig.floor:
        if len(dice) < count and all(math.dist((x, y), other) > 24 for other in taken):
            sides = int(rng.choice([4, 4, 8, 10, 12, 12, 20]))
            texts = [str(number) for number in rng.permutation(sides)[:7] + 1]
            numerals = lettering.numerals(rng, texts, rng.uniform(0.35, 0.6))
            style = styles.shop_style(rng, rng.uniform(14, 18) * (1.15 if sides == 4 else 1))
            dice.append(Polyhedron(sides, style, x, y, rng.uniform(0, math.tau), numerals))
            taken.append((x, y))
    return tuple(dice)


def tiles(rng: Generator, rig: Rig, cubes: tuple[Cube, ...], count: int) -> tuple[Tile, ...]:
    """Up to `count` dominoes or barrel dice, clear of the cubes."""
    taken, laid = [(cube.x, cube.y) for cube in cubes], []
    for x, y in rng.uniform(-0.75, 0.75, (12 * count, 2)) * rig.floor:
        if len(laid) < count and all(math.dist((x, y), other) > 34 for other in taken):
            style = (styles.white_style, styles.shop_style)[rng.integers(2)](rng, rng.uniform(14, 21))
            tile = Tile(style, x, y, rng.uniform(0, math.tau), tuple(rng.integers(7, size=2).tolist()))
            if rng.random() < 0.3:
                [numeral] = lettering.numerals(rng, [str(rng.integers(1, 5))], rng.uniform(0.4, 0.65))
                tile = replace(tile, numeral=numeral, style=replace(style, size=rng.uniform(11, 15)))
            laid.append(tile)
            taken.append((x, y))
    return tuple(laid)


def random_scene(rng: Generator, rig: Rig) -> tuple[scenes.Scene, list[int]]:
    """A scene, and the kind of each of its cubes."""
    under = rig.camera.under
    pools = 0.4 if rig.frost else 0.08
    counts = rng.integers(0, 6), rng.integers(6, 20), rng.integers(20, 71)
    count = min(rng.choice(counts, p=(0.17, 0.83 - pools, pools)), room_for(rig))
    other_pieces = rng.random() < (0.12 if under else 0.3)
    if other_pieces:
        count = rng.integers(count // 3 + 1)
    dealt = throws.random_cubes(
        rng, rig, int(count), huddle=0.93 if count > 19 else rng.choice([0, 0.5, 0.9])
    )
    if rng.random() < (0.6 if rig.frost else 0.25):
        dealt = tuple(layout.along_a_wall(rng, dealt, rig.floor))
    dealt = throws.in_view(rig, dealt)
    if dealt and rig.has_open_edges and rng.random() < 0.22:
        dealt = throws.first_at_the_edge(rng, rig, dealt)
    varied = [vary_die(rng, cube, under) for cube in dealt]
    long_pieces = other_pieces and not rig.frost and rng.random() < 0.35
    scene = scenes.Scene(
        tuple(cube for cube, _ in varied),
        lamps=rng.random() < 0.7,
        onlooker=rng.random() < 0.45,
        hand=rng.random() < 0.15 and rig.floor[0] > 25,  # in a close-up, a hand is only a colour
        pinch=rng.random() < 0.4,
        tokens=int(rng.choice([0, 0, 0, 1])),
        polyhedra=polyhedra(
            rng, rig, dealt, 6 if other_pieces and not long_pieces else int(rng.random() < 0.15)
        ),
        tiles=tiles(rng, rig, dealt, 5 if long_pieces else 0),
        speck=rng.random() < 0.3,
        glare_spot=rng.random() < 0.2,
        backlit=under and rng.random() < 0.3,
        camouflage=float(rng.choice([0, 0, 0, 0, 0.15, 0.3])),
        seed=int(rng.integers(2**62)),
    )
    return scene, [kind for _, kind in varied]


def room_for(rig: Rig) -> int:
    """About how many of the rig's dice fit on its floor."""
    return max(1, int(2 * rig.floor[0] * rig.floor[1] / max(style.size for style in rig.styles) ** 2))


def labels_of(rig: Rig, scene: scenes.Scene, kinds: list[int], shot: scenes.Rendering) -> Floats:
    things = [(scenes.truth(rig, c), kind, c.lean) for c, kind in zip(scene.cubes, kinds, strict=True)]
    things += [(other, nets.ODD, 0) for other in shot.others]
    things += [(token, TOKEN, 0) for token in shot.tokens]
    height, width = shot.hand.shape
    rows = [
        (face.x, face.y, face.size, face.angle, kind, math.degrees(lean))
        for face, kind, lean in things
        if rig.camera.under or shot.hand[int(face.y) % height, int(face.x) % width] < 0.5
    ]
    return with_weights(np.array(rows, np.float32).reshape(-1, WEIGHT), shot.lit)


def with_weights(labels: Floats, picture: Picture) -> Floats:
    contrasts = outline_contrasts(picture, labels[:, :KIND])
    weights = np.clip((contrasts / PLAIN_OUTLINE) ** 2, LEAST_WEIGHT, 1)
    return np.column_stack([labels, weights]).astype(np.float32)


def packed(picture: Picture | None) -> bytes | None:
    if picture is None:
        return None
    full_colour = [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95, *full_colour])[1].tobytes()


def unpacked(jpeg: bytes) -> Picture:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_UNCHANGED)


def examples(seed: int) -> list[Example]:
    """A few scenes of one rig, each with other dice."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    rig = hard_rigs.training_rig(rng)
    bare = scenes.Scene(lamps=rng.random() < 0.7, onlooker=rng.random() < 0.2, seed=seed)
    empty = packed(scenes.render(rig, bare, rng).lit) if rig.camera.under or rng.random() < 0.3 else None
    drawn = []
    for _ in range(SCENES_A_RIG):
        rig = hard_rigs.with_other_dice(rng, rig)
        scene, kinds = random_scene(rng, rig)
        shot = scenes.render(rig, scene, rng)
        hand = cv2.resize(shot.hand, None, fx=1 / HAND_STEP, fy=1 / HAND_STEP, interpolation=cv2.INTER_AREA)
        mask, labels = (hand * 255).clip(0, 255).astype(np.uint8), labels_of(rig, scene, kinds, shot)
        drawn.append(Example(packed(shot.lit), packed(shot.dark), empty, mask, labels, rig.camera.under))
    return drawn


def kept(file: Path, draw: Callable[[], T]) -> T:
    """What the file holds, drawn first if there is no such file yet."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(".new")
        draft.write_bytes(pickle.dumps(draw()))
        draft.replace(file)
    return pickle.loads(file.read_bytes())


def kept_examples(folder: Path, seed: int) -> list[Example]:
    return kept(folder / f"{seed}.pickle", lambda: examples(seed))
