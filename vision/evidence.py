"""What the finder and the close look together make of one candidate."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from vision import networks as nets
from vision import pattern
from vision.finder import Candidate
from vision.inspector import Opinion

PLAIN = 0.995  # an opinion this strong needs no second
SMUDGE = 30  # grey levels; the networks see faint marks as clearly as strong ones, and puzzle over them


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
    def doubt(self) -> float:
        """The more that the finder saw in it, the surer the close look must be that nothing is there."""
        return self.candidate.score * (1 - self.nothing)

    @property
    def plainly_nothing(self) -> bool:
        return self.dismissed and (self.nothing > PLAIN or (self.doubt < 0.003 and self.opinion.cocked < 0.4))

    @property
    def plain(self) -> bool:
        return self.belief > PLAIN and self.opinion.cocked < 0.05

    @property
    def obvious(self) -> bool:
        """So plain, and to the finder too, that the quick network's word will do."""
        backed = self.candidate.score > 0.5 and self.candidate.face.pips == self.opinion.face.pips
        return backed and self.belief > 0.998 and self.opinion.cocked < 0.01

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
        score, flat, cut = self.candidate.score, self.opinion.cocked < 0.4, self.opinion.crop
        faint = self.doubt < 0.035 or (self.doubt < 0.12 and flat and pattern.has_lamp(cut))
        return faint and (flat or score < 0.85) and not self.leaning and not pattern.is_blank_square(cut)


def is_smudge(find: Find, dice: list[Find]) -> bool:
    """Faint, and far fainter than these dice: with the lights off, a die is faint too."""
    if find.nothing <= 0.5 or (contrast := pattern.contrast(find.opinion.crop)) >= SMUDGE:
        return False
    return sum(pattern.contrast(die.opinion.crop) > 4 * contrast for die in dice) > len(dice) / 2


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
