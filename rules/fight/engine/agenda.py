"""The agenda: a saved queue of what has been triggered, so that each piece is a short action of its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.core.ids import register
from rules.core.prompts import Flow
from rules.fight.engine.effects import effects_on, own_effects, parts_in
from rules.fight.engine.parts import On
from rules.fight.state import AgendaItem, Battle, Model, When

StepFunction = Callable[[Battle, Model], Flow[object] | None]
STEPS: dict[str, "AgendaStep"] = {}  # by id


@dataclass(frozen=True)
class AgendaStep:
    """A function that can wait on the agenda."""

    id: str
    run: StepFunction
    loot: bool  # it does not hold up the battle's outcome

    def __post_init__(self) -> None:
        register(STEPS, self.id, self)


def step(id: str, loot: bool = False) -> Callable[[StepFunction], AgendaStep]:
    """Decorate a function so that it can wait on the agenda, saved under this id."""
    return lambda function: AgendaStep(id, function, loot)


def is_loot(item: AgendaItem) -> bool:
    return item.when is None and STEPS[item.id].loot


def do_next(battle: Battle, step: AgendaStep, model: Model) -> None:
    battle.agenda.insert(0, AgendaItem(step.id, model.id))


def do_later(battle: Battle, step: AgendaStep, model: Model) -> None:
    battle.agenda.append(AgendaItem(step.id, model.id))


def trigger_all(battle: Battle, when: When, models: Iterable[Model]) -> None:
    """Queue these models' own handlers for a moment of the round. List the ground to queue the battle's."""
    battle.agenda += [
        AgendaItem(ctx.effect.id, model.id, when)
        for model in models
        for ctx, on in parts_in(own_effects(battle, model), On)
        if on.when is when
    ]


def trigger(battle: Battle, when: When, model: Model) -> None:
    """Queue the handlers for something that has happened to one model, ahead of all else."""
    battle.agenda[:0] = [
        AgendaItem(ctx.effect.id, model.id, when)
        for ctx, on in parts_in(effects_on(battle, model), On)
        if on.when is when
    ]


def begin(battle: Battle, item: AgendaItem) -> Flow[object] | None:
    """Carry out an item or, if it has something to ask, change nothing and return its flow."""
    model = battle.model(item.model)
    if model is None:
        return None
    if item.when is None:
        return STEPS[item.id].run(battle, model)
    if not model.standing and item.when not in (When.WOUNDED, When.FELLED):
        return None
    for ctx, on in parts_in(effects_on(battle, model), On):
        if ctx.effect.id == item.id and on.when is item.when and on.only_if(ctx):
            return on.handler(ctx)
    return None
