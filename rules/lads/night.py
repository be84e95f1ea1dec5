"""The order of the night: gathering the band, and choosing what happens next."""

from rules.core import ask
from rules.core.house_rules import choose_house_rules
from rules.core.prompts import End, Flow, Option
from rules.core.words import counted
from rules.lads import brawl, children, making, pranks, sheets, spending, tasks, turns, village
from rules.lads.spending import CAUGHT, HINDER
from rules.lads.state import HOUSE_RULES, MOST_LADS, Lad, LadsNight, Task

BEGIN = Option("begin", "Begin the night")
LAD, TASK, NEXT_TASK = Option("lad", "Another Lad"), Option("task", "A task"), Option("task", "Another task")
RESIST, PULL = Option("resist", "Resist a prank"), Option("pull", "Indulge in a prank")
CHILD, BRAWL = Option("child", "Visit a child"), Option("brawl", "A brawl")
VILLAGER, DAWN = Option("villager", "A villager's roll"), Option("dawn", "End the night")


def act(night: LadsNight) -> Flow[None]:
    if not night.players:
        night.rules = yield from choose_house_rules(HOUSE_RULES)
        night.players = yield from ask.number("players", "How many Lads?", 1, MOST_LADS, 4)
    elif len(night.lads) < night.players:
        yield from making.add_lad(night)
    elif not night.begun:
        yield from _review_band(night)
    elif night.over:
        yield End(
            "dawn", "Dawn. The merriest is", headline=sheets.merriest(night), note=sheets.summary(night)
        )
    elif night.brawl:
        yield from turns.act(night, night.brawl)
    elif night.task:
        yield from _at_task(night, night.task)
    else:
        title = f"{night.lad.name}: {night.lad.delight} Delight. Ire {night.ire}"
        options = [*_other_lad(night), TASK, RESIST, *_rarer_options(night)]
        yield from _do(night, (yield from ask.choose("what-now", title, options, TASK.id)))


def _review_band(night: LadsNight) -> Flow[None]:
    options = [BEGIN, *(Option(str(seat), f"Edit {lad.name}") for seat, lad in enumerate(night.lads))]
    if (answer := (yield from ask.choose("band", "The band is ready", options))) == BEGIN.id:
        night.begun = True
    else:
        yield from making.edit_lad(night, night.lads[int(answer)])


def _at_task(night: LadsNight, task: Task) -> Flow[None]:
    """Ask for the current task's throw, with all else as options, so that repeating it takes no press."""
    attempt, own = tasks.attempt_at(night, night.lad, task), tasks.task_options(night.lad, task)
    options = [*_other_lad(night), NEXT_TASK, RESIST, *own, *_rarer_options(night)]
    answer = yield from attempt.ask_for_throw(
        options, (tasks.CLAW_UP if tasks.CLAW_UP in own else NEXT_TASK).id
    )
    if not isinstance(answer, str):
        yield from attempt.resolve(night, answer)
    elif answer in (option.id for option in own):
        night.task = yield from tasks.take_task_option(night, night.lad, task, answer)
    else:
        yield from _do(night, answer)


def _other_lad(night: LadsNight) -> list[Option]:
    return [LAD] if len(night.lads) > 1 else []


def _rarer_options(night: LadsNight) -> list[Option]:
    options = [PULL]
    if children.can_visit(night):
        options.append(CHILD)
    options.append(CAUGHT)
    if spending.can_hinder(night):
        options.append(HINDER)
    return [*options, VILLAGER, BRAWL, DAWN]


def _do(night: LadsNight, answer: str) -> Flow[None]:
    lad = night.lad
    if answer in (RESIST.id, PULL.id, CHILD.id):
        night.task = None
    match answer:
        case LAD.id:
            others = night.lads[night.seat + 1 :] + night.lads[: night.seat]
            night.seat = night.lads.index((yield from ask.pick("who", "Which Lad?", others, _with_delight)))
        case TASK.id:
            night.task = yield from tasks.pick_task(night, lad)
        case RESIST.id:
            yield from pranks.resist(night, lad)
        case PULL.id:
            yield from pranks.pull(night, lad)
        case CHILD.id:
            yield from children.visit(night, lad)
        case CAUGHT.id:
            yield from spending.catch_a_lad(night)
        case HINDER.id:
            yield from spending.hinder(night)
        case VILLAGER.id:
            chosen = yield from ask.choose("villager", "Who rolls?", village.villager_options(night))
            villager = yield from village.villager_for(night, chosen)
            yield from tasks.try_task(night, villager, (yield from tasks.pick_task(night, villager)))
        case BRAWL.id:
            yield from brawl.muster(night)
        case DAWN.id:
            left = len(night.unvisited)
            note = [f"{counted(left, 'child', 'children')} not visited"] if left else []
            night.over = yield from ask.confirm("dawn", "End the night?", not left, note=note)


def _with_delight(lad: Lad) -> Option:
    return Option(str(lad.id), f"{lad.name}: {lad.delight} Delight")
