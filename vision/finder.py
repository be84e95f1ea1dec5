"""The first look: where there may be dice, and whether there is a hand."""

import math
from dataclasses import dataclass

import numpy as np

from vision import networks as nets
from vision.arrays import Floats, Grey, shrink
from vision.reading import Mount
from vision.sight import Face, Point

FAINTEST = 0.08  # anything that the finder rates this high is looked at closely
MOST = 80  # candidates
HAND_SCORE = -1  # a logit: dark hands are faint, but they are large
# In cells, each about as large as a die. Tables and bowls look more like skin than a ceiling does.
HAND_AREA = {Mount.UNDER: 14, Mount.OVER: 30}


@dataclass(frozen=True)
class Candidate:
    face: Face
    score: float  # how like a die it is, from 0 to 1
    odds: Floats  # of 1 to 6 pips, by the small picture alone


class Finder:
    def __init__(self, mount: Mount) -> None:
        self._hand_area = HAND_AREA[mount]
        self._network = nets.load("finder")

    def find(self, grey: Grey, size: float) -> tuple[list[Candidate], Point | None]:
        """Dice of half to twice this size, the likeliest first; and the middle of a hand."""
        rows, columns = (max(2, round(n * nets.USUAL_DIE / size / nets.CELL)) for n in grey.shape)
        small = shrink(grey, columns * nets.CELL, rows * nets.CELL)
        if small.min() == small.max():  # the network has never seen a blank, and makes things up
            return [], None
        self._network.setInput(nets.normalise(small)[None, None])
        cells, hand = self._network.forward(["dice", "hand"])
        step = grey.shape[1] / columns, grey.shape[0] / rows
        return candidates(cells[0], step), middle_of_hand(hand[0, 0], step, self._hand_area)


def candidates(cells: Floats, step: Point) -> list[Candidate]:
    """Each cell on a die votes for its middle; votes that fall together are averaged."""
    rows, columns = np.nonzero(cells[nets.FOUND] > math.log(FAINTEST / (1 - FAINTEST)))
    votes = cells[:, rows, columns].T.astype(float)
    scores = nets.sigmoid(votes[:, nets.FOUND])
    places = (np.stack([columns, rows], 1) + 0.5 + votes[:, nets.FOUND_SHIFT]) * step - 0.5
    sizes = np.exp(votes[:, nets.FOUND_SIZE].clip(-1, 1)) * nets.USUAL_DIE * step[0] / nets.CELL
    table = np.column_stack(
        [places, sizes, votes[:, nets.FOUND_ANGLE], nets.softmax(votes[:, nets.FOUND_PIPS])]
    )
    spots, leaders, weights = places @ (1, 1j), list[float](), []
    while len(leaders) < MOST and scores.any():
        best = scores.argmax()
        gaps = abs(spots - spots[best]) / sizes[best]
        leaders.append(float(scores[best]))
        weights.append(scores * (gaps < 0.25))
        scores[gaps <= 0.45] = 0
    shares = np.square(weights).reshape(len(leaders), len(table))
    return list(map(candidate, leaders, shares @ table / shares.sum(1, keepdims=True)))


def candidate(score: float, merged: Floats) -> Candidate:
    x, y, size, cosine, sine = merged[:5].tolist()
    face = Face(x, y, size, math.atan2(sine, cosine) / 4, int(merged[5:].argmax()) + 1, sure=False)
    return Candidate(face, score, merged[5:])


def middle_of_hand(scores: Floats, step: Point, least: int) -> Point | None:
    rows, columns = np.nonzero(scores > HAND_SCORE)
    if len(rows) < least:
        return None
    cells = nets.HAND_CELL / nets.CELL
    return float(columns.mean() + 0.5) * cells * step[0], float(rows.mean() + 0.5) * cells * step[1]
