"""A quick roll as a tiny game: ask for its numbers once, then throw after throw."""

from dataclasses import dataclass, field
from functools import partial

from rules.core import ask
from rules.core.dice import exactly
from rules.core.game import Play
from rules.core.odds import percent
from rules.core.prompts import Flow, Option, Result, Throw
from rules.core.rolls import SUCCESS, ChoiceInput, NumberInput, QuickRoll

CHANGE = "change"


@dataclass
class Quick:
    inputs: dict[str, int | str] = field(default_factory=dict)  # until `ready`, those to preselect
    ready: bool = False
    count: int | None = None  # for a roll of any number of dice, once the player has fixed it


def quick_play(roll: QuickRoll) -> Play[Quick]:
    return Play(Quick, Quick, partial(_act, roll), lambda _: roll.title)


def _act(roll: QuickRoll, state: Quick) -> Flow[None]:
    if not state.ready:
        for wanted in roll.inputs:
            state.inputs[wanted.name] = yield from _ask_for(wanted, state.inputs.get(wanted.name))
        state.ready = True
    title, allowed = _title(roll, state), roll.count(state.inputs)
    count = allowed if state.count is None else exactly(state.count)
    offers = _offers(roll, allowed)
    answer = yield Throw("throw", title, count, options=offers, odds=_odds(roll, state, count))
    if answer != CHANGE:
        verdict = roll.judge(state.inputs, dice := tuple(answer))
        answer = yield Result(
            "result",
            title,
            dice=dice,
            total=verdict.total,
            headline=verdict.headline,
            note=verdict.note,
            options=offers,
        )
    if answer == CHANGE:
        state.ready = False
        if len(allowed) > 1:
            state.count = yield from ask.number("count", "How many dice?", allowed[0], allowed[-1], count[0])


def _ask_for(wanted: NumberInput | ChoiceInput, last: int | str | None) -> Flow[int | str]:
    if isinstance(wanted, ChoiceInput):
        options = [Option(*each) for each in wanted.options.items()]
        return (yield from ask.choose(wanted.name, wanted.title, options, str(last)))
    default = last if isinstance(last, int) else wanted.default
    note = [wanted.note] if wanted.note else []
    return (yield from ask.number(wanted.name, wanted.title, wanted.low, wanted.high, default, note=note))


def _title(roll: QuickRoll, state: Quick) -> str:
    choices = [wanted for wanted in roll.inputs if isinstance(wanted, ChoiceInput)]
    return next((each.options[str(state.inputs[each.name])] for each in choices), roll.title)


def _offers(roll: QuickRoll, allowed: range) -> list[Option]:
    if len(allowed) > 1:
        return [Option(CHANGE, "Set how many dice")]
    if not roll.inputs:
        return []
    return [
        Option(CHANGE, "Pick another" if isinstance(roll.inputs[0], ChoiceInput) else "Change the numbers")
    ]


def _odds(roll: QuickRoll, state: Quick, count: range) -> str:
    if SUCCESS not in roll.outcomes:
        return ""
    return f"{percent(roll.chances(state.inputs, count[0])[SUCCESS])} to succeed"
