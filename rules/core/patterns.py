"""What dice games look for in a throw: how many of each face, pairs, triples and runs."""

from itertools import groupby

from rules.core.dice import FACES, Dice

SHORTEST_RUN = 3
MOST_DICE_FOR_SETS = 6  # with more, nearly every face makes a pair, so each is counted instead
_SETS = {2: "pair of", 3: "triple", 4: "four", 5: "five", 6: "six"}


def face_counts(dice: Dice) -> list[int]:
    """Count the 1s, the 2s, and so on."""
    return [dice.count(face) for face in FACES]


def faces_thrown(times: int, dice: Dice) -> list[int]:
    """Return the faces that came up exactly so many times."""
    return [face for face in FACES if dice.count(face) == times]


def longest_run(dice: Dice) -> list[int]:
    """Return the most faces in a row that all came up; of two such runs, the higher."""
    runs = [list(run) for thrown, run in groupby(FACES, lambda face: face in dice) if thrown]
    return max(reversed(runs), key=len, default=[])


def patterns_in_words(dice: Dice) -> str:
    """Word the patterns, such as "Triple 5s, pair of 2s". Empty if there are none."""
    if len(dice) > MOST_DICE_FOR_SETS:
        parts = [f"{face}s:{dice.count(face)}" for face in FACES if face in dice]
    else:
        parts = [f"{_SETS[times]} {face}s" for times in reversed(_SETS) for face in faces_thrown(times, dice)]
    if len(run := longest_run(dice)) >= SHORTEST_RUN:
        parts.append(f"run {run[0]}-{run[-1]}")
    return ", ".join(parts).capitalize()
