import os
import subprocess
import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    found: str
    target: str
    met: bool


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def best(work: Callable[[], object], runs: int = 7) -> float:
    """Whatever else the machine does only adds time, so the least is the truest."""
    return min(milliseconds(work) for _ in range(runs))


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def resident_mb() -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1024


def flat(measure: str, early: tuple[float, float], late: tuple[float, float]) -> Row:
    """Compares the time for each item and the memory, early in a long run and at its end."""
    found = f"{early[0]:.2f} then {late[0]:.2f} ms; {early[1]:.0f} then {late[1]:.0f} MB"
    return Row(measure, found, "the same", late[0] <= 1.3 * early[0] and late[1] <= early[1] + 4)
