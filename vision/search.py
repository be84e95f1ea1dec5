"""Finds every die in a picture, and is sure only of those on which all its checks agree."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from vision import networks as nets
from vision import pattern
from vision.arrays import Grey, shrink
from vision.finder import Candidate, Finder
from vision.inspector import Inspector, Opinion, crop
from vision.motion import Motion
from vision.reading import Mount
from vision.sight import Face, Sight

LARGEST = 2048  # pixels; a larger picture is shrunk first
SMALLEST_DIE = 14  # pixels
SCALES = 28, 14, 7, 3.5  # dice across the picture, tried when their size is not known

OBVIOUS, LEVEL = 0.998, 0.01
SMUDGE = 30  # grey levels; the networks see faint marks as clearly as strong ones, and puzzle over them
PLAIN = 0.995  # a first opinion this strong needs no second
SURE = 0.95
BACKED = 0.7  # enough, where the only doubt is whether it is a die, and the finder and the fit both say so
FLAT = 0.3  # the most chance of being cocked that a sure die may have


@dataclass(frozen=True)
class Find:
    candidate: Candidate
    opinion: Opinion

    @property
    def belief(self) -> float:
        return float(self.opinion.odds[self.opinion.face.pips])

    @property
    def nothing(self) -> float:
        return float(self.opinion.odds[nets.NOTHING])

    @property
    def plain(self) -> bool:
        return self.belief > PLAIN and self.opinion.cocked < 0.05

    @property
    def obvious(self) -> bool:
        """So plain, and to the finder too, that the quick network's word will do."""
        backed = self.candidate.score > 0.5 and self.candidate.face.pips == self.opinion.face.pips
        return backed and self.belief > OBVIOUS and self.opinion.cocked < LEVEL

    @property
    def askew(self) -> bool:
        """A die, but not lying on a face."""
        return self.opinion.cocked > 0.5 and self.nothing < 0.5

    @property
    def leaning(self) -> bool:
        """A die far over shows no one face, and may be half behind the die that it leans on."""
        return self.opinion.cocked > 0.9 and self.candidate.score > 0.5

    @property
    def has_face(self) -> bool:
        """A cocked die counts as one, however odd it looks."""
        odd = self.opinion.odds[nets.ODD] * (self.opinion.cocked < 0.5)
        return self.leaning or bool(self.nothing + odd < 0.5)

    @cached_property
    def dismissed(self) -> bool:
        """The more that the finder saw in it, the surer the close look must be that nothing is there."""
        score, flat, cut = self.candidate.score, self.opinion.cocked < 0.4, self.opinion.crop
        doubt = score * (1 - self.nothing)
        faint = doubt < 0.035 or (doubt < 0.12 and flat and pattern.has_lamp(cut))
        return faint and (flat or score < 0.85) and not self.leaning and not pattern.is_blank_square(cut)


class Searcher:
    """Not to be shared between threads."""

    def __init__(self, mount: Mount) -> None:
        self._finder = Finder(mount)
        self._quick, self._inspector = Inspector(mount, "quick"), Inspector(mount, "face")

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
        plain, tumbling, doubted = list[Find](), list[Find](), list[Candidate]()
        least_contrast = min(SMUDGE, int(grey[::8, ::8].max()) / 4)  # in a dark picture, dice are faint too
        for find in opinions_of(self._quick, grey, candidates):
            if find.obvious:
                plain.append(find)
            elif motion and find.askew and motion.touches(find.opinion.face):
                tumbling.append(find)
            elif find.nothing < 0.5 or pattern.contrast(find.opinion.crop) >= least_contrast:
                doubted.append(find.candidate)
        finds = opinions_of(self._inspector, grey, doubted)
        plain += [find for find in finds if find.plain]
        rest = [find for find in finds if not any(overlap(find, other) for other in plain)]
        again = [self._again(grey, find) for find in rest if find.nothing < PLAIN or not find.dismissed]
        return plain + tumbling + again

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


def overlap(find: Find, kept: Find) -> bool:
    """Too close to be two dice."""
    one, other = find.opinion.face, kept.opinion.face
    least = 0.55 if find.leaning and not kept.leaning else 0.72
    return one.gap(other) * (one.size + other.size) / 2 < least * max(one.size, other.size)


def apart(finds: Iterable[Find]) -> list[Find]:
    """Of those that claim one place, the most believable."""
    kept: list[Find] = []
    for find in sorted(finds, key=lambda find: -find.belief * find.candidate.score):
        if not find.dismissed and not any(overlap(find, other) for other in kept):
            kept.append(find)
    return kept


def verdicts(grey: Grey, finds: list[Find]) -> tuple[Face, ...]:
    cuts = [crop(grey, find.opinion.face) for find in finds]
    return tuple(map(partial(verdict, grey), finds, cuts, pattern.fits(cuts).tolist()))


def verdict(grey: Grey, find: Find, cut: Grey, fits: list[float]) -> Face:
    face, cocked = find.opinion.face, find.opinion.cocked
    margin = min(face.x, face.y, grey.shape[1] - face.x, grey.shape[0] - face.y)
    fit = fits[face.pips - 1]
    agreed = find.belief > 0.98 * (1 - find.nothing) and fit > max(0.42, max(fits) - 0.01)
    checks = (
        find.belief > (BACKED if agreed and find.candidate.score > 0.5 else SURE),
        cocked < FLAT,
        find.candidate.odds[face.pips - 1] > 0.01,
        max(fits) < max(0.6, fit + 0.15),
        not (face.pips in (2, 4) and pattern.middle_burnt_out(cut)),
        face.size >= SMALLEST_DIE,
        margin > 0.35 * face.size,  # or a pip may be outside the picture
    )
    return replace(face, sure=all(checks), cocked=cocked > 0.5)
