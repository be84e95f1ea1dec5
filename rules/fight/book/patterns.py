"""Building blocks that many entries of the book share."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.prompts import Flow
from rules.fight.engine.attacks import attack_with, resolve
from rules.fight.engine.effects import Context, Effect, drop, give
from rules.fight.engine.parts import AttackHook, Attacking, Handler, On
from rules.fight.engine.rolling import random_model
from rules.fight.engine.strikes import Attack, Rider, Strike, StrikeHook, Targets
from rules.fight.engine.trials import Changes, RollModifier
from rules.fight.engine.wounds import heal, wound, wound_each
from rules.fight.state import Battle, Model, When

UNTIL_WOUNDED = On(When.WOUNDED, drop)
UNTIL_IT_ATTACKS = Attacking(lambda ctx, _: [Rider("", partial(drop, ctx))])


def blast(name: str, atk: int | None, radius: int, reach: int = 0, needs_grim_voice: bool = False) -> Attack:
    return Attack(
        name, atk, reach, f'in the {radius}" blast', Targets.ANYONE, needs_grim_voice=needs_grim_voice
    )


def lose_action(model: Model) -> None:
    model.lost += 1


def costs_an_action(_: object, strike: Strike) -> Iterator[Rider]:
    yield Rider(f"{strike.target.name} loses an action", partial(lose_action, strike.target), on_hit=True)


def inflicts(effect: Effect) -> StrikeHook:
    """Make an attack's hits put an effect on the target."""

    def hook(battle: Battle, strike: Strike) -> Iterator[Rider]:
        text = f"{strike.target.name} is {effect.name}"
        yield Rider(text, partial(give, battle, strike.target, effect), on_hit=True)

    return hook


def to_hit(amount: int, only_if: Callable[[Strike], object]) -> AttackHook:
    """Add to the roll of any strike that passes a test, under the effect's name."""

    def hook(ctx: Context, strike: Strike) -> Iterator[RollModifier]:
        if only_if(strike):
            yield RollModifier(amount, ctx.effect.short)

    return hook


def is_ranged(strike: Strike) -> bool:
    return strike.attack.reach > 0


def hits_inflict(effect: Effect, only_if: Callable[[Strike], object] = bool) -> Attacking:
    """Make the bearer's hits put an effect on the target."""
    return Attacking(lambda ctx, strike: inflicts(effect)(ctx.battle, strike) if only_if(strike) else ())


def deadly_six(source: str) -> RollModifier:
    """Deal an extra wound on a natural 6."""
    return RollModifier(1, source, Changes.WOUNDS, face=6)


def hurts_on_a_one(ctx: Context, strike: Strike) -> Rider:
    """Wound the attacker on a natural 1."""
    me = strike.attacker
    return Rider(f"{ctx.effect.short}: a wound to {me.name}", lambda: wound(ctx.battle, me), face=1)


def wounds_bearer(ctx: Context) -> None:
    wound_each(ctx.battle, [ctx.model], f"{ctx.effect.name}!")


def grants(effect: Effect, heals: int = 0) -> Handler:
    """Make a handler that heals the bearer, gives it an effect, and says so."""

    def grant(ctx: Context) -> None:
        heal(ctx.model, heals)
        give(ctx.battle, ctx.model, effect)
        ctx.battle.tell(f"{ctx.model.name} ♥{ctx.model.wounds}. {effect.name}: {effect.blurb}")

    return grant


def heal_heroes(battle: Battle) -> None:
    for hero in battle.heroes:
        heal(hero)


def explode(battle: Battle, attack: Attack, centre: Model | None = None) -> Flow[None]:
    """Resolve an attack that no model makes, so that only its own ATK counts."""
    battle.ground.caught, battle.ground.target = [centre.id, *centre.contact] if centre else [], 0
    yield from attack_with(battle, battle.ground, attack)


def strike_a_random_hero(battle: Battle, attack: Attack, by: Model | None = None) -> Flow[None]:
    heroes = yield from random_model(battle, f"{attack.name}: on whom?", battle.heroes)
    yield from resolve(battle, [Strike(attack, by or battle.ground, hero) for hero in heroes])
