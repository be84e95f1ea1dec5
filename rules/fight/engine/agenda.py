"""What has been set off waits on the battle's agenda, so that each piece is a short action of its own."""

from collections.abc import Callable, Iterable

from rules.core.prompts import Flow
from rules.fight.engine.effects import effects_on, own_effects
from rules.fight.state import Battle, Model, Task, When

Step = Callable[[Battle, Model], Flow[object] | None]
STEPS: dict[str, Step] = {}
LOOT_STEPS: set[str] = set()


def step(function: Step) -> Step:
    """Lets a function wait on the agenda. A save refers to it by name."""
    assert function.__name__ not in STEPS
    STEPS[function.__name__] = function
    return function


def loot_step(function: Step) -> Step:
    """A step that is not worth taking once the battle is decided."""
    LOOT_STEPS.add(function.__name__)
    return step(function)


def soon(battle: Battle, function: Step, model: Model) -> None:
    battle.agenda.insert(0, Task(function.__name__, model.id))


def later(battle: Battle, function: Step, model: Model) -> None:
    battle.agenda.append(Task(function.__name__, model.id))


def announce(battle: Battle, when: When, models: Iterable[Model]) -> None:
    """A moment of the round. The ground's effects hear of it once, and only if the ground is listed."""
    battle.agenda += [
        Task(at.effect.name, model.id, when)
        for model in models
        for at in own_effects(battle, model)
        if when in at.effect.on
    ]


def befall(battle: Battle, when: When, model: Model) -> None:
    """Something has happened to one model. It is dealt with before anything else."""
    hooked = [at.effect.name for at in effects_on(battle, model) if when in at.effect.on]
    battle.agenda[:0] = [Task(name, model.id, when) for name in hooked]


def begin(battle: Battle, task: Task) -> Flow[object] | None:
    """Does the task, unless it has something to ask: then nothing has changed, and this is its flow."""
    model = battle.model(task.model)
    if model is None:
        return None
    if task.when is None:
        return STEPS[task.name](battle, model)
    if not model.standing and task.when not in (When.WOUNDED, When.FELLED):
        return None
    at = next((at for at in effects_on(battle, model) if at.effect.name == task.name), None)
    return at.effect.on[task.when](at) if at else None
