"""The faces that players have answered for, by which a doubted die is known when it comes again.

It goes by pixels alone, so what was learnt outlasts a change of the networks.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import msgspec
import numpy as np
from msgspec import Meta

from vision.arrays import Picture
from vision.likeness import SIDE, Match, Probe, Template, close_up, without_rim
from vision.reading import VisionError
from vision.sight import Face, Sight

FORMAT = 1
MOST = 24  # faces for each number; the oldest makes room
TRIED = 3  # of each number, for one doubted die
WORTH_TRYING = 0.62  # the least rough likeness
SURELY_A_DIE = 0.9  # the reader's chance, from which only the number is in doubt
COLOUR_GAP, SIZE_RATIO = 25, 1.25  # within which two faces may be of one die


@dataclass(frozen=True)
class Tolerance:
    likeness: float
    mismatch: float

    def admits(self, match: Match) -> bool:
        return match.likeness >= self.likeness and match.mismatch <= self.mismatch


CONFUSABLE, ALIKE = Tolerance(0.8, 0.5), Tolerance(0.87, 0.38)
SAME_FACE, SAME_PICTURE = Tolerance(0.93, 0.28), Tolerance(0.99, 0.12)


class LearntFace(msgspec.Struct, frozen=True):
    """One face, as it is stored."""

    number: Annotated[int, Meta(ge=1, le=6)]  # that the camera sees, whichever its mount
    size: Annotated[float, Meta(gt=0)]  # over the longer side of the whole picture
    disputed: bool  # a clear reading says otherwise, so it may cast doubt but settles nothing
    picture: Annotated[bytes, Meta(min_length=3 * SIDE**2, max_length=3 * SIDE**2)]  # blue, green and red


class Versioned(msgspec.Struct):
    format: int
    faces: msgspec.Raw


class FaceFile(msgspec.Struct):
    format: int
    faces: Annotated[list[LearntFace], Meta(max_length=6 * MOST)]


@dataclass(frozen=True)
class DiePicture:
    """A die as it lay, kept in case a player answers for it."""

    face: Face
    size: float  # over the longer side of the whole picture
    close_up: Picture

    @classmethod
    def take(cls, picture: Picture, face: Face) -> Self:
        return cls(face, face.size / max(picture.shape[:2]), close_up(picture, face))

    def is_clearly_not(self, number: int) -> bool:
        return self.face.sure and not self.face.remembered and self.face.number != number


def snapshots(picture: Picture, sight: Sight) -> list[DiePicture]:
    shapes = (replace(shape, sure=False) for shape in sight.shapes)
    return [DiePicture.take(picture, face) for face in (*sight.faces, *shapes)]


def die_at(dice: Iterable[DiePicture], x: float, y: float) -> DiePicture | None:
    def gap(die: DiePicture) -> float:
        return math.dist((die.face.x, die.face.y), (x, y)) / die.face.size

    return min((die for die in dice if gap(die) < math.sqrt(0.5)), key=gap, default=None)


class FaceMemory:
    def __init__(self, answers: Iterable[LearntFace] = ()) -> None:
        self._templates = {answer: template_of(answer) for answer in answers}  # the oldest first

    def __len__(self) -> int:
        return len(self._templates)

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(FaceFile(FORMAT, list(self._templates)))) + b"\n"

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        """An empty file holds no faces."""
        if not text.strip():
            return cls()
        try:
            if msgspec.json.decode(text, type=Versioned).format > FORMAT:
                raise VisionError("it is from a newer yuletray; update this one, or use another file")
            return cls(msgspec.json.decode(text, type=FaceFile).faces)
        except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
            raise VisionError(f"not a file of faces ({error}); give one from 'yuletray learn'") from None

    def clear(self) -> None:
        self._templates = {}

    def learn(self, die: DiePicture, number: int | None, beside: Sequence[DiePicture] = ()) -> None:
        """Takes a player's word for the number that a die shows, or with `None` that it is no die.

        Earlier answers that say otherwise of such a face are forgotten. `beside` are the throw's other dice.
        """
        probe = Probe(die.close_up)
        for answer, match in list(self._matches(probe, MOST)):
            if answer.number != number or (SAME_PICTURE.admits(match) and is_same_die(die, answer, match)):
                del self._templates[answer]
        if number is None:
            return
        clear = (Template(without_rim(each.close_up)) for each in beside if each.is_clearly_not(number))
        disputed = die.is_clearly_not(number) or any(
            match and ALIKE.admits(match) for match in map(probe.match, clear)
        )
        answer = LearntFace(number, round(die.size, 5), disputed, without_rim(die.close_up).tobytes())
        self._templates[answer] = template_of(answer)
        for old in [each for each in self._templates if each.number == number][:-MOST]:
            del self._templates[old]

    def settle(self, picture: Picture, sight: Sight) -> Sight:
        """The sight, with the doubted faces that are known made sure. A clear reading is left as it is."""
        if not self._templates or sight.hand:
            return sight
        faces = [face if face.sure else self._recall(picture, face) or face for face in sight.faces]
        shapes = []
        for shape in sight.shapes:
            known = self._recall(picture, replace(shape, flat_die=0.0))
            if known and all(known.gap(face) > 0.75 for face in faces):  # or one die would count twice
                faces.append(known)
            else:
                shapes.append(shape)
        return replace(sight, faces=tuple(faces), shapes=tuple(shapes))

    def _recall(self, picture: Picture, face: Face) -> Face | None:
        if face.cocked:
            return None
        die = DiePicture.take(picture, face)
        matches = list(self._matches(Probe(die.close_up), TRIED))
        if len({answer.number for answer, _ in matches}) != 1 or not settles(die, matches):
            return None
        return replace(face, number=matches[0][0].number, sure=True, logo=False, remembered=True)

    def _matches(self, probe: Probe, most: int) -> Iterator[tuple[LearntFace, Match]]:
        """The faces that this one could be taken for, of the likeliest few of each number."""
        if not self._templates:
            return
        answers = list(self._templates)
        rough = probe.rough_likeness(np.array([each.sketches for each in self._templates.values()]))
        ranked = [answers[place] for place in np.argsort(-rough) if rough[place] > WORTH_TRYING]
        for number in range(1, 7):
            for answer in [each for each in ranked if each.number == number][:most]:
                if (match := probe.match(self._templates[answer])) and CONFUSABLE.admits(match):
                    yield answer, match


def template_of(answer: LearntFace) -> Template:
    return Template(np.frombuffer(answer.picture, np.uint8).reshape(SIDE, SIDE, 3))


def is_same_die(die: DiePicture, answer: LearntFace, match: Match) -> bool:
    ratio = die.size * match.zoom / answer.size
    return match.colour_gap < COLOUR_GAP and 1 / SIZE_RATIO < ratio < SIZE_RATIO


def settles(die: DiePicture, matches: Sequence[tuple[LearntFace, Match]]) -> bool:
    """For matches of one number. The less the reader backs it, the closer they must be."""
    face, number = die.face, matches[0][0].number
    alike = [(answer, match) for answer, match in matches if ALIKE.admits(match) and not answer.disputed]
    own = [match for answer, match in alike if is_same_die(die, answer, match)]
    if face.number == number and not face.logo:
        return bool(alike if face.flat_die >= SURELY_A_DIE else own)
    # One answer may be a slip of the finger, so it takes two to go against the reader's guess.
    needed = 1 if face.logo else 2
    return sum(map(SAME_FACE.admits, own)) >= needed or any(map(SAME_PICTURE.admits, own))
