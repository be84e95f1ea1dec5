"""Trains the finder and the face network on generated pictures: python -m tools.train --out vision/models

Every spare core draws scenes while the GPU learns from all those drawn so far.
"""

import argparse
import multiprocessing
import os
import random
import time
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from torch import nn

from tools.train import losses
from tools.train.examples import SEEDS, example
from tools.train.export import export
from tools.train.models import Finder, face_network
from tools.train.optimiser import Optimiser

WIDTHS = 192, 256, 256, 320  # of the finder's pictures


class Store:
    """The examples drawn so far, on the device."""

    def __init__(self, supply, room: int, device: str) -> None:
        self.supply, self.room, self.count = supply, room, 0
        self.columns = [
            torch.zeros(room, *part.shape[1:], dtype=part.dtype, device=device) for part in self._next(None)
        ]
        self.filled = torch.zeros((), device=device)

    def _next(self, timeout):
        return [torch.from_numpy(part) for part in self.supply.next(timeout)]

    def top_up(self, timeout: float | None = 0) -> None:
        with suppress(multiprocessing.TimeoutError, StopIteration):
            parts = self._next(timeout)
            for column, part in zip(self.columns, parts, strict=True):
                column[self.count : self.count + len(part)] = part
            self.count += len(parts[0])
            self.filled.fill_(self.count)

    def batch(self, size: int):
        # Leaning to the newer examples, since the older have been seen more often.
        index = (torch.rand(size, device=self.filled.device) ** 0.6 * (self.filled - 1)).long()
        return [column[index] for column in self.columns]


def examples(first: int):
    return [np.stack(part) for part in zip(*map(example, range(first, first + 8)), strict=True)]


def as_graph(step, width: int):
    """The networks are so small that launching their kernels one by one takes longer than running them."""
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):
            step(width)
    torch.cuda.current_stream().wait_stream(stream)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step(width)
    return graph.replay


def save(models: nn.ModuleDict, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    copy = deepcopy(models).cpu()
    torch.save(copy.state_dict(), folder / "checkpoint.pt")
    for name, model in copy.items():
        export(name, model, folder)


def train(args, supply) -> nn.ModuleDict:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(args.round)
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    models = nn.ModuleDict({"finder": Finder(), "face": face_network()})
    if args.resume:
        models.load_state_dict(torch.load(args.resume))
    models.to(device, memory_format=torch.channels_last)
    if args.polish:
        models.eval()
        models["finder"].requires_grad_(False)
    learner = models["face"] if args.polish else models
    store, optimiser, recent = Store(supply, args.scenes, device), Optimiser(learner, device), {}
    while store.count < args.scenes // 100 + 8:
        store.top_up(None)

    def step(width: int) -> None:
        pictures, hands, dice, under = store.batch(args.batch)
        grey, hands, dice = losses.vary(pictures[:, None], hands[:, None], dice)
        parts, fooled = losses.finder_losses(models["finder"], grey, hands, dice, width)
        parts |= losses.face_losses(models["face"], grey, dice, under, fooled)
        models.zero_grad()
        sum(parts.values()).backward()
        optimiser.step()
        for name, value in parts.items():
            recent.setdefault(name, value.detach().clone()).lerp_(value.detach(), 0.005)

    graphs = {width: as_graph(step, width) for width in set(WIDTHS) if device == "cuda" and not args.eager}
    start, steps = time.monotonic(), 0
    while (done := (time.monotonic() - start) / args.seconds) < 1:
        optimiser.pace(args.rate, done)
        width = random.choice(WIDTHS)
        graphs[width]() if graphs else step(width)
        store.top_up()
        steps += 1
        if steps % 1000 == 0:
            figures = (f"{name} {value:.4f}" for name, value in recent.items())
            print(f"{done:.0%}, {steps} steps, {store.count} scenes:", *figures, flush=True)
            if device == "cpu":  # a run this slow is worth looking at, and resuming, on the way
                save(models, args.out)
    print(steps, "steps on", store.count, "scenes")
    return models


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--out", type=Path, required=True, help="for finder.onnx, face.onnx and checkpoint.pt"
    )
    parser.add_argument("--resume", type=Path, help="an earlier round's checkpoint.pt")
    parser.add_argument("--round", type=int, default=1, help="each round draws other scenes")
    parser.add_argument("--seconds", type=float, default=480)
    parser.add_argument("--scenes", type=int, default=160_000, help="at most; each takes 200 kB on the GPU")
    parser.add_argument("--batch", type=int, default=64)
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--polish", action="store_true", help="train only the face network: quick on a CPU")
    parser.add_argument("--eager", action="store_true", help="use no CUDA graphs")
    args = parser.parse_args()
    with multiprocessing.get_context("fork").Pool(max(1, os.cpu_count() - 1), os.nice, (5,)) as pool:
        first = args.round * SEEDS
        models = train(args, pool.imap_unordered(examples, range(first, first + args.scenes, 8)))
    save(models, args.out)


if __name__ == "__main__":
    main()
