"""The close look: what each candidate is, from the picture at its full resolution."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision import networks as nets
from vision.arrays import Floats
from vision.finder import Candidate
from vision.reading import Mount
from vision.sight import Face
from vision.spots import spots_on
from vision.view import Appearance, View, appearances

# The chances of what a candidate is: nothing, a face of 1 to 6 (pips or a numeral), an odd thing, or a logo.
NOTHING, ODD, LOGO = 0, 7, 8
FOLD = np.eye(9)[[NOTHING, *range(1, 7), ODD, *range(1, 7), LOGO]]  # from the networks' kinds to those
# Odd things are far rarer in life than in training. This is added to the networks' scores.
IN_LIFE = math.log(0.25) * FOLD[:, ODD]
STEPS = 0, 0.27, 0.27j, -0.27, -0.27j  # dice from a place to each of the looks round it
COUNTED = 5  # a number is about this many times less doubtful when a count of the spots agrees


@dataclass(frozen=True)
class Find:
    """A candidate, and what the close look made of it."""

    face: Face  # moved to where the network says that the die is
    score: float  # the finder's
    chances: tuple[float, ...]
    cocked: float
    in_numerals: float  # the part of the chances of 1 to 6 that is for numerals, not pips
    appearance: Appearance
    quick: bool  # only the quick network has seen it
    glare: bool = False  # it could hide the pip that tells a 2 from a 3, or a 4 from a 5
    crowded_out: bool = False  # a more believable find leaves too little room for it
    novelty: float = 0.0  # for what shows no face: how much is new there, and explained by no die
    spots: tuple[int, ...] = ()  # as counted, which is not done for a quick look

    @cached_property
    def kind(self) -> int:
        return self.chances.index(max(self.chances))

    @property
    def candidate(self) -> Candidate:
        return Candidate(self.face, self.score)

    @property
    def numeral(self) -> bool:
        return NOTHING < self.kind < ODD and 2 * self.in_numerals > sum(self.chances[1:ODD])

    @property
    def doubt(self) -> float:
        """A rough chance that it is not what it seems, or not lying flat, to say how closely to look."""
        if self.kind == NOTHING:
            # A missed die is the worse mistake, and some doubt remains if the finder was sure.
            return (1.004 - self.chances[NOTHING]) * math.sqrt(self.score)
        misread = (1 - max(self.chances)) / (COUNTED if self.counted == 1 else 1)
        return misread + self.cocked / 5  # cocked dice are rarer than in training

    @property
    def has_pips(self) -> bool:
        return NOTHING < self.kind < ODD and not self.numeral

    @property
    def counted(self) -> float:
        """The share of the counts of its spots that bear out its number."""
        return self.spots.count(self.kind) / len(self.spots) if self.has_pips and self.spots else 0


class Inspector:
    def __init__(self, mount: Mount) -> None:
        self._quick, self._full = nets.load("quick"), nets.load("face")
        self._cocked = nets.COCKED_UNDER if mount is Mount.UNDER else nets.COCKED_OVER

    def inspect(self, view: View, candidates: Sequence[Candidate], quick: bool) -> list[Find]:
        if not candidates:
            return []
        crops = view.crops([each.face for each in candidates])
        finds = self._finds(candidates, self._answers(crops, quick), appearances(crops), quick)
        return finds if quick else with_spots(view, finds)

    def look_round(self, view: View, places: Sequence[Candidate], usual_size: float) -> list[list[Find]]:
        """For each place, what a quick look sees there with the usual size, and just beside it.

        The finder may misjudge a die that is seen from the side, or that huddles among its own colour.
        """
        around = []
        for place in places:
            face = replace(place.face, size=usual_size)
            steps = (cmath.rect(face.size, face.angle) * step for step in STEPS)
            around += [
                Candidate(replace(face, x=face.x + s.real, y=face.y + s.imag), place.score) for s in steps
            ]
        finds = self.inspect(view, around, quick=True)
        return [finds[start : start + len(STEPS)] for start in range(0, len(finds), len(STEPS))]

    def study(self, view: View, finds: Sequence[Find]) -> list[Find]:
        """The mean of the full network's answers to each find, turned four ways."""
        if not finds:
            return []
        turned = [
            replace(find.face, angle=find.face.angle + turn * math.pi / 2, size=find.face.size * zoom)
            for find in finds
            for turn, zoom in enumerate((0.93, 1, 1.07, 1))
        ]
        said = self._answers(view.crops(turned), quick=False).reshape(len(finds), 4, -1).mean(1)
        said[:, nets.SHIFT], said[:, nets.SIZE] = 0, 0
        candidates = [find.candidate for find in finds]
        return with_spots(
            view, self._finds(candidates, said, [find.appearance for find in finds], quick=False)
        )

    def _answers(self, crops: Floats, quick: bool) -> Floats:
        network = self._quick if quick else self._full
        network.setInput(crops)
        return network.forward().reshape(len(crops), -1).astype(float)

    def _finds(
        self, candidates: Sequence[Candidate], said: Floats, looks: list[Appearance], quick: bool
    ) -> list[Find]:
        kinds = nets.softmax(said[:, nets.KINDS] + IN_LIFE)
        chances, cocked = (kinds @ FOLD).tolist(), nets.sigmoid(said[:, self._cocked]).tolist()
        numeral = kinds[:, nets.NUMERAL + 1 : nets.NUMERAL + 7].sum(1).tolist()
        finds = []
        for n, (candidate, answer) in enumerate(zip(candidates, said.tolist(), strict=True)):
            face = corrected(candidate.face, answer, chances[n])
            finds.append(
                Find(face, candidate.score, tuple(chances[n]), cocked[n], numeral[n], looks[n], quick)
            )
        return finds


def with_spots(view: View, finds: list[Find]) -> list[Find]:
    counted = iter(spots_on(view, [find.face for find in finds if find.kind != NOTHING]))
    return [find if find.kind == NOTHING else replace(find, spots=next(counted)) for find in finds]


def corrected(face: Face, answer: list[float], chances: list[float]) -> Face:
    """The face with its likeliest number, moved to the die's true middle if there is a die."""
    number = max(range(1, 7), key=chances.__getitem__)
    if chances[NOTHING] > 0.9:
        return replace(face, number=number)
    across, down = (min(0.5, max(-0.5, part)) for part in answer[nets.SHIFT])
    shift = complex(across, down) * cmath.rect(face.size, face.angle)
    size = face.size * math.exp(min(0.6, max(-0.6, answer[nets.SIZE])))
    return Face(face.x + shift.real, face.y + shift.imag, size, face.angle, number)
