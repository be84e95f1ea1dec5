"""Gathering the modifiers and riders that bear on one strike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.dice import FACES
from rules.fight.engine.effects import Context, Effect, Flag, effects_on, parts_in
from rules.fight.engine.parts import Absorbs, AtLeast, Attacking, Aura, Bonus, Defending
from rules.fight.engine.rolling import roll_bonuses
from rules.fight.engine.strikes import Extras, Rider, Strike
from rules.fight.engine.trials import Changes, RollModifier, Trial
from rules.fight.state import ONES_MISS, Battle


@dataclass(frozen=True)
class AttackRoll:
    """A strike, with the trial that decides it and the riders that it may set off."""

    strike: Strike
    trial: Trial
    riders: Sequence[Rider]

    @property
    def certain(self) -> bool:
        return self.trial.certain and not any(rider.face for die in FACES for rider in self.riders_on(die))

    def riders_on(self, die: int) -> list[Rider]:
        hit = self.trial.succeeds(die)
        return [it for it in self.riders if it.face in (0, die) and not (it.on_miss if hit else it.on_hit)]


def prepare(battle: Battle, strike: Strike, auras: Sequence[Context], by_attacker: bool) -> AttackRoll:
    """Gather all that bears on a strike. `by_attacker` labels its die for the attacker, not the target."""
    attack, attacker, target = strike.attack, strike.attacker, strike.target
    mine = [] if attacker.is_ground else effects_on(battle, attacker)
    theirs = effects_on(battle, target)
    flags = {flag for _, flag in parts_in(mine, Flag)}
    if not attack.melee or Flag.HANDS_FULL in flags:
        mine = [ctx for ctx in mine if not ctx.effect.has(Flag.WEAPON)]
    found = [*_stat_modifiers(strike, mine, theirs), *_extras(battle, strike, mine, theirs, auras)]
    found += roll_bonuses(battle, attacker, attack.needs_grim_voice)
    if battle.extra_defence:
        found.append(RollModifier(battle.extra_defence, "house rule", Changes.TARGET))
    modifiers = [each for each in found if isinstance(each, RollModifier)]
    riders = [each for each in found if isinstance(each, Rider)]
    if any(modifier.changes is Changes.CANCEL for modifier in modifiers):
        riders = [rider for rider in riders if not rider.face]
    trial = Trial(
        attacker,
        (attacker if by_attacker else target).label,
        modifiers,
        target.defence,
        "DEF",
        wanted=target.hostile,
        wounds=attack.wounds,
        most_wounds=target.wounds + len(parts_in(theirs, Absorbs)),
        ones_fail=battle.plays(ONES_MISS),
        twice=Flag.SCARED in flags,
    )
    return AttackRoll(strike, trial, riders)


def _stat_modifiers(
    strike: Strike, mine: Sequence[Context], theirs: Sequence[Context]
) -> Iterator[RollModifier]:
    """Yield the attack's ATK, and what each effect adds to that or to the target's DEF."""
    atk = strike.attacker.atk if strike.attack.atk is None else strike.attack.atk
    yield RollModifier(atk, "ATK")
    for ctx in mine:
        for bonus in ctx.effect.parts(Bonus):
            if bonus.atk and bonus.only_if(ctx):
                yield RollModifier(bonus.atk, bonus.source or ctx.effect.short)
        for least in ctx.effect.parts(AtLeast):
            if least.atk > atk:
                yield RollModifier(least.atk - atk, ctx.effect.short)
    for ctx in theirs:
        if amount := _added_defence(ctx.effect, strike.target.defence):
            yield RollModifier(amount, ctx.effect.short, Changes.TARGET)


def _added_defence(effect: Effect, defence: int) -> int:
    amounts = [bonus.defence for bonus in effect.parts(Bonus)]
    return sum(
        amounts + [least.defence - defence for least in effect.parts(AtLeast) if least.defence > defence]
    )


def _extras(
    battle: Battle,
    strike: Strike,
    mine: Sequence[Context],
    theirs: Sequence[Context],
    auras: Sequence[Context],
) -> Extras:
    """Yield the modifiers and riders of the attack itself, the attacker, the target and any aura."""
    if strike.attack.extras:
        yield from strike.attack.extras(battle, strike)
    for ctx, attacking in parts_in(mine, Attacking):
        yield from attacking.extras(ctx, strike)
    for ctx, defending in parts_in(theirs, Defending):
        yield from defending.extras(ctx, strike)
    for ctx, aura in parts_in(auras, Aura):
        yield from aura.extras(ctx, strike)
