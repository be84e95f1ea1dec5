"""The six heroes, and the ghost that one may become."""

from collections.abc import Iterator
from functools import partial

from rules.core.prompts import Flow
from rules.fight.book.patterns import costs_an_action
from rules.fight.engine.aiming import pick_foe, targets_of, who_is_in, within
from rules.fight.engine.effects import (
    Ability,
    Attack,
    Context,
    Effect,
    Flag,
    Rider,
    Strike,
    Whom,
    drop,
    flagged,
    give,
)
from rules.fight.engine.models import Kind, move_of
from rules.fight.engine.trials import Doubt, Mod, Part
from rules.fight.engine.wounds import heal, is_hurt, wound_each
from rules.fight.state import PRESENTS, Role


def sees_a_tree(at: Context) -> bool:
    return bool(targets_of(at.battle, at.me, Whom.TREES))


def _disappoint(at: Context, strike: Strike) -> Iterator[Mod]:
    if strike.attacker.hostile:
        yield Mod(-1, at.effect.source, doubt=within(at, strike, strike.attacker, 3))


def _backstab(at: Context, strike: Strike) -> Iterator[Mod]:
    if strike.attack.melee and not flagged(at.battle, at.me, Flag.NO_FLANKING):
        behind = Doubt(
            at.me, "behind", f"Is {at.me.name} behind {strike.target.name}?", others=(strike.target.id,)
        )
        yield Mod(1, at.effect.name, Part.WOUNDS, behind)


def _splinter(at: Context) -> Flow[bool]:
    trees = targets_of(at.battle, at.me, Whom.TREES)
    caught = yield from who_is_in(at.me, at.effect.name, 'within 2"', trees)
    wound_each(at.battle, caught, f"{at.effect.name}!", at.me)
    return bool(caught)


def _hold_a_sale(at: Context) -> Flow[None]:
    foe = yield from pick_foe(at, 'Who in 6" wants a bargain?')
    at.battle.tell(f'Move {foe.name} {move_of(at.battle, foe)}" straight at {at.me.name}.')


def _steal_spirit(at: Context) -> None:
    at.battle.add(PRESENTS, -1)
    heal(at.me)
    at.battle.tell(f"{at.me.name} wrecks a present in reach, and heals to ♥{at.me.wounds}. Boo!")


def _scare(at: Context) -> Flow[None]:
    give(at.battle, (yield from pick_foe(at, "Scare which tree?", Whom.TREES)), SCARED)


_FROSTMISSILE = Attack("Frostmissile", reach=8, sway=costs_an_action)

AURA = Effect(
    "aura-of-mild-disappointment",
    "Aura of Mild Disappointment",
    'Foes within 3" have -1 ATK.',
    "Aura",
    aura=_disappoint,
)
BACKSTAB = Effect("backstab-carol", "Backstab Carol", "2 wounds from behind.", attacking=_backstab)
FROSTMISSILE = Effect(
    "frostmissile",
    _FROSTMISSILE.name,
    'Once a round, 8": a hit also costs an action.',
    abilities=[Ability(_FROSTMISSILE, every=1)],
)
SPLINTER_STORM = Effect(
    "splinter-storm",
    "Splinter Storm",
    'Once: a wound to each tree within 2".',
    uses=1,
    kept=True,
    abilities=[Ability(_splinter, limited=True, when=sees_a_tree)],
)
FLASH_SALE = Effect(
    "flash-sale",
    "Flash Sale",
    'A foe within 6" moves straight at the Cleric.',
    abilities=[Ability(_hold_a_sale, when=lambda at: targets_of(at.battle, at.me))],
)
STOLEN_SPIRIT = Effect(
    "stolen-christmas-spirit",
    "Stolen Christmas Spirit",
    "Wrecks a present in reach, to heal 1.",
    abilities=[Ability(_steal_spirit, when=lambda at: at.battle.count(PRESENTS) and is_hurt(at.me))],
)
SCARED = Effect(
    "scared",
    "Scared",
    "Its next attack is thrown again if it hits.",
    flags=[Flag.SCARED],
    attacking=lambda at, _: [Rider("", partial(drop, at))],
)
HAUNTING = Effect(
    "haunting",
    "Haunting",
    "Scares a tree into throwing its next hit again. Holds no presents.",
    flags=[Flag.EMPTY_HANDED],
    abilities=[Ability(_scare, when=sees_a_tree, id="scare-a-tree", name="Scare a tree")],
)


def _hero(id: str, name: str, atk: int, defence: int, special: Effect, short: str = "") -> Kind:
    short = short or name.split()[-1]
    return Kind(id, name, short, Role.HERO, atk, defence, 2, 4, [special], label=short[:3])


HEROES = (
    _hero("the-depressed-paladin", "The Depressed Paladin", 3, 4, AURA),
    _hero("the-rogue-caroler", "The Rogue Caroler", 4, 3, BACKSTAB, "Rogue"),
    _hero("the-frostbitten-wizard", "The Frostbitten Wizard", 3, 3, FROSTMISSILE),
    _hero("the-barbarian-toymaker", "The Barbarian Toymaker", 5, 2, SPLINTER_STORM, "Barbarian"),
    _hero("the-cleric-of-commercialism", "The Cleric of Commercialism", 2, 4, FLASH_SALE, "Cleric"),
    MERCENARY := _hero("the-greedy-green-mercenary", "The Greedy Green Mercenary", 4, 4, STOLEN_SPIRIT),
)
GHOST = Kind("holiday-ghost", "Holiday Ghost", "Ghost", Role.HERO, 3, 3, 1, 6, [HAUNTING], label="Gho")
