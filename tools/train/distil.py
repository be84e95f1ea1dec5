"""Teaches the quick network to answer as the face network does: python -m tools.train.distil --out DIR

It learns from the crops that the finder proposes, and needs only the two ONNX files in `vision/models`.
"""

import argparse
import multiprocessing
import time
from functools import cache
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F

from tools.train import losses
from tools.train.examples import SEEDS, SIZE, example
from tools.train.export import export
from tools.train.models import quick_network
from tools.train.optimiser import Optimiser
from vision import networks as nets
from vision.finder import Finder
from vision.inspector import answers, crop, outward, planes
from vision.reading import Mount

TAKES = 3  # of each scene, each in another tone and at another scale
SOFTNESS = 2  # the teacher's doubts are easier to learn from odds that are less extreme


@cache
def teachers():
    return Finder(Mount.UNDER), nets.load("face")


def lessons(seed: int) -> list:
    """Of one scene: the crops, their ways outward, the teacher's answers, and whether it is from below."""
    picture, _, dice, under = example(seed)
    (finder, teacher), rng = teachers(), np.random.default_rng(seed)
    size = np.median(dice[dice[:, SIZE] > 0, SIZE]) if dice[:, SIZE].any() else 40
    torch.manual_seed(seed)
    takes = []
    for grey in losses.retoned(torch.from_numpy(picture).expand(TAKES, 1, -1, -1)).byte().numpy()[:, 0]:
        if faces := [each.face for each in finder.find(grey, max(20, size * rng.uniform(0.8, 1.25)))[0]]:
            crops, ways = np.stack([crop(grey, face) for face in faces]), outward(grey, faces)
            takes.append((crops, ways, answers(teacher, planes(crops, ways)), np.full(len(faces), under)))
    return takes


def turned(crops, ways, taught, symmetry: int):
    """One of a square's eight symmetries, applied to the crops and to all that has a direction."""
    arrows = torch.stack([ways, taught[:, nets.SHIFT]])
    for axis in 0, 1:
        if symmetry >> axis & 1:
            crops, arrows[..., axis] = crops.flip(2 - axis), -arrows[..., axis]
    if symmetry & 4:
        crops, arrows = crops.transpose(1, 2), arrows.flip(2)
    ways, taught[:, nets.SHIFT] = arrows
    return crops, ways, taught


def loss(said, taught, under):
    odds = (taught[:, nets.KIND] / SOFTNESS).softmax(1)
    die = 1 - taught[:, nets.KIND].softmax(1)[:, nets.NOTHING]
    lean, true_lean = (
        torch.where(under, each[:, nets.COCKED_UNDER], each[:, nets.COCKED_OVER]) for each in (said, taught)
    )
    return (
        F.cross_entropy(said[:, nets.KIND] / SOFTNESS, odds)
        + 2 * losses.bce(lean / SOFTNESS, (true_lean / SOFTNESS).sigmoid()).mean()
        + 2 * losses.mean((said - taught)[:, nets.SHIFT.start :].abs().mean(1), die)
    )


def train(columns, seconds: float, batch: int = 192, rate: float = 0.003):
    torch.manual_seed(0)
    model = quick_network().to(memory_format=torch.channels_last)
    optimiser, start, steps, recent = Optimiser(model, "cpu"), time.monotonic(), 0, 0.0
    while (done := (time.monotonic() - start) / seconds) < 1:
        index = torch.randint(len(columns[0]), (batch,))
        *lesson, under = (column[index] for column in columns)
        crops, ways, taught = turned(*lesson, steps % 8)
        inputs = torch.from_numpy(planes(crops.contiguous().numpy(), ways.numpy()))
        wrongness = loss(
            model(inputs.contiguous(memory_format=torch.channels_last)).flatten(1), taught, under
        )
        model.zero_grad()
        wrongness.backward()
        optimiser.pace(rate, done)
        optimiser.step()
        steps, recent = steps + 1, 0.998 * recent + 0.002 * wrongness.item()
        if steps % 2000 == 0:
            print(f"{done:.0%}, {steps} steps: {recent:.4f}", flush=True)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="for quick.onnx")
    parser.add_argument("--round", type=int, default=6, help="each round draws other scenes")
    parser.add_argument("--seconds", type=float, default=2400)
    parser.add_argument("--scenes", type=int, default=14_000)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    with multiprocessing.Pool() as pool:
        scenes = pool.map(lessons, range(args.round * SEEDS, args.round * SEEDS + args.scenes), 50)
    takes = [take for scene in scenes for take in scene]
    columns = [torch.from_numpy(np.concatenate(parts)) for parts in zip(*takes, strict=True)]
    export("quick", train(columns, args.seconds), args.out)


if __name__ == "__main__":
    main()
