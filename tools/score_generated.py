"""Reads generated rolls, and counts them as right, asked or wrong.

python -m tools.score_generated [--rolls 5000] [--seed N] [--lit-only]

Each rig is new. Two in three of those from below are calibrated, from two pictures of their own. A second
table sets the risk given to each die beside how often it came true. It needs the fonts that training needs.
"""

import argparse
import bisect
import math
import multiprocessing
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from tools.train import fit, rolls
from tools.train.examples import KIND, TOKEN
from vision import blink
from vision import networks as nets
from vision.decision import Decision
from vision.reading import Mount, Reading
from vision.risks import Cause

RISK_BANDS = 0.0003, 0.003, 0.03, 0.3, 1.0  # their upper ends

RiskyDie = tuple[float, bool]  # the chance given to its being wrong in any way, and whether it was


def is_correct(reading: Reading, roll: rolls.GeneratedRoll, mount: Mount) -> bool:
    """Whether every d6 is read, and nothing else. A token may be left out."""
    dice = roll.labels[~np.isin(roll.labels[:, KIND], (nets.ODD, TOKEN))]
    shown = [(7 - die.value if mount is Mount.UNDER else die.value, die.x, die.y) for die in reading.dice]
    return len(shown) == len(dice) and all(
        any(n == rolls.number_of(die) and rolls.label_at(die[None], x, y) is not None for n, x, y in shown)
        for die in dice
    )


def outcome(reading: Reading, roll: rolls.GeneratedRoll, mount: Mount) -> str:
    if not reading.sure:
        return "right" if roll.kind in rolls.MUST_ASK + rolls.MAY_ASK or not roll.legible else "asked"
    return "right" if roll.kind not in rolls.MUST_ASK and is_correct(reading, roll, mount) else "wrong"


def risky_dice(decision: Decision, outcomes: list[fit.KnownRisk]) -> list[RiskyDie]:
    by_die = defaultdict(list)
    for each in outcomes:
        if each.risk.find and each.risk.cause is not Cause.MISSED:
            by_die[each.risk.find.face].append(each)
    return [
        (
            1 - math.prod(1 - decision.chance(each.risk) for each in risks),
            any(each.came_true for each in risks),
        )
        for risks in by_die.values()
    ]


def score_evening(args: argparse.Namespace, seed: int) -> tuple[list[tuple[str, str]], list[RiskyDie]]:
    """The group and the outcome of each roll on one rig, and each die that was read."""
    evening = rolls.kept_evening(args.scenes, seed, fit.WIDTH)
    reader, scored, dice = evening.reader(), [], []
    for roll in evening.rolls:
        lit, dark = roll.pictures()
        blinks = evening.calibrated and not args.lit_only and dark is not None and blink.is_dark(lit, dark)
        findings, moved = reader.search(lit, dark if blinks else None)
        reading = reader.judge(replace(reader.decision.sight(findings), moved=moved))
        group = f"plain, {evening.build}" if roll.kind == "plain" else roll.kind
        scored.append((group, outcome(reading, roll, reader.mount)))
        dice += risky_dice(reader.decision, fit.outcomes_of(findings, roll))
    return scored, dice


def print_rolls(groups: dict[str, Counter]) -> None:
    print("| Rolls | n | Right | Asked | Wrong | Wrong, 95% upper bound |\n|---|---|---|---|---|---|")
    for group, counts in [*sorted(groups.items()), ("all", sum(groups.values(), Counter()))]:
        total, (right, asked, wrong) = counts.total(), (counts[k] for k in ("right", "asked", "wrong"))
        bound = upper_bound(wrong, total)
        print(f"| {group} | {total} | {right / total:.1%} | {asked} | {wrong} | {bound:.2%} |")


def print_risks(dice: list[RiskyDie]) -> None:
    bands = defaultdict(list)
    for chance, came_true in dice:
        bands[RISK_BANDS[bisect.bisect_left(RISK_BANDS, chance)]].append((chance, came_true))
    print("| Risk given, up to | Dice | Expected wrong | Wrong |\n|---|---|---|---|")
    for most, band in sorted(bands.items()):
        expected, found = map(sum, zip(*band, strict=True))
        print(f"| {most:.2%} | {len(band)} | {expected:.1f} | {found} |")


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
    parser.add_argument("--seed", type=int, default=700_000, help="of the first rig")
    parser.add_argument("--lit-only", action="store_true", help="leave out the dark frames")
    parser.add_argument("--scenes", type=Path, default=Path("build/scenes"), help="where scenes are kept")
    parser.add_argument("--jobs", type=int, default=None, help="processes; by default, one a core")
    args = parser.parse_args()
    groups, every_die = defaultdict(Counter), []
    seeds = range(args.seed, args.seed + math.ceil(args.rolls / len(rolls.KINDS)))
    with multiprocessing.Pool(args.jobs) as pool:
        for scored, dice in pool.imap(partial(score_evening, args), seeds):
            every_die += dice
            for group, result in scored:
                groups[group][result] += 1
    print_rolls(groups)
    print()
    print_risks(every_die)


if __name__ == "__main__":
    main()
