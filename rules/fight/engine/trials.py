"""One die against a number, judged the same way for its odds and for its result.

The tray cannot see the miniatures, so a modifier may hang on a doubt. A trial is worked out for every
way that its doubts could go, and the players are asked only about one that changes the result in hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import combinations, dropwhile

from rules.core import ask
from rules.core.checks import Check, Modifier
from rules.core.dice import FACES
from rules.core.prompts import Flow
from rules.fight.state import Model

Outcome = int | None  # the wounds of a success, or None for a failure


@dataclass(frozen=True)
class Doubt:
    about: Model  # which remembers the last answer
    key: str
    question: str
    lasting: bool = True  # only a move could change the answer
    others: tuple[int, ...] = ()  # the models that the question names, if its key does not

    @property
    def id(self) -> str:
        return ":".join(map(str, (self.about.id, self.key, *self.others)))

    @property
    def believed(self) -> bool:
        return self.key in self.about.yeses


World = frozenset[Doubt]  # the doubts that are true


class Part(Enum):
    ROLL = auto()
    NEED = auto()
    WOUNDS = auto()
    CANCEL = auto()


@dataclass(frozen=True)
class Mod:
    amount: int
    source: str
    part: Part = Part.ROLL
    doubt: Doubt | None = None
    face: int = 0  # extra wounds only on this natural roll


@dataclass(eq=False)
class Trial:
    roller: Model
    label: str
    mods: Sequence[Mod]
    need: int
    need_name: str = ""
    wanted: bool = True  # by the heroes, that it succeeds
    wounds: int = 0
    most_wounds: int = 99  # more would change nothing
    ones_fail: bool = False
    twice: bool = False  # a success must be thrown again
    waived: bool = False  # passed, whatever the die

    def counted(self, part: Part, world: World) -> list[Mod]:
        return [mod for mod in self.mods if mod.part is part and (not mod.doubt or mod.doubt in world)]

    def check(self, world: World) -> Check:
        added = [Modifier(mod.amount, mod.source) for mod in self.counted(Part.ROLL, world)]
        need = self.need + sum(mod.amount for mod in self.counted(Part.NEED, world))
        return Check(added, need, self.need_name)

    @cached_property
    def doubts(self) -> list[Doubt]:
        return list(dict.fromkeys(mod.doubt for mod in self.mods if mod.doubt))

    @cached_property
    def outcomes(self) -> dict[World, dict[int, Outcome]]:
        sizes = range(len(self.doubts) + 1)
        worlds = [frozenset(true) for size in sizes for true in combinations(self.doubts, size)]
        return {world: self._faces(world) for world in worlds}

    def _faces(self, world: World) -> dict[int, Outcome]:
        check, extras = self.check(world), self.counted(Part.WOUNDS, world)
        outcomes: dict[int, Outcome] = dict.fromkeys(FACES)
        faces = () if self.counted(Part.CANCEL, world) else FACES[self.ones_fail :]
        for face in dropwhile(lambda face: not check.succeeds(face), faces):
            extra = max([0] + [mod.amount for mod in extras if mod.face in (0, face)])
            outcomes[face] = min(self.wounds + extra, self.most_wounds)
        return outcomes

    @property
    def world(self) -> World:
        return frozenset(doubt for doubt in self.doubts if doubt.believed)

    @property
    def foregone(self) -> bool:
        """No face differs from another."""
        return all(len(set(faces.values())) == 1 for faces in self.outcomes.values())

    def outcome(self, face: int) -> Outcome:
        return self.wounds if self.waived else self.outcomes[self.world][face]

    def succeeds(self, face: int) -> bool:
        return self.outcome(face) is not None

    @property
    def chances(self) -> list[Fraction]:
        """Of success: the least and the most, if the doubts make a difference."""
        counts = {sum(outcome is not None for outcome in faces.values()) for faces in self.outcomes.values()}
        throws = 1 + self.twice
        return [Fraction(count**throws, len(FACES) ** throws) for count in sorted({min(counts), max(counts)})]

    def working(self, face: int) -> str:
        """Such as "4 +3 ATK -1 Frostbitten = 6 vs DEF 5 (+1 Socks)"."""
        world = self.world
        if cancelled := self.counted(Part.CANCEL, world):
            return f"{cancelled[0].source} stops it"
        check = self.check(world)
        sources = " ".join(f"{mod.amount:+d} {mod.source}" for mod in self.counted(Part.NEED, world))
        fumbled = face == 1 and self.ones_fail and check.succeeds(face)
        return check.working(face) + f" ({sources})" * bool(sources) + ", but a 1 misses" * fumbled

    def clear_up(self, face: int, asked: set[Doubt], shown: Sequence[int] = ()) -> Flow[None]:
        """What was said of the roller holds for the rest of its turn."""
        asked.update(doubt for doubt in self.doubts if doubt.id in self.roller.answered)
        for doubt in self.doubts:
            known = asked.intersection(self.doubts)
            possible = [world for world in self.outcomes if world & known == self.world & known]
            if doubt not in asked and any(
                self.outcomes[world][face] != self.outcomes[world ^ {doubt}][face] for world in possible
            ):
                yes = yield from ask.confirm(doubt.key, doubt.question, doubt.believed, dice=tuple(shown))
                doubt.about.yeses = [key for key in doubt.about.yeses if key != doubt.key] + [doubt.key] * yes
                asked.add(doubt)
                self.roller.answered += [doubt.id] * (doubt.lasting and bool(self.roller.id))


@dataclass
class Roll:
    """Dice on the table, not yet accepted. With trials, each die has one."""

    dice: list[int]
    labels: Sequence[str] = ()
    trials: Sequence[Trial] = ()
    melee: bool = False
    fear: bool = False
    asked: set[Doubt] = field(default_factory=set)
    remedies: list[str] = field(default_factory=list)  # those used on it so far

    @property
    def bad(self) -> list[int]:
        """The places of the dice that went against the heroes."""
        return [n for n, trial in enumerate(self.trials) if trial.succeeds(self.dice[n]) != trial.wanted]
