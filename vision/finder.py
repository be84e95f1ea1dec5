"""The first look: where there may be dice, and whether there is a hand."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision import networks as nets
from vision.arrays import Floats
from vision.novelty import SQUARE, edges
from vision.sight import Face, Point
from vision.view import LEVEL, View

DIE = 15  # pixels across a die in the finder's window; it knows dice from half to twice that
FAINTEST = 0.1  # anything that the finder rates this high is looked at closely
NO_DIE = -1  # a cell's score, as log odds
FINGER = 4  # cells of the hand's grid
MOST = 160  # candidates


@dataclass(frozen=True)
class Window:
    """The part of the picture that the finder is shown, straightened and scaled."""

    matrix: Floats  # from its pixels to the picture's
    width: int
    height: int

    def to_picture(self, points: Floats) -> Floats:
        """Points are complex numbers."""
        pairs = np.stack([points.real, points.imag], -1).reshape(-1, 1, 2)
        return np.asarray(cv2.perspectiveTransform(pairs, self.matrix)[:, 0] @ (1, 1j))


def window_on(corners: Floats, size: float) -> Window:
    """The window on four corners, clockwise from the top left, in which dice of this size are usual."""
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1)
    width, height = (
        max(2, round(length / 2 * DIE / size / nets.CELL)) * nets.CELL
        for length in (top + bottom, left + right)
    )
    own = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    return Window(cv2.getPerspectiveTransform(own - 0.5, corners.astype(np.float32) - 0.5), width, height)


def whole_window(view: View, size: float) -> Window:
    return window_on(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (view.width, view.height), size)


@dataclass(frozen=True)
class Candidate:
    face: Face
    score: float  # how like a die it is, from 0 to 1


@dataclass(frozen=True)
class HandSigns:
    """The finder's evidence of a hand."""

    peak: float  # its scores, as log odds, on the likeliest finger's worth of the window
    sharpness: float  # of what it shows, dice apart, as a logarithm; a frosted floor blurs an arm overhead
    middle: Point


@dataclass(frozen=True)
class Survey:
    """What the finder saw in one window."""

    candidates: list[Candidate]  # the likeliest first
    hand: HandSigns


class Finder:
    def __init__(self) -> None:
        self._network = nets.load("finder")

    def find(self, view: View, window: Window) -> Survey:
        planes = view.window(window.matrix, window.width, window.height)
        self._network.setInput(planes)
        cells, hand = self._network.forward(["dice", "hand"])
        sharpness = sharpness_of(hand[0, 0], planes[0, LEVEL], cells[0, nets.FOUND])
        return Survey(candidates(cells[0], window), hand_in(hand[0, 0], sharpness, window))


def candidates(cells: Floats, window: Window) -> list[Candidate]:
    """Each cell on a die votes for its middle; votes that fall together are averaged."""
    rows, columns = np.nonzero(cells[nets.FOUND] > math.log(FAINTEST / (1 - FAINTEST)))
    if not len(rows):
        return []
    votes = cells[:, rows, columns].T.astype(float)
    scores = nets.sigmoid(votes[:, nets.FOUND])
    places = (columns + 1j * rows + (0.5 + 0.5j) + votes[:, nets.FOUND_SHIFT] @ (1, 1j)) * nets.CELL - (
        0.5 + 0.5j
    )
    sizes = np.exp(votes[:, nets.FOUND_SIZE].clip(-1, 1)) * nets.UNIT
    gaps = abs(places[:, None] - places) / sizes[:, None]
    leaders, weights = list[float](), []
    while len(leaders) < MOST and scores.any():
        best = scores.argmax()
        leaders.append(float(scores[best]))
        weights.append(scores * (gaps[best] < 0.25))
        scores[gaps[best] <= 0.45] = 0
    shares = np.square(weights)
    shares /= shares.sum(1, keepdims=True)
    middles, angles = shares @ places, np.angle(shares @ votes[:, nets.FOUND_ANGLE] @ (1, 1j)) / 4
    ends = window.to_picture(np.concatenate([middles, middles + shares @ sizes * np.exp(1j * angles)]))
    middles, edges = ends[: len(leaders)], ends[len(leaders) :] - ends[: len(leaders)]
    table = np.stack([middles.real, middles.imag, abs(edges), np.angle(edges)], 1).tolist()
    return [Candidate(Face(*row), score) for row, score in zip(table, leaders, strict=True)]


def sharpness_of(hand: Floats, light: Floats, dice: Floats) -> float:
    """The mean of the edges where the scores are for a hand and not for dice."""
    grid = dice.shape[::-1]
    steps = cv2.resize(edges(light)[1:, 1:], grid, interpolation=cv2.INTER_AREA)
    cover = cv2.resize(nets.sigmoid(hand), grid) ** 2 * (cv2.dilate(dice, SQUARE) < NO_DIE)
    return math.log(np.average(steps, weights=cover + 1e-9) + 0.02)


def hand_in(scores: Floats, sharpness: float, window: Window) -> HandSigns:
    cover = nets.sigmoid(scores) ** 2 + 1e-9  # squaring leaves out faint, widespread guesses
    rows, columns = np.indices(cover.shape) + 0.5
    [middle] = window.to_picture(np.array([np.average(columns + 1j * rows, weights=cover) * nets.HAND_CELL]))
    peak = np.sort(scores, None)[-FINGER:].mean()
    return HandSigns(float(peak), sharpness, (middle.real, middle.imag))
