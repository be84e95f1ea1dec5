"""Cuts examples into batches, through the same code that cuts a picture for reading."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.random import Generator

from tools.train.examples import ANGLE, HAND_STEP, KIND, SIZE, Example, X, Y, unpacked
from vision import finder
from vision import networks as nets
from vision.arrays import Floats, to_grey
from vision.sight import Face
from vision.synthetic import colours
from vision.view import Layer, View, thumbnail

WINDOW = 192, 144  # what the finder learns from at a time
MOST_LABELS = 40
USUAL_SIZE = 40  # of a die, in the pixels of a scene that has none


def random_view(rng: Generator, example: Example) -> View:
    """The example in a random tone, with or without its colour, its dark frame and its empty tray."""
    gamma, gain, lift = math.exp(rng.uniform(-0.3, 0.4)), rng.uniform(190, 290), 30 * rng.random() ** 4
    tone = np.clip((np.arange(256) / 255) ** gamma * gain + lift, 0, 255).astype(np.uint8)
    lit, dark, empty = unpacked(example.lit), None, None
    if rng.random() < 0.2:
        lit = to_grey(lit)
    elif rng.random() < 0.3 and not example.hand.any():
        lit = cv2.cvtColor(lit, cv2.COLOR_BGR2RGB)
    elif rng.random() < 0.3 and not example.under:  # or colour alone would pass for a hand
        flesh = colours.fleshy(rng)[:3, 0] ** (1 / colours.GAMMA)
        lit = cv2.transform(lit, flesh * colours.LUMA * 0.75 + np.eye(3) * 0.25)
    if example.dark and rng.random() < 0.4:
        dark = cv2.LUT(unpacked(example.dark), tone)
    if example.empty and rng.random() < 0.7:
        empty = thumbnail(cv2.imdecode(np.frombuffer(example.empty, np.uint8), cv2.IMREAD_GRAYSCALE))
    return View(cv2.LUT(lit, tone), dark, empty)


def die_size(example: Example) -> float:
    return float(np.median(example.labels[:, SIZE])) if len(example.labels) else USUAL_SIZE


def tensor(arrays: list[Floats]) -> torch.Tensor:
    return torch.from_numpy(np.concatenate(arrays)).contiguous(memory_format=torch.channels_last)


def finder_batch(rng: Generator, examples: list[Example]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Windows at random places and scales, the hands in them, and their labels."""
    windows, hands, labels = [], [], np.zeros((len(examples), MOST_LABELS, 6), np.float32)
    for example, rows in zip(examples, labels, strict=True):
        view = random_view(rng, example)
        scale = die_size(example) / finder.DIE * math.exp(rng.normal(0, 0.22 if rng.random() < 0.85 else 0.7))
        step = cmath.rect(scale, rng.normal(0, 0.02) + math.pi * rng.integers(2))
        slack = np.maximum(abs(np.array([view.width, view.height]) - np.multiply(WINDOW, scale)) / 2, 10)
        middle = complex(*(np.array([view.width, view.height]) / 2 + rng.uniform(-1, 1, 2) * slack))
        corner = middle - step * complex(*WINDOW) / 2
        matrix = np.array(
            [[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag], [0, 0, 1]]
        )
        if mirrored := rng.random() < 0.5:
            matrix = matrix @ np.array([[-1, 0, WINDOW[0] - 1], [0, 1, 0], [0, 0, 1]])
        windows.append(view.window(matrix, *WINDOW))
        hands.append(Layer(example.hand, 1 / HAND_STEP).warp(matrix, WINDOW)[None, None] / np.float32(255))
        moved = example.labels.copy()
        moved[:, :2] = (moved[:, :2] - matrix[:2, 2]) @ np.linalg.inv(matrix[:2, :2]).T
        moved[:, SIZE] /= scale
        moved[:, ANGLE] = (moved[:, ANGLE] - cmath.phase(step)) * (-1 if mirrored else 1)
        rows[: len(moved)] = moved
    return tensor(windows), tensor(hands), torch.from_numpy(labels)


@dataclass(frozen=True)
class Crops:
    """Crops, each with the nearest die's label, whose x, y and size are relative to the crop's."""

    inputs: torch.Tensor
    labels: torch.Tensor
    under: torch.Tensor

    def only(self, index: torch.Tensor) -> "Crops":
        inputs = self.inputs[index].contiguous(memory_format=torch.channels_last)
        return Crops(inputs, self.labels[index], self.under[index])


def proposals(looker: finder.Finder, example: Example) -> Floats:
    """Where the finder sees dice, rightly or not, as rows of x, y, size and angle."""
    view = View(unpacked(example.lit))
    faces = [each.face for each in looker.find(view, finder.whole_window(view, die_size(example))).candidates]
    return np.array([(f.x, f.y, f.size, f.angle) for f in faces], np.float32).reshape(-1, 4)


def jittered(rng: Generator, places: Floats, miss: float, stretch: float) -> Floats:
    """The places, off by about `miss` dice and `stretch` octaves, and turned by random quarters."""
    x, y, size, angle = places[:, :4].T
    dx, dy, grow, twist = rng.normal(size=(4, len(x))) * rng.uniform(0.4, 1.6, len(x))
    twist = (
        twist * np.where(rng.random(len(x)) < 0.05, 0.6, 0.05) + rng.integers(4, size=len(x)) * math.pi / 2
    )
    return np.stack(
        [x + dx * miss * size, y + dy * miss * size, size * 2 ** (grow * stretch), angle + twist], 1
    )


def relative_labels(labels: Floats, places: Floats) -> Floats:
    if not len(labels):
        labels = np.array([[1e4, 1e4, USUAL_SIZE, 0, nets.NOTHING, 0]], np.float32)
    offsets = labels[:, :2] @ (1, 1j) - (places[:, :2] @ (1, 1j))[:, None]
    nearest = (abs(offsets) / labels[:, SIZE]).argmin(1)
    shifts = offsets[np.arange(len(places)), nearest] / (places[:, SIZE] * np.exp(1j * places[:, ANGLE]))
    rows = labels[nearest]
    rows[:, X], rows[:, Y], rows[:, SIZE] = shifts.real, shifts.imag, rows[:, SIZE] / places[:, SIZE]
    return rows


def face_batch(rng: Generator, examples: list[Example], proposed: list[Floats]) -> Crops:
    """Crops of what the finder proposed, of true dice, and of a few places beside them."""
    inputs, labels, under = [], [], []
    for example, found in zip(examples, proposed, strict=True):
        view, dice = random_view(rng, example), example.labels
        anywhere = np.array([(*rng.random(2) * (view.width, view.height), die_size(example), rng.random())])
        places = np.concatenate(
            [
                jittered(rng, rng.permutation(found)[:20], 0.025, 0.07),
                jittered(rng, rng.permutation(dice)[:3], 0.06, 0.13),
                jittered(rng, dice[dice[:, KIND] > nets.NUMERAL], 0.04, 0.1),
                jittered(rng, rng.permutation(dice)[:1], 0.4, 0.6),
                jittered(rng, anywhere, 0, 0.6),
            ]
        )
        inputs.append(view.crops([Face(*place) for place in places.tolist()]))
        labels.append(relative_labels(dice, places))
        under += [example.under] * len(places)
    return Crops(tensor(inputs), torch.from_numpy(np.concatenate(labels)), torch.tensor(under))
