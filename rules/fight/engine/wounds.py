"""Wounds, healing and the thunk."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rules.core.words import counted
from rules.fight.engine.agenda import befall
from rules.fight.engine.effects import Flag, effects_on, flagged
from rules.fight.engine.models import names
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


def forecast(battle: Battle, wounds: Mapping[Model, int]) -> str:
    """Several models share a line, the felled first, so that no thunk is left to a further page."""
    tolls = {model: toll(battle, model, count) for model, count in wounds.items()}
    parts = []
    for left in sorted({cost.left for cost in tolls.values()}):
        who = names([model for model, cost in tolls.items() if cost.left == left])
        standing = f"{who} ♥{left}." if len(tolls) > 1 else f"{who}: {counted(left, 'wound')} left."
        parts.append(standing if left else f"{who}: THUNK!")
    return " ".join(parts + [cost.remark for cost in tolls.values() if cost.remark])


def wound_each(battle: Battle, models: Sequence[Model], why: str, by: Model | None = None) -> None:
    """A wound that no result has shown, so the players are told."""
    if hurt := [model for model in models if _can_be_hurt(battle, model)]:
        battle.tell(f"{why} {forecast(battle, dict.fromkeys(hurt, 1))}")
    for model in hurt:
        wound(battle, model, by=by)


def _can_be_hurt(battle: Battle, model: Model) -> bool:
    return model.standing and not flagged(battle, model, Flag.UNTOUCHABLE)


def wound(battle: Battle, model: Model, wounds: int = 1, by: Model | None = None) -> None:
    if not _can_be_hurt(battle, model):
        return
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
    battle.bereaved |= model.is_hero
    befall(battle, When.FELLED, model)


def heal(model: Model, wounds: int = 1) -> None:
    if model.standing:
        model.wounds = min(model.most_wounds, model.wounds + wounds)


def is_hurt(model: Model) -> bool:
    return model.wounds < model.most_wounds
