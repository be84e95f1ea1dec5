"""Tasks: what a character may try, and what goes into the roll."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core import ask
from rules.core.checks import Check, Modifier
from rules.core.odds import percent
from rules.core.prompts import Flow, Option, Result
from rules.lads.state import Character, Lad, Night, Task
from rules.lads.traits import ABILITIES, CLAWS, HOOVES, KENS, Kind
from rules.lads.trials import Ending, Trial, score

HIGHEST_TARGET, MOST_RECENT = 40, 6
ANYTHING = Task("Other task", "Skill")
PAIRING, CLAW_UP = Option("pairing", "Other pairing"), Option("claws", "Soft? Claws: no roll")
TARGET = Option("target", "Target number")

# The list wraps round, so the commonest are at its two ends.
TASKS = (
    Task("Sneak", "Skulk", "Hide", (Kind.SNEAKING,)),
    Task("Hide", "Skulk", "Hide", (Kind.HIDING,)),
    Task("Listen", "Skill", "Catch", (Kind.HEARING,)),
    Task("Look", "Skill", "Catch", (Kind.SEEING,)),
    Task("Climb", "Scrabble", "Cobble", (Kind.CLIMBING,)),
    Task("Jump", "Scrabble", "", (Kind.JUMPING,)),
    Task("Sniff", "Skill", "Catch", (Kind.SMELLING,)),
    Task("Look far", "Skill", "Catch", (Kind.SEEING, Kind.SEEING_FAR)),
    Task("Lie", "Skill", "Deceive"),
    Task("Herd", "Skill", "Herd"),
    Task("Make a thing", "Skill", "Cobble", (Kind.DEXTERITY,)),
    Task("Know humans", "Skill", "Dwell"),
    Task("Keep calm", "Skill"),
    Task("Dig or heave", "Scrabble"),
    Task("Hurl", "Skulk", "Hurl"),
    Task("Spook unseen", "Scare", "Prank"),
    ANYTHING,
    Task("Run", "Scrabble", "", (Kind.RUNNING,)),
    Task("Snatch", "Skill", "Catch", (Kind.DEXTERITY,)),
    Task("Pry open", "Scrabble", "Dwell", (Kind.OPENING,)),
    Task("Frighten", "Scare", "Prank", (Kind.FRIGHTENING,)),
)


def check_for(who: Character, task: Task, target: int) -> Check:
    scores = [score(who, name) for name in (task.ability, task.ken) if name]
    traits = [Modifier(each.bonus, each.name) for each in who.traits if set(each.kinds) & set(task.kinds)]
    return Check([*scores, *traits], target)


def trial_of(night: Night, who: Character, task: Task) -> Trial:
    note = "Indoors, hooves draw a look" if Kind.SNEAKING in task.kinds and HOOVES in who.traits else ""
    won, lost = Ending("SUCCESS", note), Ending("FAILURE", note, risky=isinstance(who, Lad))
    return Trial("task", who, task.name, lambda: check_for(who, task, night.target), won, lost)


def pick_task(night: Night, who: Character) -> Flow[Task]:
    by_name = {task.name: task for task in TASKS}
    names = [name for name in dict.fromkeys([*night.recent, *by_name]) if name in by_name]
    likely = next(name for name in names if not night.task or name != night.task.name)
    name = yield from ask.choose("which-task", f"{who.name} tries to", list(map(ask.plain, names)), likely)
    night.recent = list(dict.fromkeys([name, *night.recent]))[:MOST_RECENT]
    return (yield from _pair(who, ANYTHING)) if name == ANYTHING.name else by_name[name]


def task_options(who: Character, task: Task) -> list[Option]:
    """What can be done at a task's throw, for `follow`."""
    return [*[CLAW_UP] * _can_claw_up(who, task), TARGET, PAIRING]


def follow(night: Night, who: Character, task: Task, answer: str) -> Flow[Task]:
    """Returns the task as it now stands."""
    if answer == PAIRING.id:
        return (yield from _pair(who, task))
    if answer == CLAW_UP.id:
        yield Result(
            "claws", f"{who.name}: {task.name}", headline="SUCCESS", note=["Claws grip wood and turf."]
        )
    else:
        night.target = yield from ask.number(
            "target",
            TARGET.text,
            0,
            HIGHEST_TARGET,
            night.target,
            odds_at=lambda target: f"{percent(check_for(who, task, target).chance(2))} to succeed",
        )
    return task


def attempt(night: Night, who: Character, task: Task, endings: Sequence[Ending] = ()) -> Flow[bool]:
    """One try, which may have endings of its own for success and failure."""
    while True:
        trial = trial_of(night, who, task)
        if endings:
            trial = replace(trial, won=endings[0], lost=endings[1])
        options = task_options(who, task)
        answer = yield from trial.call(options, options[0].id)
        if not isinstance(answer, str):
            return (yield from trial.resolve(night, answer))
        task = yield from follow(night, who, task, answer)
        if answer == CLAW_UP.id:
            return True


def _can_claw_up(who: Character, task: Task) -> bool:
    return task.name == "Climb" and CLAWS in who.traits


def _pair(who: Character, task: Task) -> Flow[Task]:
    def scored(name: str) -> Option:
        return Option(name, f"{name} {who.scores[name]}")

    ability = yield from ask.choose("ability", "Which ability?", list(map(scored, ABILITIES)), task.ability)
    kens = [Option("none", "No ken"), *map(scored, KENS)]
    ken = yield from ask.choose("ken", "Which ken?", kens, task.ken)
    mattering = {kind: Option(kind, kind.capitalize()) for trait in who.traits for kind in trait.kinds}
    ticked = yield from ask.several("kinds", "Does it involve...", list(mattering.values()), task.kinds)
    kinds = (*(kind for kind in task.kinds if kind not in mattering), *map(Kind, ticked))
    return Task(task.name, ability, ken if ken in KENS else "", kinds)
