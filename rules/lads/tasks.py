"""Tasks: what a character may try, and what goes into the roll."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core import ask
from rules.core.checks import Check, Modifier
from rules.core.odds import percent
from rules.core.prompts import Flow, Option, Result
from rules.lads.attempts import Attempt, Ending, score
from rules.lads.state import Character, Lad, LadsNight, Task
from rules.lads.traits import ABILITIES, CLAWS, HOOVES, KENS, KIND_NAMES, SCORES, RollKind

HIGHEST_TARGET, MOST_RECENT = 99, 6
ANYTHING, PRANK = Task("other-task", "skill"), Task("prank", "skill", "prank")
PAIRING, CLAW_UP = Option("pairing", "Other pairing"), Option("claws", "Soft? Claws: no roll")
TARGET = Option("target", "Target number")

# Each with its name. The list wraps round, so the commonest are at its two ends.
TASKS = {
    Task("sneak", "skulk", "hide", (RollKind.SNEAKING,)): "Sneak",
    Task("hide", "skulk", "hide", (RollKind.HIDING,)): "Hide",
    Task("listen", "skill", "catch", (RollKind.HEARING,)): "Listen",
    Task("look", "skill", "catch", (RollKind.SEEING,)): "Look",
    Task("climb", "scrabble", "cobble", (RollKind.CLIMBING,)): "Climb",
    Task("jump", "scrabble", "", (RollKind.JUMPING,)): "Jump",
    Task("sniff", "skill", "catch", (RollKind.SMELLING,)): "Sniff",
    Task("look-far", "skill", "catch", (RollKind.SEEING, RollKind.SEEING_FAR)): "Look far",
    Task("lie", "skill", "deceive"): "Lie",
    Task("herd", "skill", "herd"): "Herd",
    Task("make-a-thing", "skill", "cobble", (RollKind.DEXTERITY,)): "Make a thing",
    Task("know-humans", "skill", "dwell"): "Know humans",
    Task("keep-calm", "skill"): "Keep calm",
    Task("dig-or-heave", "scrabble"): "Dig or heave",
    Task("hurl", "skulk", "hurl"): "Hurl",
    Task("spook-unseen", "scare", "prank"): "Spook unseen",
    ANYTHING: "Other task",
    Task("run", "scrabble", "", (RollKind.RUNNING,)): "Run",
    Task("snatch", "skill", "catch", (RollKind.DEXTERITY,)): "Snatch",
    Task("pry-open", "scrabble", "dwell", (RollKind.OPENING,)): "Pry open",
    Task("frighten", "scare", "prank", (RollKind.FRIGHTENING,)): "Frighten",
}
TASK_NAMES = {task.id: name for task, name in TASKS.items()} | {PRANK.id: "Prank"}


def check_for(who: Character, task: Task, target: int) -> Check:
    scores = [score(who, id) for id in (task.ability, task.ken) if id]
    traits = [Modifier(each.bonus, each.name) for each in who.traits if set(each.kinds) & set(task.kinds)]
    return Check([*scores, *traits], target)


def attempt_at(night: LadsNight, who: Character, task: Task) -> Attempt:
    note = "Indoors, hooves draw a look" if RollKind.SNEAKING in task.kinds and HOOVES in who.traits else ""
    won, lost = Ending("SUCCESS", note), Ending("FAILURE", note, risky=isinstance(who, Lad))
    return Attempt("task", who, TASK_NAMES[task.id], lambda: check_for(who, task, night.target), won, lost)


def pick_task(night: LadsNight, who: Character) -> Flow[Task]:
    by_id = {task.id: task for task in TASKS}
    tasks = [by_id[id] for id in dict.fromkeys([*night.recent, *by_id]) if id in by_id]
    likely = next(task for task in tasks if not night.task or task.id != night.task.id)
    title = f"{who.name} tries to"
    task = yield from ask.pick(
        "which-task", title, tasks, lambda it: Option(it.id, TASK_NAMES[it.id]), likely
    )
    night.recent = list(dict.fromkeys([task.id, *night.recent]))[:MOST_RECENT]
    return (yield from _pair(who, task)) if task is ANYTHING else task


def task_options(who: Character, task: Task) -> list[Option]:
    """List what can be done in place of a task's throw."""
    return [CLAW_UP, TARGET, PAIRING] if _can_claw_up(who, task) else [TARGET, PAIRING]


def take_task_option(night: LadsNight, who: Character, task: Task, answer: str) -> Flow[Task]:
    """Carry out one of the `task_options`, and return the task as it now stands."""
    if answer == PAIRING.id:
        return (yield from _pair(who, task))
    if answer == CLAW_UP.id:
        yield Result(
            "claws",
            f"{who.name}: {TASK_NAMES[task.id]}",
            headline="SUCCESS",
            note=["Claws grip wood and turf."],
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


def try_task(night: LadsNight, who: Character, task: Task, endings: Sequence[Ending] = ()) -> Flow[bool]:
    """Roll for a task once, and return whether it succeeded. `endings` replace the usual two."""
    while True:
        attempt = attempt_at(night, who, task)
        if endings:
            attempt = replace(attempt, won=endings[0], lost=endings[1])
        options = task_options(who, task)
        answer = yield from attempt.ask_for_throw(options, options[0].id)
        if not isinstance(answer, str):
            return (yield from attempt.resolve(night, answer))
        task = yield from take_task_option(night, who, task, answer)
        if answer == CLAW_UP.id:
            return True


def _can_claw_up(who: Character, task: Task) -> bool:
    return task.id == "climb" and CLAWS in who.traits


def _pair(who: Character, task: Task) -> Flow[Task]:
    def scored(id: str) -> Option:
        return Option(id, f"{SCORES[id].name} {who.scores[id]}")

    ability = yield from ask.choose("ability", "Which ability?", list(map(scored, ABILITIES)), task.ability)
    kens = [Option("none", "No ken"), *map(scored, KENS)]
    ken = yield from ask.choose("ken", "Which ken?", kens, task.ken)
    mattering = {
        kind: Option(kind, KIND_NAMES[kind].capitalize()) for trait in who.traits for kind in trait.kinds
    }
    ticked = yield from ask.several("kinds", "Does it involve...", list(mattering.values()), task.kinds)
    kinds = (*(kind for kind in task.kinds if kind not in mattering), *map(RollKind, ticked))
    return Task(task.id, ability, ken if ken in KENS else "", kinds)
