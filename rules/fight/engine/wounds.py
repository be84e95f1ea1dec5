"""Wounds, healing and the thunk."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.words import counted
from rules.fight.engine.agenda import befall
from rules.fight.engine.effects import Flag, effects_on, flagged
from rules.fight.state import Battle, Model, Role, When


@dataclass(frozen=True)
class Toll:
    """What some wounds would do, worked out before they are dealt so that a result can show it."""

    taken: int
    left: int
    remark: str = ""
    apply: Callable[[], object] = lambda: None


def toll(battle: Battle, model: Model, wounds: int) -> Toll:
    for at in effects_on(battle, model):
        if at.effect.soak and (soaked := at.effect.soak(at, wounds)):
            return soaked
    return plain_toll(model, wounds)


def plain_toll(model: Model, wounds: int) -> Toll:
    return Toll(min(wounds, model.wounds), max(0, model.wounds - wounds))


def forecast(battle: Battle, model: Model, wounds: int) -> str:
    cost = toll(battle, model, wounds)
    line = f"{model.name}: {counted(cost.left, 'wound')} left" if cost.left else f"{model.name}: THUNK!"
    return f"{line}. {cost.remark}" if cost.remark else line


def wound(battle: Battle, model: Model, wounds: int = 1, by: Model | None = None, why: str = "") -> None:
    """With a reason, the players are told; without, a result has shown it already."""
    if not model.standing or flagged(battle, model, Flag.UNTOUCHABLE):
        return
    if why:
        battle.tell(why)
        battle.tell(forecast(battle, model, wounds))
    cost = toll(battle, model, wounds)
    cost.apply()
    model.wounds = cost.left
    if not model.standing:
        fell(battle, model, by)
    for _ in range(cost.taken):
        befall(battle, When.WOUNDED, model)


def fell(battle: Battle, model: Model, by: Model | None = None) -> None:
    model.wounds, model.fell_in, model.felled_by = 0, battle.round, by.id if by else 0
    if by and by.is_hero and model.hostile:
        by.kills += 1
    if model.role in (Role.HERO, Role.WARD, Role.BOSS):
        cause = f" to {by.name}" if by and by.id and by is not model else ""
        battle.tell(f"{model.name} fell{cause} in round {battle.round}.", tale=True)
    befall(battle, When.FELLED, model)


def heal(model: Model, wounds: int = 1) -> None:
    if model.standing:
        model.wounds = min(model.most_wounds, model.wounds + wounds)


def is_hurt(model: Model) -> bool:
    return model.wounds < model.most_wounds
