"""The few things that many entries of the book do alike."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rules.core.prompts import Flow
from rules.fight.engine.attacks import attack_with, resolve
from rules.fight.engine.effects import Attack, Context, Deed, Effect, Rider, Strike, Sway, Whom, give
from rules.fight.engine.rolling import random_model
from rules.fight.engine.trials import Mod, Part
from rules.fight.engine.wounds import heal, wound, wound_each
from rules.fight.state import Battle, Model

StrikeSway = Callable[[Battle, Strike], Iterable[Mod | Rider]]


def blast(name: str, atk: int | None, radius: int, reach: int = 0, silly: bool = False) -> Attack:
    return Attack(name, atk, reach, f'in the {radius}" blast', Whom.ANYONE, silly=silly)


def lose_action(model: Model) -> None:
    model.lost += 1


def costs_an_action(_: object, strike: Strike) -> Iterator[Rider]:
    yield Rider(f"{strike.target.name} loses an action", partial(lose_action, strike.target), on_hit=True)


def inflicts(effect: Effect) -> StrikeSway:
    def sway(battle: Battle, strike: Strike) -> Iterator[Rider]:
        text = f"{strike.target.name} is {effect.name}"
        yield Rider(text, partial(give, battle, strike.target, effect), on_hit=True)

    return sway


def always(sway: StrikeSway) -> Sway:
    """On every attack that the bearer makes."""
    return lambda at, strike: sway(at.battle, strike)


def deadly_six(source: str) -> Mod:
    return Mod(1, source, Part.WOUNDS, face=6)


def hurts_on_a_one(at: Context, strike: Strike) -> Rider:
    me = strike.attacker
    return Rider(f"{at.effect.source}: a wound to {me.name}", lambda: wound(at.battle, me), face=1)


def wounds_bearer(at: Context) -> None:
    wound_each(at.battle, [at.me], f"{at.effect.name}!")


def grants(effect: Effect, heals: int = 0) -> Deed:
    def deed(at: Context) -> None:
        heal(at.me, heals)
        give(at.battle, at.me, effect)
        at.battle.tell(f"{at.me.name} ♥{at.me.wounds}. {effect.name}: {effect.blurb}")

    return deed


def heal_heroes(battle: Battle) -> None:
    for hero in battle.heroes:
        heal(hero)


def explode(battle: Battle, attack: Attack, centre: Model | None = None) -> Flow[None]:
    """Nobody makes this attack, so only its own ATK counts."""
    battle.ground.caught, battle.ground.target = [centre.id, *centre.contact] if centre else [], 0
    yield from attack_with(battle, battle.ground, attack)


def strike_a_random_hero(battle: Battle, attack: Attack) -> Flow[None]:
    heroes = yield from random_model(battle, f"{attack.name}: on whom?", battle.heroes)
    yield from resolve(battle, [Strike(attack, battle.ground, hero) for hero in heroes])
