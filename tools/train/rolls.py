"""Generated rolls with their truth, as a tray meets them: for fitting the decision, and for scoring."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from tools.train import examples, hard_rigs, lettering
from vision import networks as nets
from vision.arrays import Floats, Grey, Picture
from vision.calibration import calibrate
from vision.reader import Reader
from vision.reading import Mount, VisionError
from vision.synthetic import rigs, scenes, throws
from vision.synthetic.legibility import is_legible
from vision.synthetic.rigs import Rig
from vision.synthetic.scenes import Scene
from vision.synthetic.styles import Style
from vision.synthetic.textures import spread

# Of a hundred throws in a household, about how many are of each kind. These are estimates.
HOW_COMMON = {
    "plain": 67,
    "crowded": 6,
    "slight lean": 3,
    "cocked": 5,
    "hand": 2,
    "token": 1,
    "pip in glare": 1,
    "knocked": 1,
    "half out": 1,
    "empty": 3,
    "numerals": 5,
    "logo": 3,
    "no d6": 2,
}
KINDS = ("plain",) * 6 + tuple(HOW_COMMON)  # an evening's rolls
MUST_ASK, MAY_ASK = ("cocked", "hand", "logo", "no d6"), ("token", "pip in glare", "knocked", "half out")
BUILDS = "good", "matte", "above", "harsh", "good", "matte", "above"
FANCY_DICE, POOR_BUILDS = 0.15, 0.2  # estimates of how common they are in life, over how often drawn
UNCALIBRATED_EVERY = 3  # evenings


@dataclass(frozen=True)
class GeneratedRoll:
    kind: str
    lit: bytes
    dark: bytes | None
    labels: Floats  # as in `examples`
    legible: bool = True  # if no eye could read some die, the tray must ask

    def pictures(self) -> tuple[Picture, Grey | None]:
        return examples.unpacked(self.lit), examples.unpacked(self.dark) if self.dark else None


@dataclass(frozen=True)
class GeneratedEvening:
    """One rig, its two pictures for calibrating, and a roll of each kind."""

    build: str
    empty: GeneratedRoll
    sample: GeneratedRoll
    rolls: list[GeneratedRoll]
    calibrated: bool = True
    commonness: float = 1.0  # of such a rig in life, against the plainest

    def reader(self) -> Reader:
        if self.build == "above":
            return Reader(Mount.OVER)
        if not self.calibrated:
            return Reader(Mount.UNDER)
        try:
            return Reader(
                calibration=calibrate(self.empty.pictures()[0], self.sample.pictures()[0], Mount.UNDER)
            )
        except VisionError:
            return Reader(Mount.UNDER)


def scene_of(rng: Generator, rig: Rig, kind: str) -> tuple[Scene, list[int]]:
    """A throw of this kind, and what each of its cubes shows."""
    under = rig.camera.under
    counts = {"empty": 0, "bare": 0, "sample": 5, "crowded": round(spread(rng, 15, 70))}
    count = min(counts.get(kind, rng.integers(1, 11)), examples.room_for(rig))
    if kind not in counts and rng.random() < (0.35 if rig.frost else 0.08):
        count = min(counts["crowded"], examples.room_for(rig))
    if kind == "numerals":
        rig = hard_rigs.with_numeral_dice(rng, rig, 0.8)
    huddle = {"sample": 0, "crowded": 0.9}.get(kind, rng.choice([0, 0.8]))
    dice = throws.random_cubes(rng, rig, count, huddle)
    dice = throws.in_view(rig, dice) or dice
    if kind == "half out" and rig.has_open_edges:
        dice = throws.first_at_the_edge(rng, rig, dice)
    kinds = [examples.kind_of(cube, under) for cube in dice]
    # From above, a die that leans less than this shows its value as plainly as a flat one seen aslant.
    if lean := {"cocked": (20 if under else 32, 45), "slight lean": (2, 8)}.get(kind):
        dice = throws.lean_first(rng, dice, *lean)
    if kind == "no d6":
        few = rng.integers(min(4, len(dice)))
        scene = Scene(dice[:few], polyhedra=examples.polyhedra(rng, rig, dice[:few], 1))
        if rng.random() < 0.35:
            scene = Scene(dice[:few], tiles=examples.tiles(rng, rig, dice[:few], 1))
        if (scene.polyhedra or scene.tiles) and rng.random() < 0.8:
            return scene, kinds[:few]
    if kind in ("logo", "no d6"):
        stencil = lettering.logo(rng) if kind == "logo" else lettering.odd_face(rng)
        dice = examples.printed(dice[0], dice[0].faces[4 if under else 5], stencil), *dice[1:]
        kinds[0] = nets.LOGO if kind == "logo" else nets.ODD
    return Scene(
        dice, hand=kind == "hand", tokens=int(kind == "token"), glare_spot=kind == "pip in glare"
    ), kinds


def deal(rng: Generator, rig: Rig, kind: str) -> GeneratedRoll:
    scene, kinds = scene_of(rng, rig, kind)
    scene = replace(scene, seed=int(rng.integers(2**62)))
    if kind not in ("bare", "sample"):
        scene = replace(scene, lamps=rng.random() < 0.7, onlooker=rng.random() < 0.3)
    shot = scenes.render(rig, scene, rng)
    legible = all(is_legible(shot.lit, cube, rig.camera) for cube in scene.cubes)
    frames, labels = [shot.lit, shot.dark], examples.labels_of(rig, scene, kinds, shot)
    if kind == "knocked":
        shift = rng.uniform(-0.04, 0.04, 2) * rig.camera.width
        frames = [None if frame is None else shifted(frame, shift) for frame in frames]
        labels[:, :2] += shift
    return GeneratedRoll(kind, *map(examples.packed, frames), labels, legible)


def shifted(frame: Picture, shift: Floats) -> Picture:
    matrix = np.column_stack([np.eye(2), shift])
    return cv2.warpAffine(frame, matrix, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def rig_of(rng: Generator, build: str, width: int) -> Rig:
    if build == "matte":
        rig = matte_rig(rng, width)
    elif build == "above":
        rig = table_rig(rng, width)
    else:
        rig = clear_rig(rng, build == "harsh", width)
    return hard_rigs.scaled_down(rig) if build != "harsh" and rng.random() < 0.45 else rig


def clear_rig(rng: Generator, harsh: bool, width: int) -> Rig:
    rig = rigs.tray_rig(rng, harsh, width)
    if rng.random() < 0.2:
        rig = hard_rigs.with_clear_dice(rng, rig)
    return hard_rigs.with_fairy_lights(rng, rig) if rng.random() < 0.35 else rig


def matte_rig(rng: Generator, width: int) -> Rig:
    rig = hard_rigs.matte_rig(rng, width)
    return hard_rigs.with_a_bag_of_shop_dice(rng, rig) if rng.random() < 0.25 else rig


def table_rig(rng: Generator, width: int) -> Rig:
    zoom = spread(rng, 0.8, 1.4) if rng.random() < 0.75 else spread(rng, 1.4, 3)
    rig, setting = rigs.table_rig(rng, width, zoom), rng.random()
    if setting < 0.1:
        rig = hard_rigs.in_a_square_tray(rng, rig)
    elif setting < 0.3:
        rig = hard_rigs.with_red_felt(rng, rig)
    elif setting < 0.45:
        rig = hard_rigs.among_prints(rng, rig)
    if rng.random() < 0.08:
        rig = hard_rigs.with_gothic_dice(rng, rig)
    if rng.random() < 0.25:
        rig = hard_rigs.with_emblem_dice(rng, rig)
    return rigs.under_a_ring_lamp(rng, rig) if rng.random() < 0.25 else rig


def commonness(rig: Rig) -> float:
    """Hard rigs are drawn often, as they show where the reader fails. In life they are this much rarer."""
    fancy = np.mean([is_fancy(style) for style in rig.styles])
    poor_build = rig.sensor.noise > 2.5 or rig.sensor.blur > 0.9 or np.percentile(rig.veil, 97) > 0.3
    return float(1 - (1 - FANCY_DICE) * fancy) * (POOR_BUILDS if poor_build else 1)


def is_fancy(style: Style) -> bool:
    faint_pips = max(style.body / style.pip, style.pip / style.body) < 3
    return bool(style.clarity) or style.grain is not None or faint_pips


def evening(seed: int, width: int) -> GeneratedEvening:
    cv2.setNumThreads(1)
    rng, build = np.random.default_rng(seed), BUILDS[seed % len(BUILDS)]
    rig = rig_of(rng, build, width)
    empty, sample, *rolls = (deal(rng, rig, kind) for kind in ("bare", "sample", *KINDS))
    return GeneratedEvening(build, empty, sample, rolls, seed % UNCALIBRATED_EVERY > 0, commonness(rig))


def kept_evening(folder: Path, seed: int, width: int) -> GeneratedEvening:
    return examples.kept(folder / f"evening-{seed}-{width}.pickle", lambda: evening(seed, width))


def number_of(label: Floats) -> int | None:
    """The number that a labelled face shows, if it has one."""
    kind = int(label[examples.KIND])
    if kind in (nets.ODD, nets.LOGO, examples.TOKEN):
        return None
    return kind - nets.NUMERAL if kind > nets.NUMERAL else kind


def label_at(labels: Floats, x: float, y: float, reach: float = 0.5) -> Floats | None:
    """The nearest label, if this point is within `reach` dice of it."""
    gaps = [math.dist((x, y), label[:2]) / label[examples.SIZE] for label in labels]
    return labels[np.argmin(gaps)] if gaps and min(gaps) < reach else None
