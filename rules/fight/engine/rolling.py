"""Every throw of a battle ends here, so that any die can be mended by whatever the heroes carry."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TypeVar

from rules.core import ask
from rules.core.dice import FACES, Dice, dice_for, one_of
from rules.core.odds import percent
from rules.core.prompts import Flow, Mend, Option, Result
from rules.core.tables import Table
from rules.fight.engine.effects import Context, Effect, Flag, Remedy, effects_on, flagged, own_effects
from rules.fight.engine.trials import Doubt, Mod, Roll, Trial
from rules.fight.state import TONE, Battle, Model, WorstRoll

T = TypeVar("T")
HANDFUL = 6  # as many labelled dice as leave room on the screen for what they mean
SKIP = Option("skip", "Skip it")


def handfuls(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + HANDFUL] for start in range(0, len(items), HANDFUL))


def review(battle: Battle, roll: Roll, show: Callable[[Dice], Result]) -> Flow[str]:
    """Shows a roll's result, with the remedies that fit, until it is settled. Returns how."""
    while True:
        for trial, die in zip(roll.trials, roll.dice, strict=False):
            yield from trial.clear_up(die, roll.asked, [die])
        remedies = _remedies(battle, roll)
        mends = [_offer(name, remedy, roll) for name, (_, remedy) in remedies.items()]
        result = show(dice := tuple(roll.dice))
        answer: str = yield replace(result, dice=dice, labels=roll.labels, options=[*mends, *result.options])
        if answer not in remedies:
            return answer
        at, remedy = remedies[answer]
        roll.remedies.append(answer)
        yield from remedy.use(at, roll) or ()


def _remedies(battle: Battle, roll: Roll) -> dict[str, tuple[Context, Remedy]]:
    return {
        at.effect.id: (at, remedy)
        for hero in battle.heroes
        for at in own_effects(battle, hero)
        if (remedy := at.effect.remedy)
        and remedy.fits(at, roll)
        and not (at.effect.weapon and flagged(battle, hero, Flag.HANDS_FULL))
    }


def _offer(name: str, remedy: Remedy, roll: Roll) -> Mend:
    if not remedy.rerolls or not roll.bad:
        return Mend(name, remedy.text, helps=not remedy.rerolls)
    helps = _chance_of_mending(roll.trials[_best_to_reroll(roll)])
    return Mend(name, remedy.text, int(helps > 0), percent(helps))


def _chance_of_mending(trial: Trial) -> Fraction:
    return Fraction(sum(trial.succeeds(face) == trial.wanted for face in FACES), len(FACES))


def _best_to_reroll(roll: Roll) -> int:
    return max(roll.bad, key=lambda place: _chance_of_mending(roll.trials[place]), default=0)


def reroll_one(roll: Roll, title: str, note: str = "") -> Flow[None]:
    names = roll.labels or [f"Die {place + 1}" for place in range(len(roll.dice))]
    options = [Option(str(place), f"{names[place]}: {die}") for place, die in enumerate(roll.dice)]
    place = yield from ask.choose("which-die", "Re-roll which?", options, str(_best_to_reroll(roll)))
    (roll.dice[int(place)],) = yield from ask.throw("reroll", title, 1, note=[note])


def roll_and_show(
    battle: Battle,
    key: str,
    title: str,
    count: int,
    show: Callable[[Dice], tuple[str, Sequence[str]]],
    note: Sequence[str] = (),
    labels: Sequence[str] = (),
) -> Flow[Dice]:
    """A roll with no number to meet. `show` gives its headline and its notes."""

    def result(dice: Dice) -> Result:
        headline, lines = show(dice)
        return Result(key, title, headline=headline, note=lines)

    roll = Roll(list((yield from ask.throw(key, title, count, note=note, labels=labels))), labels)
    yield from review(battle, roll, result)
    return tuple(roll.dice)


def roll_for_one(battle: Battle, title: str, items: Sequence[T], text: Callable[[T], str] = str) -> Flow[T]:
    """One of the items, each exactly as likely."""

    def show(dice: Dice) -> tuple[str, Sequence[str]]:
        picked = one_of(len(items), dice)
        return text(items[picked - 1]) if picked else "Throw again", ()

    while len(items) > 1:
        dice = yield from roll_and_show(battle, "one-of", title, dice_for(len(items)), show)
        if picked := one_of(len(items), dice):
            return items[picked - 1]
    return items[0]


