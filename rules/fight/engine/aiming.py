"""Asking who is in range, with the likely answer preselected."""

from collections.abc import Sequence

from rules.core import ask
from rules.core.prompts import Flow, Option
from rules.fight.engine.effects import (
    EFFECTS,
    Attack,
    Context,
    Flag,
    Strike,
    Whom,
    effects_on,
    flagged,
)
from rules.fight.engine.models import reach, touchable, with_wounds
from rules.fight.engine.trials import Doubt
from rules.fight.state import Battle, Model

MELEE = Attack("Attack")


def plain_attack(battle: Battle, model: Model) -> Attack:
    return next((at.effect.attack for at in effects_on(battle, model) if at.effect.attack), MELEE)


def as_option(model: Model) -> Option:
    return Option(str(model.id), with_wounds(model))


def targets_of(battle: Battle, attacker: Model, whom: Whom = Whom.FOES) -> list[Model]:
    """Its foes come first."""
    hostile, others = attacker.hostile, [model for model in battle.standing if model is not attacker]
    if whom is Whom.ANYONE or (whom is Whom.FOES and flagged(battle, attacker, Flag.BERSERK)):
        others.sort(key=lambda model: model.hostile == hostile and bool(attacker.id))
    elif whom is Whom.TREES:
        others = [model for model in others if model.is_tree]
    else:
        others = [model for model in others if model.hostile != hostile]
    return touchable(others)


def lures(battle: Battle) -> dict[Model, str]:
    """Those whom the trees go for, and why."""
    return {
        model: lure.format(model.name)
        for model in reversed(battle.models)
        for held in model.effects
        if (lure := EFFECTS[held.id].lure) and model.standing
    }


def likely_target(battle: Battle, attacker: Model, targets: Sequence[Model]) -> Model | None:
    """One that lures it, or else its last, or else one that it is in melee with."""
    lured = [model.id for model in lures(battle)] if attacker.is_tree else []
    by_id = {model.id: model for model in targets}
    liked = [*sorted(lured, key=lambda id: id != attacker.target), attacker.target, *attacker.contact]
    return next((by_id[id] for id in liked if id in by_id), None)


def pick_model(
    title: str, models: Sequence[Model], likely: Model | None = None, note: Sequence[str] = ()
) -> Flow[Model]:
    return (yield from ask.pick("model", title, models, as_option, likely, note=note))


def pick_foe(at: Context, title: str, whom: Whom = Whom.FOES) -> Flow[Model]:
    foes = targets_of(at.battle, at.me, whom)
    return (yield from pick_model(title, foes, likely_target(at.battle, at.me, foes)))


def tick_models(
    title: str, models: Sequence[Model], likely: Sequence[int] = (), note: Sequence[str] = ()
) -> Flow[list[Model]]:
    options = [as_option(model) for model in models]
    ticked = yield from ask.several("models", title, options, list(map(str, likely)), note=note)
    return [model for model in models if str(model.id) in ticked]


def who_is_in(source: Model, name: str, area: str, models: Sequence[Model]) -> Flow[list[Model]]:
    """The source remembers the answer. The first time, those in melee with it are likely."""
    likely = source.caught or source.contact or [source.target]
    caught = yield from tick_models(f"{name}: who is {area}?", models, likely)
    source.caught = [model.id for model in caught]
    return caught


def aim(battle: Battle, attacker: Model, attack: Attack) -> Flow[list[Strike]]:
    targets, inches = targets_of(battle, attacker, attack.whom), reach(battle, attack.reach)
    if attack.area:
        if attack.whom is Whom.ANYONE and attack.reach and "{}" not in attack.area and attacker.id:
            targets.append(attacker)  # what is lobbed can land too near
        area = attack.area.format(inches)
        if attack.reach and "{}" not in attack.area:
            area += f', up to {inches}" off'
        targets = yield from who_is_in(attacker, attack.name, area, targets)
    elif targets:
        title = f'{attack.name}: whom, in {inches}"?' if inches else f"{attacker.name} attacks whom?"
        note = list(lures(battle).values())[:1] if attacker.is_tree else []
        likely = likely_target(battle, attacker, targets)
        targets = [(yield from pick_model(title, targets, likely, note))]
    return [Strike(attack, attacker, target) for target in targets]


def within(at: Context, strike: Strike, model: Model, inches: int) -> Doubt | None:
    """Whether one of the two in an attack is that near the effect's bearer. None: it certainly is."""
    if model is at.me or (strike.touching and at.me in (strike.attacker, strike.target)):
        return None
    distance = f'within {inches}" of' if inches else "next to"
    return Doubt(model, f"near-{at.me.id}-{inches}", f"Is {model.name} {distance} {at.me.name}?")
