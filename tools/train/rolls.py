"""Generated rolls with their truth, as a tray meets them: for fitting the decision, and for scoring."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from tools.train import examples, lettering
from vision import networks as nets
from vision.arrays import Floats, Grey, Picture
from vision.calibration import calibrate
from vision.reader import Reader
from vision.reading import Mount, VisionError
from vision.synthetic import rigs, scenes
from vision.synthetic.rigs import Rig
from vision.synthetic.scenes import Scene

USUAL_KINDS = ("plain",) * 12 + (
    "crowded",
    "slight lean",
    "cocked",
    "hand",
    "token",
    "pip in glare",
    "knocked",
    "empty",
)
OTHER_DICE = "numerals", "logo", "no d6"
MUST_REFUSE, MAY_REFUSE = ("cocked", "hand", "logo", "no d6"), ("token", "pip in glare", "knocked")
BUILDS = "good", "good", "harsh", "harsh", "above"


@dataclass(frozen=True)
class GeneratedRoll:
    kind: str
    lit: bytes
    dark: bytes | None
    labels: Floats  # as in `examples`

    def pictures(self) -> tuple[Picture, Grey | None]:
        return examples.unpacked(self.lit), examples.unpacked(self.dark) if self.dark else None


@dataclass(frozen=True)
class Evening:
    """One rig, its two pictures for calibrating, and a roll of each kind."""

    build: str
    empty: GeneratedRoll
    sample: GeneratedRoll
    rolls: list[GeneratedRoll]

    def reader(self) -> Reader:
        """Calibrated, unless it is a table seen from above."""
        if self.build == "above":
            return Reader(Mount.OVER)
        try:
            return Reader(
                calibration=calibrate(self.empty.pictures()[0], self.sample.pictures()[0], Mount.UNDER)
            )
        except VisionError:
            return Reader(Mount.UNDER)


def deal(rng: Generator, rig: Rig, kind: str) -> GeneratedRoll:
    counts = {"empty": 0, "bare": 0, "sample": 5, "crowded": rng.integers(11, 31)}
    if kind == "numerals":
        rig = examples.with_numeral_dice(rng, rig, 0.8)
    huddle = 0 if kind == "sample" else rng.choice([0, 0.8])
    dice = scenes.random_cubes(rng, rig, counts.get(kind, rng.integers(1, 11)), huddle)
    shown = [cube.faces[4 if rig.camera.under else 5] for cube in dice]
    kinds = [n + nets.NUMERAL if cube.style.stencils else n for n, cube in zip(shown, dice, strict=True)]
    if lean := {"cocked": (20, 45), "slight lean": (2, 8)}.get(kind):
        dice = scenes.lean_first(rng, dice, *lean)
    others = examples.polyhedra(rng, rig, dice, 1) if kind == "no d6" and rng.random() < 0.7 else ()
    if kind in ("logo", "no d6") and not others:
        stencil = lettering.logo(rng) if kind == "logo" else lettering.odd_face(rng)
        dice = examples.printed(dice[0], shown[0], stencil), *dice[1:]
        kinds[0] = nets.LOGO if kind == "logo" else nets.ODD
    scene = Scene(dice, polyhedra=others, seed=int(rng.integers(2**62)))
    if kind not in ("bare", "sample"):
        scene = replace(scene, lamps=rng.random() < 0.7, onlooker=rng.random() < 0.3)
    scene = replace(
        scene, hand=kind == "hand", tokens=int(kind == "token"), glare_spot=kind == "pip in glare"
    )
    shot = scenes.render(rig, scene, rng)
    frames, labels = [shot.lit, shot.dark], examples.labels_of(rig, scene, kinds, shot)
    if kind == "knocked":
        shift = rng.uniform(-0.04, 0.04, 2) * rig.camera.width
        frames = [None if frame is None else shifted(frame, shift) for frame in frames]
        labels[:, :2] += shift
    return GeneratedRoll(kind, *map(examples.packed, frames), labels)


def shifted(frame: Picture, shift: Floats) -> Picture:
    matrix = np.column_stack([np.eye(2), shift])
    return cv2.warpAffine(frame, matrix, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def evening(seed: int, width: int) -> Evening:
    cv2.setNumThreads(1)
    rng, build = np.random.default_rng(seed), BUILDS[seed % len(BUILDS)]
    rig = rigs.table_rig(rng, width) if build == "above" else rigs.tray_rig(rng, build == "harsh", width)
    empty, sample, *rolls = (deal(rng, rig, kind) for kind in ("bare", "sample", *USUAL_KINDS, *OTHER_DICE))
    return Evening(build, empty, sample, rolls)


def kept_evening(folder: Path, seed: int, width: int) -> Evening:
    return examples.kept(folder / f"evening-{seed}-{width}.pickle", lambda: evening(seed, width))


def number_of(label: Floats) -> int | None:
    """The number that a labelled face shows, if it has one."""
    kind = int(label[examples.KIND])
    if kind in (nets.ODD, nets.LOGO):
        return None
    return kind - nets.NUMERAL if kind > nets.NUMERAL else kind


def label_at(labels: Floats, x: float, y: float, reach: float = 0.5) -> Floats | None:
    """The nearest label, if this point is within `reach` dice of it."""
    gaps = [math.dist((x, y), label[:2]) / label[examples.SIZE] for label in labels]
    return labels[np.argmin(gaps)] if gaps and min(gaps) < reach else None
