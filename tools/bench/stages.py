"""Where a reading's time goes: python -m tools.bench.stages"""

import time
from collections import Counter
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

import cv2

from tools.bench.camera import BUILDS, handfuls
from vision import finder, inspector, search
from vision.arrays import Grey
from vision.landmarks import Landmarks
from vision.reader import Reader

RUNS = 30


class Stopwatch:
    """Gives each stage its own time, less that of the stages that it calls."""

    def __init__(self) -> None:
        self.spent = Counter()

    def timed(self, stage: str, work):
        def run(*arguments):
            others, started = self.spent.total(), time.perf_counter()
            result = work(*arguments)
            self.spent[stage] += 1000 * (time.perf_counter() - started) - (self.spent.total() - others)
            return result

        return run


def stages(reader: Reader, grey: Grey) -> Counter:
    watch, searcher = Stopwatch(), reader._searcher
    networks = {"finder": searcher._finder, "quick": searcher._quick, "face": searcher._inspector}
    with ExitStack() as stack:
        for name, owner in networks.items():
            network = owner._network
            forward = watch.timed(f"the {name} network", network.forward)
            timed = SimpleNamespace(setInput=network.setInput, forward=forward)
            stack.enter_context(patch.object(owner, "_network", timed))
        for stage, owner, name in (
            ("shrinking, and gathering candidates", finder.Finder, "find"),
            ("cutting out faces", inspector.Inspector, "inspect"),
            ("fitting pip patterns", search, "verdicts"),
            ("checking for a knock", Landmarks, "moved"),
        ):
            stack.enter_context(patch.object(owner, name, watch.timed(stage, getattr(owner, name))))
        runs = []
        for _ in range(RUNS):
            watch.spent = Counter()
            watch.timed("the rest", reader.read)(grey)
            runs.append(watch.spent)
    return min(runs, key=Counter.total)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    totals = [sum((stages(*still) for still in handfuls(build)), Counter()) for build in BUILDS]
    print("| Stage |", " | ".join(BUILDS), "|\n|---|---|---|")
    for stage, _ in totals[0].most_common():
        print(f"| {stage} |", " | ".join(f"{spent[stage] / spent.total():.0%}" for spent in totals), "|")