def random_model(battle: Battle, title: str, models: Sequence[Model]) -> Flow[list[Model]]:
    """A list of one, or of none if there is nobody to pick."""
    return [(yield from roll_for_one(battle, title, models, lambda model: model.name))] if models else []


def roll_on(
    battle: Battle, table: Table[Effect], title: str, bonus: int = 0, optional: bool = False, tale: str = ""
) -> Flow[Effect | None]:
    """None if the players skip it. In `tale`, {} is the entry."""

    def entry(dice: Dice) -> Effect | None:
        number = table.die.read(dice)
        return None if number is None else table.at(number + bonus)

    def show(dice: Dice) -> Result:
        if (found := entry(dice)) is None:
            return Result("table", title, headline="Throw again")
        note = [found.blurb, f"The roll had {bonus:+d}." * bool(bonus)]
        return Result("table", title, headline=found.source, note=note, tale=tale.format(found.name))

    while True:
        dice = yield from ask.throw_or(
            "table", title, table.die.count, [SKIP] * optional, note=["Or Down, to skip it"] * optional
        )
        if isinstance(dice, str):
            return None
        roll = Roll(list(dice))
        yield from review(battle, roll, show)
        if found := entry(tuple(roll.dice)):
            return found


def luck(battle: Battle, model: Model) -> list[Mod]:
    return [Mod(at.effect.luck, at.effect.source) for at in effects_on(battle, model) if at.effect.luck]


def tone(battle: Battle, model: Model) -> list[Mod]:
    """The penalty for doing something silly in an everyday voice."""
    doubt = Doubt(model, "cheery", f"Did {model.name} forget the grim voice?", lasting=False)
    return [Mod(-1, "Tone", doubt=doubt)] if battle.plays(TONE) and model.is_hero else []


def odds_of(trials: Sequence[Trial], verb: str) -> str:
    """Where the odds hang on a doubt, they are given from the least to the most."""

    def span(trial: Trial) -> str:
        return "-".join(map(percent, trial.chances)).replace("%-", "-")

    spans = list(map(span, trials))
    if len(set(spans)) > 1:
        return " ".join(spans)
    return f"{spans[0]} {'each ' * (len(spans) > 1)}to {verb}"


def note_worst(battle: Battle, roll: Roll, what: str) -> None:
    """Keeps the hero's die that fell furthest short."""
    for trial, die in zip(roll.trials, roll.dice, strict=True):
        check = trial.check(trial.world)
        margin = check.total(die) - check.target
        if trial.roller.is_hero and (battle.worst is None or margin < battle.worst.margin):
            story = f"{trial.roller.name} threw {die} in round {battle.round} ({what}): {check.working(die)}."
            battle.worst = WorstRoll(margin, story)


def check(
    battle: Battle,
    title: str,
    models: Sequence[Model],
    need: int,
    passing: str = "",
    failing: str = "",
    fear: bool = False,
    silly: bool = False,
) -> Flow[list[Model]]:
    """A plain die each, to meet a number. Returns those who fail. The words say what follows either way."""
    failed = []
    for group in handfuls(models):
        trials = [
            Trial(it, it.label, luck(battle, it) + tone(battle, it) * silly, need, wanted=not it.hostile)
            for it in group
        ]
        labels = [trial.label for trial in trials]
        note = [f"{group[0].name if len(group) == 1 else 'Each'} needs {need}+"]
        odds = odds_of(trials, "pass")
        dice = yield from ask.throw("check", title, len(group), note=note, labels=labels, odds=odds)
        roll = Roll(list(dice), labels, trials, fear=fear)
        yield from review(battle, roll, partial(_verdict, title, roll, passing, failing))
        note_worst(battle, roll, title)
        failed += [it.roller for it, die in zip(trials, roll.dice, strict=True) if not it.succeeds(die)]
    return failed


def _verdict(title: str, roll: Roll, passing: str, failing: str, _dice: Dice) -> Result:
    passes = [trial.succeeds(die) for trial, die in zip(roll.trials, roll.dice, strict=True)]
    note = []
    for words, side in ((failing, False), (passing, True)):
        names = [it.roller.name for it, passed in zip(roll.trials, passes, strict=True) if passed == side]
        note += [f"{', '.join(names)}: {words}"] * bool(names and words)
    if len(passes) == 1:
        note.append(
            "Passed without the die" if roll.trials[0].waived else roll.trials[0].working(roll.dice[0])
        )
    mixed = f"{passes.count(False)} FAIL"
    headline = "PASS" if all(passes) else mixed if len(passes) > 1 else "FAIL"
    return Result("check", title, headline=headline, note=note)
