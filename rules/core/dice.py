"""Other dice (d3, d8, d12, d66), made from real d6 read left to right."""

Dice = tuple[int, ...]
FACES = range(1, 7)
MOST_DICE = 30


def exactly(count: int) -> range:
    return range(count, count + 1)


def d66(dice: Dice) -> int:
    return 10 * dice[0] + dice[1]


def d3(die: int) -> int:
    return (die + 1) // 2


def d12(dice: Dice) -> int:
    return dice[1] + (6 if dice[0] >= 4 else 0)


def dice_for(choices: int) -> int:
    """Return the fewest dice that can pick one of so many."""
    count = 1
    while 6**count < choices:
        count += 1
    return count


def one_of(choices: int, dice: Dice) -> int | None:
    """Read dice as 1 to `choices`, each exactly as likely, or None to throw again. With 8, this is the d8."""
    number, outcomes = 0, 1
    for die in dice:
        number, outcomes = 6 * number + die - 1, 6 * outcomes
    picked = number // (outcomes // choices) + 1
    return picked if picked <= choices else None
