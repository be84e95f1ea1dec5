"""The one mechanism. A special, trait, item, condition, event or scenario is an `Effect` that a model bears.

An effect changes numbers, sways attacks, hooks moments and offers abilities. One that the ground bears
counts for every model that it `affects`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from rules.core.ids import register
from rules.core.prompts import Flow
from rules.fight.engine.trials import Mod, Roll
from rules.fight.state import Battle, Held, Model, When

if TYPE_CHECKING:
    from rules.fight.engine.wounds import Toll

ATTACK, MOVE, INTERACT = "attack", "move", "interact"
EFFECTS: dict[str, "Effect"] = {}  # by id


class Lasts(Enum):
    ALWAYS = auto()
    ROUND = auto()
    NEXT_ROUND = auto()  # and not before
    TWO_ROUNDS = auto()
    NEXT_TURN = auto()  # to the end of the round in which the bearer next acts


class Flag(Enum):
    IMMOBILE = auto()
    SURE_FOOTED = auto()  # makes no terrain checks
    STEADY = auto()  # cannot be shoved or pulled
    NO_FLANKING = auto()
    BERSERK = auto()  # may attack friends
    SCARED = auto()  # must throw again for a hit
    HANDS_FULL = auto()  # weapons do not count
    EMPTY_HANDED = auto()  # cannot hold presents
    UNTOUCHABLE = auto()


class Whom(Enum):
    FOES = auto()
    TREES = auto()
    ANYONE = auto()


class Context(NamedTuple):
    """An effect at work."""

    battle: Battle
    me: Model
    effect: "Effect"
    held: Held


Deed = Callable[[Context], Flow[object] | None]  # one that returns a flow must change nothing until it runs


@dataclass(frozen=True)
class Rider:
    """Something that an attack sets off, and the line that says so."""

    text: str
    apply: Callable[[], object] = lambda: None
    face: int = 0  # only on this natural roll
    on_hit: bool = False
    on_miss: bool = False
    offer: str = ""  # an option's id, if the players may choose whether it happens


@dataclass(frozen=True)
class Attack:
    name: str
    atk: int | None = None  # in place of the attacker's own
    reach: int = 0  # inches
    area: str = ""  # such as 'the 2" blast'
    whom: Whom = Whom.FOES
    wounds: int = 1
    lash: bool = False  # a die gives its reach
    silly: bool = False  # calls for a grim voice
    sway: "Callable[[Battle, Strike], Iterable[Mod | Rider]] | None" = None
    after: Callable[[Battle, list[Model]], Flow[None]] | None = None  # for those hit and still standing

    @property
    def melee(self) -> bool:
        return not self.reach and not self.area


@dataclass(frozen=True)
class Strike:
    """An attack on one target. The ground is the attacker of what falls from the sky."""

    attack: Attack
    attacker: Model
    target: Model

    @property
    def touching(self) -> bool:
        return self.attack.melee and not self.attack.lash and bool(self.attacker.id)


Sway = Callable[[Context, Strike], Iterable[Mod | Rider]]


@dataclass(frozen=True)
class Ability:
    deed: Attack | Deed  # a flow that returns False did nothing, and costs nothing
    action: str = ""  # what it counts as; by default, an action of its own
    cost: int = 1
    every: int = 0  # rounds
    limited: bool = False  # takes one of the effect's uses
    when: Callable[[Context], object] = lambda _: True
    favour: bool = False  # it is the bearer's friends who can do this
    id: str = ""  # by default, its effect's
    name: str = ""  # by default, its effect's; {} is the bearer's name

    def title(self, at: Context) -> str:
        return self.name.format(at.me.name) or at.effect.source

    def option_id(self, at: Context) -> str:
        id = self.id or at.effect.id
        return f"{id}-{at.me.id}" if self.favour else id

    def counts_as(self, at: Context) -> str:
        return self.action or self.option_id(at)


@dataclass(frozen=True)
class Remedy:
    """An offer under a roll's result."""

    text: str
    fits: Callable[[Context, Roll], bool]
    use: Callable[[Context, Roll], Flow[None] | None]
    rerolls: bool = True


