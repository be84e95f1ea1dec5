"""Attacks: one handful of dice for any number of strikes, and what follows from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rules.core import ask
from rules.core.dice import FACES, Dice
from rules.core.prompts import Flow, Option, Result
from rules.core.words import counted
from rules.fight.engine.aiming import aim
from rules.fight.engine.effects import EFFECTS, Attack, Context, Flag, Rider, Strike, effects_on, own_effects
from rules.fight.engine.rolling import handfuls, luck, note_worst, odds_of, review, tone
from rules.fight.engine.trials import Doubt, Mod, Part, Roll, Trial
from rules.fight.engine.wounds import forecast, toll, wound
from rules.fight.state import ONES_MISS, TOUGHER, Battle, Model

HIT, MISS = "HIT", "MISS"
PAGE_OF_LETTERS = 76  # under a die and its verdict
AS_SHOWN = Option("sure", "OK")


@dataclass(frozen=True)
class Blow:
    """A strike with all that bears on it."""

    strike: Strike
    trial: Trial
    riders: Sequence[Rider]

    @property
    def foregone(self) -> bool:
        return self.trial.foregone and not any(rider.face for die in FACES for rider in self.set_off(die))

    def set_off(self, die: int) -> list[Rider]:
        hit = self.trial.succeeds(die)
        return [it for it in self.riders if it.face in (0, die) and not (it.on_miss if hit else it.on_hit)]


def attack_with(battle: Battle, attacker: Model, attack: Attack) -> Flow[None]:
    yield from resolve(battle, (yield from aim(battle, attacker, attack)))


def resolve(battle: Battle, strikes: Sequence[Strike]) -> Flow[None]:
    if not strikes:
        return
    hit: list[Model] = []
    bearers = [model for model in battle.standing for held in model.effects if EFFECTS[held.id].aura]
    auras = [at for model in dict.fromkeys(bearers) for at in own_effects(battle, model) if at.effect.aura]
    for group in handfuls(strikes):
        by_attacker = len({strike.attacker for strike in group}) > 1
        hit += yield from _throw_for(battle, [_weigh(battle, strike, auras, by_attacker) for strike in group])
    if after := strikes[0].attack.after:
        yield from after(battle, [model for model in hit if model.standing])


def _weigh(battle: Battle, strike: Strike, auras: Sequence[Context], by_attacker: bool) -> Blow:
    attack, attacker, target = strike.attack, strike.attacker, strike.target
    mine, theirs = effects_on(battle, attacker) if attacker.id else [], effects_on(battle, target)
    flags = {flag for at in mine for flag in at.effect.flags}
    armed = attack.melee and Flag.HANDS_FULL not in flags
    mine = [at for at in mine if armed or not at.effect.weapon]
    found = [*_numbers(strike, mine, theirs), *_swaying(battle, strike, mine, theirs, auras)]
    found += luck(battle, attacker) + tone(battle, attacker) * attack.silly
    found += [Mod(3, "house rule", Part.NEED)] * battle.plays(TOUGHER)
    mods = [each for each in found if isinstance(each, Mod)]
    riders = [each for each in found if isinstance(each, Rider)]
    if any(mod.part is Part.CANCEL for mod in mods):
        riders = [rider for rider in riders if not rider.face]
    trial = Trial(
        attacker,
        (attacker if by_attacker else target).label,
        mods,
        target.defence,
        "DEF",
        wanted=target.hostile,
        wounds=attack.wounds,
        most_wounds=target.wounds + sum(bool(at.effect.soak) for at in theirs),
        ones_fail=battle.plays(ONES_MISS),
        twice=Flag.SCARED in flags,
    )
    return Blow(strike, trial, riders)


def _numbers(strike: Strike, mine: Sequence[Context], theirs: Sequence[Context]) -> Iterator[Mod]:
    atk = strike.attacker.atk if strike.attack.atk is None else strike.attack.atk
    yield Mod(atk, "ATK")
    for effect in (at.effect for at in mine):
        if amount := effect.atk + (max(0, effect.least_atk - atk) if effect.least_atk else 0):
            yield Mod(amount, effect.source)
    for effect in (at.effect for at in theirs):
        if amount := effect.defence + max(0, effect.least_defence - strike.target.defence):
            yield Mod(amount, effect.source, Part.NEED)


def _swaying(
    battle: Battle,
    strike: Strike,
    mine: Sequence[Context],
    theirs: Sequence[Context],
    auras: Sequence[Context],
) -> Iterator[Mod | Rider]:
    if strike.attack.sway:
        yield from strike.attack.sway(battle, strike)
    sways = [(at, at.effect.attacking) for at in mine] + [(at, at.effect.defending) for at in theirs]
    for at, sway in sways + [(at, at.effect.aura) for at in auras]:
        if sway:
            yield from sway(at, strike)


def _throw_for(battle: Battle, blows: Sequence[Blow]) -> Flow[list[Model]]:
    """Returns those hit."""
    trials, title = [blow.trial for blow in blows], _title([blow.strike for blow in blows])
    labels = [trial.label for trial in trials] if len(blows) > 1 else []
    asked: set[Doubt] = set()
    if all(blow.foregone for blow in blows):
        thrown = yield from _foregone(battle, blows, title, asked)
    else:
        note = [] if labels else [_needs(blows[0])]
        odds = odds_of(trials, "hit")
        thrown = yield from ask.throw("attack", title, len(blows), note=note, labels=labels, odds=odds)
    if isinstance(thrown, str):
        return _land(battle, blows, (1,) * len(blows), thrown)
    roll = Roll(
        list(thrown), labels, trials, melee=len(blows) == 1 and blows[0].strike.attack.melee, asked=asked
    )
    yield from _throw_again_if_scared(roll, title)
    answer = yield from review(battle, roll, partial(_result, battle, blows, title))
    note_worst(battle, roll, title)
    return _land(battle, blows, tuple(roll.dice), answer)


def _foregone(battle: Battle, blows: Sequence[Blow], title: str, asked: set[Doubt]) -> Flow[Dice | str]:
    """No face could change anything, so OK does as well as a throw."""
    for blow in blows:
        yield from blow.trial.clear_up(1, asked)
    ones = (1,) * len(blows)
    hits = sum(blow.trial.succeeds(1) for blow in blows)
    headline = ("Sure hit" if len(blows) == 1 else counted(hits, "sure hit")) if hits else "No chance"
    note = _upshot(battle, blows, ones)
    if len(blows) == 1:
        working = blows[0].trial.working(1 if hits else 6)
        note.append(f"Even {working}" if working[0].isdigit() else working)
    options = [AS_SHOWN, *_offers(battle, blows, ones)]
    return (
        yield from ask.throw_or(
            "attack", title, len(blows), options, AS_SHOWN.id, headline=headline, note=note
        )
    )


def _throw_again_if_scared(roll: Roll, title: str) -> Flow[None]:
    for place, trial in enumerate(roll.trials):
        if trial.twice and not trial.foregone:
            yield from trial.clear_up(roll.dice[place], roll.asked, [roll.dice[place]])
            if trial.succeeds(roll.dice[place]):
                note = [f"{trial.roller.name} must throw its hit again."]
                yield Result(
                    "scared", title, dice=tuple(roll.dice), marked=[place], headline="SCARED", note=note
                )
                (roll.dice[place],) = yield from ask.throw("scared", title, 1, note=note)


def _title(strikes: Sequence[Strike]) -> str:
    first = strikes[0]
    if len(strikes) > 1:
        return (
            first.attack.name
            if all(it.attack is first.attack and it.attack.area for it in strikes)
            else "The horde attacks"
        )
    plain = first.attacker.id and (first.attack.melee or first.attacker.mindless)
    return f"{first.attacker.name if plain else first.attack.name} → {first.target.name}"


def _needs(blow: Blow) -> str:
    check = blow.trial.check(blow.trial.world)
    return f"ATK {check.total(0)} vs DEF {check.target}"


def _result(battle: Battle, blows: Sequence[Blow], title: str, dice: Dice) -> Result:
    hits = [blow.trial.succeeds(die) for blow, die in zip(blows, dice, strict=True)]
    upshot = _upshot(battle, blows, dice)
    if len(blows) == 1:
        headline = HIT if hits[0] else MISS
        note = _run_on([blows[0].trial.working(dice[0]), *upshot])
    else:
        headline = counted(sum(hits), HIT, f"{HIT}S") if any(hits) else MISS
        note = upshot + [
            f"{_title([blow.strike])}: {blow.trial.working(die)}, {'hit' if hit else 'miss'}"
            for blow, die, hit in zip(blows, dice, hits, strict=True)
        ]
    return Result("attack", title, headline=headline, note=note, options=_offers(battle, blows, dice))


def _run_on(lines: Sequence[str]) -> list[str]:
    """As one paragraph, the sum and all that follows keep to one page. If they cannot, wounds come first."""
    sentences = [line if line[-1] in ".!" else f"{line}." for line in lines]
    whole = " ".join(sentences)
    return [whole] if len(whole) <= PAGE_OF_LETTERS else [*sentences[1:2], sentences[0], *sentences[2:]]


def _wounds(blows: Sequence[Blow], dice: Dice) -> Counter[Model]:
    wounds: Counter[Model] = Counter()
    for blow, die in zip(blows, dice, strict=True):
        wounds[blow.strike.target] += blow.trial.outcome(die) or 0
    return +wounds


def _riders(battle: Battle, blows: Sequence[Blow], dice: Dice) -> list[Rider]:
    """What would be done to a target that does not survive is left out."""
    felled = [it for it, wounds in _wounds(blows, dice).items() if not toll(battle, it, wounds).left]
    return [
        rider
        for blow, die in zip(blows, dice, strict=True)
        for rider in blow.set_off(die)
        if not (rider.on_hit and blow.strike.target in felled)
    ]


def _upshot(battle: Battle, blows: Sequence[Blow], dice: Dice) -> list[str]:
    lines = [forecast(battle, _wounds(blows, dice))]
    lines += [
        f"{mod.source}: {counted(1 + mod.amount, 'wound')}"
        for blow, die in zip(blows, dice, strict=True)
        for mod in blow.trial.counted(Part.WOUNDS, blow.trial.world)
        if mod.face in (0, die) and (blow.trial.outcome(die) or 0) > 1
    ]
    lines += [rider.text for rider in _riders(battle, blows, dice) if rider.text and not rider.offer]
    return list(dict.fromkeys(filter(None, lines)))


def _offers(battle: Battle, blows: Sequence[Blow], dice: Dice) -> list[Option]:
    offers = (Option(rider.offer, rider.text) for rider in _riders(battle, blows, dice) if rider.offer)
    return list(dict.fromkeys(offers))


def _land(battle: Battle, blows: Sequence[Blow], dice: Dice, answer: str) -> list[Model]:
    riders, hit = _riders(battle, blows, dice), []
    for blow, die in zip(blows, dice, strict=True):
        strike = blow.strike
        _remember(strike)
        if (wounds := blow.trial.outcome(die)) is not None:
            hit.append(strike.target)
            if wounds:
                wound(battle, strike.target, wounds, strike.attacker)
    taken = [rider for rider in riders if rider.offer == answer][:1]
    for rider in [rider for rider in riders if not rider.offer] + taken:
        rider.apply()
    return hit


def _remember(strike: Strike) -> None:
    attacker, target = strike.attacker, strike.target
    if not strike.attack.area:
        attacker.target = target.id
    if strike.touching:
        meet(attacker, target)


def meet(one: Model, other: Model) -> None:
    """They are in melee."""
    for model, foe in ((one, other), (other, one)):
        model.contact = [foe.id, *(id for id in model.contact if id != foe.id)]
