"""What has been set off waits on the battle's agenda, so that each piece is a short action of its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.core.ids import register
from rules.core.prompts import Flow
from rules.fight.engine.effects import effects_on, own_effects
from rules.fight.state import Battle, Model, Task, When

StepFunction = Callable[[Battle, Model], Flow[object] | None]
STEPS: dict[str, "Step"] = {}  # by id


@dataclass(frozen=True)
class Step:
    """A function that can wait on the agenda."""

    id: str
    run: StepFunction
    loot: bool  # it is dropped once the battle is decided

    def __post_init__(self) -> None:
        register(STEPS, self.id, self)


def step(id: str, loot: bool = False) -> Callable[[StepFunction], Step]:
    """Decorate a function so that it can wait on the agenda, saved under this id."""
    return lambda function: Step(id, function, loot)


def is_loot(task: Task) -> bool:
    return task.when is None and STEPS[task.id].loot


def soon(battle: Battle, step: Step, model: Model) -> None:
    battle.agenda.insert(0, Task(step.id, model.id))


def later(battle: Battle, step: Step, model: Model) -> None:
    battle.agenda.append(Task(step.id, model.id))


def announce(battle: Battle, when: When, models: Iterable[Model]) -> None:
    """A moment of the round. The ground's effects hear of it once, and only if the ground is listed."""
    battle.agenda += [
        Task(at.effect.id, model.id, when)
        for model in models
        for at in own_effects(battle, model)
        if when in at.effect.on
    ]


def befall(battle: Battle, when: When, model: Model) -> None:
    """Something has happened to one model. It is dealt with before anything else."""
    hooked = [at.effect.id for at in effects_on(battle, model) if when in at.effect.on]
    battle.agenda[:0] = [Task(id, model.id, when) for id in hooked]


def begin(battle: Battle, task: Task) -> Flow[object] | None:
    """Does the task, unless it has something to ask: then nothing has changed, and this is its flow."""
    model = battle.model(task.model)
    if model is None:
        return None
    if task.when is None:
        return STEPS[task.id].run(battle, model)
    if not model.standing and task.when not in (When.WOUNDED, When.FELLED):
        return None
    at = next((at for at in effects_on(battle, model) if at.effect.id == task.id), None)
    return at.effect.on[task.when](at) if at else None
