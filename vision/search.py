"""Finds every die in a picture, looking at each no longer than it needs."""

import cmath
import statistics
from dataclasses import replace

import numpy as np

from vision.arrays import Grey, shrink
from vision.evidence import Find, apart, is_smudge, overlap
from vision.finder import Candidate, Finder
from vision.inspector import Inspector, Opinion
from vision.motion import Motion
from vision.reading import Mount
from vision.sight import Sight
from vision.verdict import verdicts

LARGEST = 2048  # pixels; a larger picture is shrunk first
SCALES = 28, 14, 7, 3.5  # dice across the picture, tried when their size is not known


class Searcher:
    """Not to be shared between threads. A `thorough` one has no quick network, and measures better."""

    def __init__(self, mount: Mount, thorough: bool = False) -> None:
        self._finder, self._inspector = Finder(mount), Inspector(mount, "face")
        self._quick = self._inspector if thorough else Inspector(mount, "quick")

    def search(self, grey: Grey, size: float | None = None, motion: Motion | None = None) -> Sight:
        """`size` is about that of a die, in pixels, if it is known; `motion` is since the frame before."""
        height, width = grey.shape
        if max(width, height) > LARGEST:
            factor = max(width, height) / (LARGEST / 2)
            small = shrink(grey, max(1, round(width / factor)), max(1, round(height / factor)))
            return self.search(small, size and size / factor).resized(width, height)
        finds: list[Find] = []
        if size is None:
            finds = self._survey(grey)
            sizes = [find.opinion.face.size for find in finds if find.belief > 0.8]
            size = statistics.median(sizes) if sizes else max(width, height) / SCALES[1]
        candidates, hand = self._finder.find(grey, size)
        finds = apart([*self._inspect(grey, candidates, motion), *finds])
        finds = apart([*finds, *self._hidden(grey, candidates, finds)])
        faces = verdicts(grey, [find for find in finds if find.has_face])
        shapes = tuple(find.opinion.face for find in finds if not find.has_face)
        return Sight(width, height, faces, shapes, hand)

    def _survey(self, grey: Grey) -> list[Find]:
        """The plainer dice, of any size."""
        found = (each for across in SCALES for each in self._finder.find(grey, max(grey.shape) / across)[0])
        finds = self._inspect(grey, [candidate for candidate in found if candidate.score > 0.5])
        return apart(find for find in finds if find.nothing < 0.3)

    def _inspect(self, grey: Grey, candidates: list[Candidate], motion: Motion | None = None) -> list[Find]:
        """The quick network, the full one, then four more views: each takes what the last left in doubt."""

        def moving(find: Find) -> bool:
            return motion is not None and motion.touches(find.opinion.face)

        glanced = opinions_of(self._quick, grey, candidates)
        plain, tumbling, doubted = [find for find in glanced if find.obvious], [], []
        for find in glanced:
            if find.askew and moving(find):
                tumbling.append(find)
            elif not (find.obvious or is_smudge(find, plain)):
                doubted.append(find.candidate)
        finds = opinions_of(self._inspector, grey, doubted)
        plain += [find for find in finds if find.plain]
        again = [
            self._again(grey, find)
            for find in finds
            if not any(overlap(find, other) for other in plain)
            and not (find.dismissed if moving(find) else find.plainly_nothing)
        ]
        return plain + tumbling + again

    def _hidden(self, grey: Grey, candidates: list[Candidate], finds: list[Find]) -> list[Find]:
        """A die in a huddle of its own colour has no outline, and the finder may aim beside it."""
        faces = [find.opinion.face for find in finds]
        around = [
            replace(each, face=replace(each.face, x=each.face.x + step.real, y=each.face.y + step.imag))
            for each in candidates
            if each.score > 0.2 and 0.45 < min(map(each.face.gap, faces), default=0) < 1.3
            for step in (cmath.rect(each.face.size / 4, each.face.angle) * 1j**turn for turn in range(4))
        ]
        hints = [
            replace(hint.candidate, face=hint.opinion.face)
            for hint in opinions_of(self._quick, grey, around)
            if hint.belief > 0.3 and not any(overlap(hint, find) for find in finds)
        ]
        return [
            found
            for found in opinions_of(self._inspector, grey, hints)
            if found.belief > 0.8 and not any(overlap(found, find) for find in finds)
        ]

    def _again(self, grey: Grey, find: Find) -> Find:
        """The mean of four more opinions, now that the die's middle is better known."""
        face = find.candidate.face if find.nothing > 0.9 else find.opinion.face
        views = [
            replace(face, angle=face.angle + turn * np.pi / 2, size=face.size * zoom)
            for turn, zoom in enumerate((0.93, 1, 1.07, 1))
        ]
        opinions = self._inspector.inspect(grey, views)
        odds = np.mean([opinion.odds for opinion in opinions], 0)
        cocked = statistics.fmean(opinion.cocked for opinion in opinions)
        face = replace(face, pips=int(odds[1:7].argmax()) + 1)
        return Find(find.candidate, Opinion(face, odds, cocked, find.opinion.crop))


def opinions_of(inspector: Inspector, grey: Grey, candidates: list[Candidate]) -> list[Find]:
    return list(map(Find, candidates, inspector.inspect(grey, [each.face for each in candidates])))
