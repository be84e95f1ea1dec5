"""How many presses the examples take, counted from each one's first throw."""

from collections.abc import Iterator

from tests.harness import EXAMPLES, Rig
from tools.bench.rows import Row


def presses_and_throws(example: str) -> tuple[int, int]:
    """Play an example, and count the presses after its first throw, and its throws."""
    set_up, rest = (EXAMPLES / f"{example}.play").read_text(encoding="utf-8").split("\nthrow ", 1)
    return Rig().play(set_up).presses_for(f"throw {rest}"), 1 + rest.count("\nthrow ")


def family_games() -> Iterator[Row]:
    for example, target in ("questmas", 100), ("yule-lads", 45):
        presses, _ = presses_and_throws(example)
        yield Row(f"Presses in `examples/{example}.play`", str(presses), str(target), presses <= target)
    presses, rolls = presses_and_throws("yule-lads-scene")
    yield Row(
        "Presses a roll in `examples/yule-lads-scene.play`",
        f"{presses / rolls:.1f}",
        "4",
        presses <= 4 * rolls,
    )


def the_fight() -> Iterator[Row]:
    for example, target in ("fight", 45), ("fight-round", 25):
        presses, _ = presses_and_throws(example)
        yield Row(f"Presses in `examples/{example}.play`", str(presses), str(target), presses <= target)
