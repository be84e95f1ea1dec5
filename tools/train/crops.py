"""The crops that the face networks learn from, and the stock in which the hard ones are kept."""

import math
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from tools.train.batches import USUAL_SIZE, die_size, tensor
from tools.train.examples import ANGLE, COCKED, KIND, LEAN, SIZE, Example, X, Y
from vision import networks as nets
from vision.arrays import Floats
from vision.novelty import Novelty
from vision.sight import Face
from vision.synthetic.textures import on_the_edge
from vision.view import PLANES, View

ACROSS, DOWN = PLANES, PLANES + 1  # the planes that say which way a crop lies from the lens's axis
MIRRORED = 0.08  # a few cameras mirror their picture, in which a 2 is much like a 5


@dataclass(frozen=True)
class Crops:
    """Crops, each with the nearest die's label, whose x, y and size are relative to the crop's."""

    inputs: Tensor
    labels: Tensor
    under: Tensor
    weights: Tensor  # how many crops each stands for

    def only(self, index: Tensor) -> "Crops":
        return Crops(self.inputs[index], self.labels[index], self.under[index], self.weights[index])

    def flip(self, index: Tensor, axis: int) -> None:
        """Mirrors these crops left to right, if the axis is X, or else top to bottom."""
        inputs = self.inputs[index].flip(3 if axis == X else 2)
        inputs[:, :4] = inputs[:, [1, 0, 3, 2] if axis == X else [2, 3, 0, 1]]
        inputs[:, ACROSS + axis] *= -1
        self.inputs[index] = inputs
        self.labels[index, axis] *= -1

    def transpose(self, index: Tensor) -> None:
        planes = [0, 2, 1, 3, *range(4, PLANES), DOWN, ACROSS]
        self.inputs[index] = self.inputs[index][:, planes].transpose(2, 3)
        self.labels[index, :2] = self.labels[index, :2].flip(1)

    def turn_at_random(self) -> None:
        """Turns each crop by quarters and mirrors half of them, but fewer of those that show a numeral."""
        across, down, mirrored = torch.rand(3, len(self.labels)) < 0.5
        kinds = self.labels[:, KIND]
        mirrored &= (kinds <= nets.NUMERAL) | (kinds >= nets.LOGO) | (torch.rand(len(kinds)) < MIRRORED)
        self.flip(across, X)
        self.flip(down, Y)
        self.transpose(across ^ down ^ mirrored)


class Stock:
    """The latest crops. Cutting one costs more than learning from it, so each is used a few times."""

    def __init__(self, room: int) -> None:
        self._room, self.added = room, 0
        self._crops: Crops | None = None

    def add(self, crops: Crops) -> None:
        parts = crops.inputs.bfloat16(), crops.labels, crops.under, crops.weights
        if self._crops is None:
            self._crops = Crops(*(part.new_empty((self._room, *part.shape[1:])) for part in parts))
        places = (self.added + torch.arange(len(crops.labels))) % self._room
        for stored, part in zip(vars(self._crops).values(), parts, strict=True):
            stored[places] = part
        self.added += len(places)

    def draw(self, count: int) -> Crops:
        crops = self._crops.only(torch.randint(min(self.added, self._room), (count,)))
        crops.turn_at_random()
        return crops


def places_of(faces: list[Face]) -> Floats:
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
        labels = np.array([[1e4, 1e4, USUAL_SIZE, 0, nets.NOTHING, 0, 1]], np.float32)
    offsets = labels[:, :2] @ (1, 1j) - (places[:, :2] @ (1, 1j))[:, None]
    nearest = (abs(offsets) / labels[:, SIZE]).argmin(1)
    shifts = offsets[np.arange(len(places)), nearest] / (places[:, SIZE] * np.exp(1j * places[:, ANGLE]))
    rows = labels[nearest]
    rows[:, X], rows[:, Y], rows[:, SIZE] = shifts.real, shifts.imag, rows[:, SIZE] / places[:, SIZE]
    return rows


def false_alarms(found: Floats, dice: Floats) -> Floats:
    """The proposals that are on no die."""
    nearest = relative_labels(dice, found)
    return found[np.hypot(nearest[:, X], nearest[:, Y]) > 0.6 * nearest[:, SIZE]]


def crops_of(rng: Generator, example: Example, view: View, proposed: list[Face]) -> Crops:
    """Crops of what the finder proposed, of true dice, and of the other places that a reading looks at."""
    dice, found, size = example.labels, places_of(proposed), die_size(example)
    printed = dice[(dice[:, KIND] > nets.NUMERAL) & (dice[:, KIND] <= nets.LOGO)]
    novelty = Novelty(view.thumbnails, size, [Face(*die[:KIND].tolist()) for die in dice])
    anywhere = np.array([(*rng.random(2) * (view.width, view.height), size, rng.random())])
    edge = np.array([(*on_the_edge(rng, (view.height, view.width)), size, 0)])
    tray = np.array([(view.width / 2, view.height / 2, view.width * 0.56, 0)])
    places = np.concatenate(
        [
            jittered(rng, rng.permutation(found)[:40], 0.025, 0.07),
            jittered(rng, rng.permutation(dice)[:2], 0.06, 0.13),
            jittered(rng, rng.permutation(np.tile(printed, (2, 1)))[:10], 0.04, 0.1),
            jittered(rng, rng.permutation(dice[dice[:, LEAN] > COCKED])[:2], 0.1, 0.1),
            jittered(rng, false_alarms(found, dice)[:6], 0.1, 0.15),
            jittered(rng, places_of(novelty.patches()), 0.15, 0.15),
            jittered(rng, rng.permutation(dice)[:1], 0.4, 0.6),
            jittered(rng, anywhere, 0, 0.6),
            jittered(rng, edge, 0, 0.2),
            jittered(rng, tray[: int(not example.under)], 0.05, 0.2),
        ]
    )
    inputs = tensor([view.crops([Face(*place) for place in places.tolist()])])
    labels = torch.from_numpy(relative_labels(dice, places))
    return Crops(inputs, labels, torch.full((len(places),), example.under), torch.ones(len(places)))


def joined(several: list[Crops]) -> Crops:
    return Crops(
        *(torch.cat(parts) for parts in zip(*(vars(crops).values() for crops in several), strict=True))
    )