@dataclass(frozen=True, eq=False)
class Effect:
    id: str
    name: str
    blurb: str
    short: str = ""  # for a sum or a menu
    lasts: Lasts = Lasts.ALWAYS
    uses: int = 0
    kept: bool = False  # once its uses are gone
    affects: Callable[[Model], bool] = lambda _: True
    # Numbers.
    atk: int = 0
    defence: int = 0
    move: int = 0
    least_atk: int = 0
    least_defence: int = 0
    luck: int = 0  # on every roll
    present_luck: int = 0
    weapon: bool = False  # counts only in melee
    actions: int = 0
    most_actions: int | None = None
    free_attacks: int = 0
    turns: int = 1
    most_reach: int | None = None
    flags: Sequence[Flag] = ()
    # Attacks.
    attack: Attack | None = None  # in place of the bearer's plain one
    attacking: Sway | None = None
    defending: Sway | None = None
    aura: Sway | None = None  # sees every attack on the table
    soak: "Callable[[Context, int], Toll | None] | None" = None
    approached: Callable[[Context, Model], Flow[None]] | None = None  # by a hero entering melee
    # Moments and choices.
    on: Mapping[When, Deed] = field(default_factory=dict)
    abilities: Sequence[Ability] = ()
    remedy: Remedy | None = None
    found: Deed | None = None  # what finding it does, in place of keeping it
    reminder: str = ""  # on the bearer's turn
    lure: str = ""  # why the horde goes for the bearer; {} is the bearer's name

    def __post_init__(self) -> None:
        register(EFFECTS, self.id, self)

    @property
    def source(self) -> str:
        return self.short or self.name


def own_effects(battle: Battle, model: Model) -> list[Context]:
    return [
        Context(battle, model, EFFECTS[held.id], held) for held in model.effects if held.first <= battle.round
    ]


def effects_on(battle: Battle, model: Model) -> list[Context]:
    """Its own, and the ground's that affect it."""
    found = own_effects(battle, model)
    for held in battle.ground.effects if model.id else ():
        if held.first <= battle.round and (effect := EFFECTS[held.id]).affects(model):
            found.append(Context(battle, model, effect, held))
    return found


def flagged(battle: Battle, model: Model, flag: Flag) -> bool:
    return any(flag in at.effect.flags for at in effects_on(battle, model))


def holding(model: Model, effect: Effect) -> Held | None:
    return next((held for held in model.effects if held.id == effect.id), None)


def give(battle: Battle, model: Model, effect: Effect, lasts: Lasts | None = None) -> None:
    """A second copy never stacks: it adds its uses, and renews the timer."""
    now = battle.round
    first, last = {
        Lasts.ALWAYS: (0, None),
        Lasts.ROUND: (0, now),
        Lasts.NEXT_ROUND: (now + 1, now + 1),
        Lasts.TWO_ROUNDS: (0, now + 1),
        Lasts.NEXT_TURN: (0, now + model.done),
    }[lasts or effect.lasts]
    keep(model, Held(effect.id, first, last, effect.uses))


def keep(model: Model, new: Held) -> None:
    if old := holding(model, EFFECTS[new.id]):
        old.first, old.uses = min(old.first, new.first), old.uses + new.uses
        old.last = None if old.last is None or new.last is None else max(old.last, new.last)
    else:
        model.effects.append(new)


def drop(at: Context) -> None:
    for bearer in (at.me, at.battle.ground):
        if at.held in bearer.effects:
            bearer.effects.remove(at.held)


def use_up(at: Context) -> None:
    at.held.uses = max(0, at.held.uses - 1)
    if not at.held.uses and not at.effect.kept:
        drop(at)


def expire(battle: Battle) -> None:
    for model in (battle.ground, *battle.models):
        model.effects = [held for held in model.effects if held.last is None or held.last >= battle.round]
