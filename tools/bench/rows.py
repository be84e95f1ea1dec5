"""The rows of the benchmark's table, and the sums behind them."""

from typing import NamedTuple

import psutil


class Row(NamedTuple):
    measure: str
    found: str
    target: str = ""
    met: bool | None = None


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def resident_mb() -> float:
    return psutil.Process().memory_info().rss / 2**20


def flat(measure: str, early: tuple[float, float], late: tuple[float, float]) -> Row:
    """Compares the time for each item and the memory, early in a long run and at its end."""
    found = f"{early[0]:.2f} then {late[0]:.2f} ms; {early[1]:.0f} then {late[1]:.0f} MB"
    return Row(measure, found, "the same", late[0] <= 1.3 * early[0] and late[1] <= early[1] + 4)
