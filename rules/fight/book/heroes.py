"""The six heroes, and the ghost that one may become."""

from collections.abc import Iterator
from functools import partial

from rules.core.prompts import Flow
from rules.fight.book.patterns import costs_an_action
from rules.fight.engine.aiming import foes_of, pick_foe, targets_of, who_is_in, within
from rules.fight.engine.effects import Context, Effect, Flag, Uses, drop, give, has_flag
from rules.fight.engine.engagement import break_away
from rules.fight.engine.models import ModelKind, move_of
from rules.fight.engine.parts import Ability, Attacking, Aura
from rules.fight.engine.strikes import Attack, Rider, Strike, Targets
from rules.fight.engine.trials import Changes, OpenQuestion, RollModifier
from rules.fight.engine.wounds import heal, is_hurt, wound_each
from rules.fight.state import PRESENTS, Battle, Model, Role


def sees_a_tree(ctx: Context) -> bool:
    return bool(foes_of(ctx.battle, ctx.model, Targets.TREES))


def _can_hurt_a_tree(ctx: Context) -> bool:
    return bool(targets_of(ctx.battle, ctx.model, Targets.TREES))


def _disappoint(ctx: Context, strike: Strike) -> Iterator[RollModifier]:
    if strike.attacker.hostile:
        yield RollModifier(-1, ctx.effect.short, question=within(ctx, strike, strike.attacker, 3))


def _backstab(ctx: Context, strike: Strike) -> Iterator[RollModifier]:
    if strike.attack.melee and not has_flag(ctx.battle, ctx.model, Flag.NO_FLANKING):
        behind = OpenQuestion(
            ctx.model,
            "behind",
            f"Is {ctx.model.name} behind {strike.target.name}?",
            ("From behind", "From the front"),
            likely=True,  # he will have tried to be
            others=(strike.target.id,),
        )
        yield RollModifier(1, ctx.effect.name, Changes.WOUNDS, behind)


def _splinter(ctx: Context) -> Flow[bool]:
    trees = targets_of(ctx.battle, ctx.model, Targets.TREES)
    caught = yield from who_is_in(ctx.battle, ctx.model, ctx.effect.name, 'within 2"', trees)
    wound_each(ctx.battle, caught, f"{ctx.effect.name}!", ctx.model)
    return bool(caught)


def _hold_a_sale(ctx: Context) -> Flow[None]:
    foe = yield from pick_foe(ctx, 'Who in 6" wants a bargain?')
    break_away(ctx.battle, foe)
    ctx.battle.tell(f'Move {foe.name} {move_of(ctx.battle, foe)}" straight at {ctx.model.name}.')


def _steal_spirit(ctx: Context) -> None:
    ctx.battle.add(PRESENTS, -1)
    heal(ctx.model)
    ctx.battle.tell(f"{ctx.model.name} wrecks a present in reach, and heals to ♥{ctx.model.wounds}. Boo!")


def _scare(ctx: Context) -> Flow[None]:
    give(ctx.battle, (yield from pick_foe(ctx, "Scare which tree?", Targets.TREES)), SCARED)


_FROSTMISSILE = Attack("Frostmissile", reach=8, extras=costs_an_action)

AURA = Effect(
    "aura-of-mild-disappointment",
    "Aura of Mild Disappointment",
    'Foes within 3" have -1 ATK.',
    Aura(_disappoint),
    short="Aura",
)
BACKSTAB = Effect("backstab-carol", "Backstab Carol", "2 wounds from behind.", Attacking(_backstab))
FROSTMISSILE = Effect(
    "frostmissile",
    _FROSTMISSILE.name,
    'Once a round, 8": a hit also costs an action.',
    Ability(_FROSTMISSILE, every=1),
)
SPLINTER_STORM = Effect(
    "splinter-storm",
    "Splinter Storm",
    'Once: a wound to each tree within 2".',
    Uses(1, kept=True),
    Ability(_splinter, limited=True, only_if=_can_hurt_a_tree),
)
FLASH_SALE = Effect(
    "flash-sale",
    "Flash Sale",
    'A foe within 6" moves straight at the Cleric.',
    Ability(_hold_a_sale, only_if=lambda ctx: foes_of(ctx.battle, ctx.model)),
)
STOLEN_SPIRIT = Effect(
    "stolen-christmas-spirit",
    "Stolen Christmas Spirit",
    "Wrecks a present in reach, to heal 1.",
    Ability(_steal_spirit, only_if=lambda ctx: ctx.battle.count(PRESENTS) and is_hurt(ctx.model)),
)
SCARED = Effect(
    "scared",
    "Scared",
    "Its next attack is thrown again if it hits.",
    Flag.SCARED,
    Attacking(lambda ctx, _: [Rider("", partial(drop, ctx))]),
)
HAUNTING = Effect(
    "haunting",
    "Haunting",
    "Scares a tree into throwing its next hit again. Holds no presents.",
    Flag.EMPTY_HANDED,
    Ability(_scare, only_if=sees_a_tree, id="scare-a-tree", name="Scare a tree"),
)


def _hero(id: str, name: str, atk: int, defence: int, special: Effect, short: str = "") -> ModelKind:
    short = short or name.split()[-1]
    return ModelKind(id, name, short, Role.HERO, atk, defence, 2, 4, [special], label=short[:3])


HEROES = (
    _hero("the-depressed-paladin", "The Depressed Paladin", 3, 4, AURA),
    _hero("the-rogue-caroler", "The Rogue Caroler", 4, 3, BACKSTAB, "Rogue"),
    _hero("the-frostbitten-wizard", "The Frostbitten Wizard", 3, 3, FROSTMISSILE),
    _hero("the-barbarian-toymaker", "The Barbarian Toymaker", 5, 2, SPLINTER_STORM, "Barbarian"),
    _hero("the-cleric-of-commercialism", "The Cleric of Commercialism", 2, 4, FLASH_SALE, "Cleric"),
    MERCENARY := _hero("the-greedy-green-mercenary", "The Greedy Green Mercenary", 4, 4, STOLEN_SPIRIT),
)
GHOST = ModelKind("holiday-ghost", "Holiday Ghost", "Ghost", Role.HERO, 3, 3, 1, 6, [HAUNTING], label="Gho")


def living(battle: Battle) -> list[Model]:
    """List the heroes who have survived so far. A ghost fights on, but has not."""
    return [hero for hero in battle.heroes if hero.kind != GHOST.id]
