"""Reads generated rolls, and counts them as right, asked or wrong.

python -m tools.score_generated [--rolls 5000] [--seed N] [--jobs N]

Each rig is new, and is calibrated from two pictures of its own unless it is a table seen from above.
"""

import argparse
import math
import multiprocessing
from collections import Counter, defaultdict
from collections.abc import Iterator

import cv2
import numpy as np

from vision.calibration import calibrate
from vision.reader import Reader
from vision.reading import Mount, Reading, VisionError
from vision.synthetic import rigs, scenes
from vision.synthetic.scenes import Scene

WIDTH = 768
MUST_REFUSE, MAY_REFUSE = ("cocked", "hand"), ("token", "pip in glare", "knocked")
KINDS = ("plain",) * 12 + ("crowded", "slight lean") + MUST_REFUSE + MAY_REFUSE + ("empty",)
BUILDS = "good", "good", "harsh", "harsh", "above"


def deal(rng, rig, kind: str) -> tuple[np.ndarray, Scene]:
    count = {"empty": 0, "crowded": rng.integers(11, 31)}.get(kind, rng.integers(1, 11))
    dice = scenes.random_cubes(rng, rig, count, huddle=rng.choice([0, 0.8]))
    if lean := {"cocked": (20, 45), "slight lean": (2, 8)}.get(kind):
        dice = scenes.lean_first(rng, dice, *lean)
    scene = Scene(
        dice,
        lamps=rng.random() < 0.7,
        onlooker=rng.random() < 0.3,
        hand=kind == "hand",
        tokens=int(kind == "token"),
        glare_spot=kind == "pip in glare",
        seed=int(rng.integers(2**62)),
    )
    return scenes.render(rig, scene, rng)[0], scene


def reader_for(rng, rig) -> Reader:
    if not rig.camera.under:
        return Reader(Mount.OVER)
    empty, sample = (scenes.render(rig, Scene(scenes.random_cubes(rng, rig, n, 0)), rng)[0] for n in (0, 5))
    try:
        return Reader(calibration=calibrate(empty, sample, Mount.UNDER))
    except VisionError:
        return Reader(Mount.UNDER)


def matches(reading: Reading, rig, scene: Scene, shift) -> bool:
    faces = [(scenes.truth(rig, cube), cube.faces[5]) for cube in scene.cubes]
    return len(reading.dice) == len(faces) and all(
        any(
            d.value == top and math.dist(np.subtract((d.x, d.y), shift), (f.x, f.y)) < f.size / 2
            for d in reading.dice
        )
        for f, top in faces
    )


def rolls(seed: int) -> Iterator[tuple[str, str, np.ndarray, Reading]]:
    """For each roll on one rig: its group, its outcome, its picture and what was read."""
    rng, build = np.random.default_rng(seed), BUILDS[seed % len(BUILDS)]
    rig = rigs.table_rig(rng, WIDTH) if build == "above" else rigs.tray_rig(rng, build == "harsh", WIDTH)
    reader = reader_for(rng, rig)
    for kind in KINDS:
        picture, scene = deal(rng, rig, kind)
        shift = rng.uniform(-0.04, 0.04, 2) * WIDTH * (kind == "knocked")
        if kind == "knocked":
            matrix = np.column_stack([np.eye(2), shift])
            picture = cv2.warpAffine(picture, matrix, picture.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        reading = reader.read(picture)
        if reading.sure:
            outcome = "right" if kind not in MUST_REFUSE and matches(reading, rig, scene, shift) else "wrong"
        else:
            outcome = "right" if kind in MUST_REFUSE + MAY_REFUSE else "asked"
        yield (build if kind == "plain" else kind), outcome, picture, reading


def outcomes(seed: int) -> list[tuple[str, str]]:
    cv2.setNumThreads(1)
    return [roll[:2] for roll in rolls(seed)]


def upper_bound(wrong: int, total: int) -> float:
    """The highest rate at which so few would still turn up one time in twenty (Clopper and Pearson)."""
    low, high = wrong / total, 1.0
    for _ in range(40):
        rate = (low + high) / 2
        logs = (
            math.log(math.comb(total, k)) + k * math.log(rate) + (total - k) * math.log1p(-rate)
            for k in range(wrong + 1)
        )
        low, high = (rate, high) if sum(map(math.exp, logs)) > 0.05 else (low, rate)
    return high


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rolls", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=500_000, help="of the first rig")
    parser.add_argument("--jobs", type=int, default=None, help="processes; by default, one a core")
    args = parser.parse_args()
    groups = defaultdict(Counter)
    seeds = range(args.seed, args.seed + math.ceil(args.rolls / len(KINDS)))
    with multiprocessing.Pool(args.jobs) as pool:
        for rig in pool.imap(outcomes, seeds):
            for group, outcome in rig:
                groups[group][outcome] += 1
    groups["all"] = sum(groups.values(), Counter())
    print("| Rolls | n | Right | Asked | Wrong | Wrong, 95% upper bound |\n|---|---|---|---|---|---|")
    for group, counts in groups.items():
        total, (right, asked, wrong) = counts.total(), (counts[k] for k in ("right", "asked", "wrong"))
        bound = upper_bound(wrong, total)
        print(f"| {group} | {total} | {right / total:.1%} | {asked} | {wrong} | {bound:.2%} |")


if __name__ == "__main__":
    main()
