"""Trains the reader on generated scenes, on a CPU, going on from the shipped weights.

python -m tools.train --out build/models

It draws the scenes, trains the finder and the face networks side by side, and then fits the decision to them.
"""

import argparse
import json
import multiprocessing
import shutil
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from tools.train import fit, weights
from tools.train.examples import SEEDS, kept_examples
from tools.train.lessons import FaceLesson, FinderLesson, Lesson
from tools.train.models import NETWORKS
from tools.train.optimiser import Optimiser
from vision import networks

FIT_SEED = 600_000
WARM_UP, REPORT_EVERY = 200, 500  # steps


def rig_seeds(args: argparse.Namespace) -> range:
    return range(args.seed * SEEDS, args.seed * SEEDS + args.rigs)


def draw(folder: Path, seed: int) -> None:
    kept_examples(folder, seed)


def pace(step: int, steps: int) -> float:
    """The share of the full rate: it warms up quickly, holds, and falls for most of the run."""
    return min(step / WARM_UP, 1, (1.005 - step / steps) / 0.8)


def train(args: argparse.Namespace, kind: type[Lesson]) -> None:
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    rng, start = np.random.default_rng(args.seed), None if args.afresh else args.start
    examples = [example for seed in rig_seeds(args) for example in kept_examples(args.scenes, seed)]
    models = torch.nn.ModuleDict({name: weights.load(name, start) for name in NETWORKS})
    lesson, recent = kind(models, examples, args.bfloat16), []
    optimisers = [Optimiser(models[name], args.rate) for name in lesson.networks]
    for step in range(1, args.steps + 1):
        parts = lesson.losses(rng)
        sum(parts.values()).backward()
        for optimiser in optimisers:
            optimiser.step(pace(step, args.steps))
        recent.append([part.item() for part in parts.values()])
        if step % REPORT_EVERY == 0 or step == args.steps:
            means = (f"{part} {mean:.4f}" for part, mean in zip(parts, np.mean(recent, 0), strict=True))
            print(f"step {step} of {args.steps}:", *means, flush=True)
            recent.clear()
            for name in lesson.networks:
                weights.save(name, models[name], args.out)


def fit_decision(args: argparse.Namespace) -> None:
    networks.FOLDER = args.out  # the workers that are forked below read with the new weights
    with multiprocessing.get_context("fork").Pool() as pool:
        evenings = pool.map(partial(fit.outcomes, args.scenes), range(FIT_SEED, FIT_SEED + args.evenings), 1)
    decision = fit.fit([known for evening in evenings for known in evening])
    (args.out / "decision.json").write_text(json.dumps(decision.weights, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="the folder for the new weights")
    parser.add_argument(
        "--start", type=Path, default=networks.FOLDER, help="the folder of weights to go on from"
    )
    parser.add_argument("--afresh", action="store_true", help="start from random weights instead")
    parser.add_argument("--seed", type=int, default=1, help="from 1; each seed draws other scenes")
    parser.add_argument("--rigs", type=int, default=4000, help="each gives five scenes, and takes 1 MB")
    parser.add_argument("--scenes", type=Path, default=Path("build/scenes"), help="where scenes are kept")
    parser.add_argument("--steps", type=int, default=20_000, help="with 0, only the decision is fitted")
    parser.add_argument("--bfloat16", action="store_true", help="quicker on a CPU with AVX-512 BF16 or AMX")
    parser.add_argument("--rate", type=float, default=0.001, help="as a share of a layer's usual weight")
    parser.add_argument(
        "--evenings", type=int, default=2000, help="rigs to fit the decision on, 19 rolls each"
    )
    args = parser.parse_args()
    if args.start.resolve() != args.out.resolve():
        shutil.copytree(args.start, args.out, dirs_exist_ok=True)
    if args.steps:
        with multiprocessing.Pool() as pool:
            pool.map(partial(draw, args.scenes), rig_seeds(args))
            pool.map(partial(train, args), (FaceLesson, FinderLesson))
    fit_decision(args)


if __name__ == "__main__":
    main()
