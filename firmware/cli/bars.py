from collections.abc import Sequence

WIDTH = 40


def print_bars(rows: Sequence[tuple[str, float, str]]) -> None:
    """Prints a bar chart. Each row is a label, an amount, and the amount in words."""
    label_width = max(len(label) for label, _, _ in rows)
    most = max(amount for _, amount, _ in rows) or 1
    for label, amount, words in rows:
        print(f"{label:>{label_width}}  {'█' * round(WIDTH * amount / most):<{WIDTH}}  {words}")
