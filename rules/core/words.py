"""Small pieces of English that every game needs."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice_count(count: int | range) -> str:
    if isinstance(count, int):
        return counted(count, "die", "dice")
    return dice_count(count[0]) if len(count) == 1 else f"{count[0]} to {count[-1]} dice"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
