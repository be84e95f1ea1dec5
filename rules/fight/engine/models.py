"""Putting models on the table, and their numbers as their effects leave them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from rules.core.ids import register
from rules.core.words import listed
from rules.fight.engine.effects import ATTACK, EFFECTS, Effect, Flag, effects_on, give, own_effects
from rules.fight.state import MOST_MODELS, Battle, Model, Role

KINDS: dict[str, "Kind"] = {}  # by id


@dataclass(frozen=True)
class Kind:
    id: str
    name: str
    short: str
    role: Role
    atk: int
    defence: int
    wounds: int
    move: int
    effects: Sequence[Effect] = ()
    traits: int = 0  # rolled when it is placed
    label: str = ""  # for a kind whose models have no numbers

    def __post_init__(self) -> None:
        register(KINDS, self.id, self)

    @property
    def line(self) -> str:
        return f'ATK {self.atk}, DEF {self.defence}, ♥{self.wounds}, Move {self.move}"'


def has_room(battle: Battle) -> bool:
    return sum(model.standing or model.is_hero for model in battle.models) < MOST_MODELS


def spawn(battle: Battle, kind: Kind, how_many: int = 1, why: str = "") -> list[Model]:
    """Each takes the lowest token that is free. With a reason, the players are told to place them."""
    placed: list[Model] = []
    while len(placed) < how_many and has_room(battle):
        battle.last_id += 1
        model = Model(battle.last_id, kind.id, kind.short, kind.label, kind.role)
        if not kind.label or any(other.name == kind.short for other in battle.models):
            taken = {other.number for other in battle.models}
            model.number = next(number for number in count(1) if number not in taken)
            model.name, model.label = f"{kind.short} {model.number}", f"{kind.short[0]}{model.number}"
        become(battle, model, kind)
        battle.models.append(model)
        placed.append(model)
    if placed and why:
        battle.tell(f"{why}: place {names(placed)}.")
    if len(placed) < how_many:
        battle.tell(f"The table is full: no more than {MOST_MODELS} models.")
    return placed


def become(battle: Battle, model: Model, kind: Kind) -> None:
    model.kind, model.role, model.traits_due = kind.id, kind.role, kind.traits
    model.atk, model.defence, model.move = kind.atk, kind.defence, kind.move
    model.wounds = model.most_wounds = kind.wounds
    model.effects, model.lost = [], 0
    for effect in kind.effects:
        give(battle, model, effect)


def remove(battle: Battle, model: Model) -> None:
    """Takes it off the table, setting nothing off."""
    model.wounds = 0
    battle.models = [other for other in battle.models if other is not model]


def of_kind(battle: Battle, kind: Kind) -> list[Model]:
    return [model for model in battle.standing if model.kind == kind.id]


def names(models: Sequence[Model]) -> str:
    """Such as "Tree 1, 2 and 5"."""
    if models and all(model.number and model.kind == models[0].kind for model in models):
        return listed([models[0].name, *(str(model.number) for model in models[1:])])
    return listed(model.name for model in models)


def touchable(models: Sequence[Model]) -> list[Model]:
    untouchable = Flag.UNTOUCHABLE
    spared = [model for model in models for held in model.effects if untouchable in EFFECTS[held.id].flags]
    return [model for model in models if model not in spared]


def with_wounds(model: Model) -> str:
    return f"{model.name} ♥{model.wounds}" if touchable([model]) else model.name


def move_of(battle: Battle, model: Model) -> int:
    effects = [at.effect for at in effects_on(battle, model)]
    if not model.move or any(Flag.IMMOBILE in effect.flags for effect in effects):
        return 0
    return max(0, model.move + sum(effect.move for effect in effects))


def reach(battle: Battle, inches: int) -> int:
    """A range, as far as the weather allows."""
    return min([inches, *(at.effect.most_reach or inches for at in own_effects(battle, battle.ground))])


def turns_of(battle: Battle, model: Model) -> int:
    return max((at.effect.turns for at in effects_on(battle, model)), default=1)


def actions_left(battle: Battle, model: Model, attacking: bool = False) -> int:
    """Below nought if it has lost more than it had left. Some actions are for attacking alone."""
    turns, extra, most, free = 1, 0, 99, 0
    for _, _, effect, _ in effects_on(battle, model):
        turns, extra, free = max(turns, effect.turns), extra + effect.actions, free + effect.free_attacks
        most = most if effect.most_actions is None else min(most, effect.most_actions)
    allowed = min(2 * turns + extra, most)
    free *= allowed > 0
    unused = max(0, free - model.spent.count(ATTACK))
    left = allowed - model.lost - len(model.spent) + free - unused
    return max(0, left) + unused if attacking else left


def end_turn(battle: Battle, model: Model) -> None:
    """An action lost after the last one was taken comes out of the next turn."""
    model.lost = int(bool(model.lost and model.spent) and actions_left(battle, model) < 0)
    model.done, model.shots = True, []


def fresh_turn(model: Model) -> None:
    model.spent, model.done, model.order, model.shots = [], False, 0, []
    model.aimed, model.answered = 0, []
