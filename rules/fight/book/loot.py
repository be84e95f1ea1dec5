"""Everyday loot: from presents, from felled trees and from fallen heroes."""

from collections.abc import Iterator

from rules.core import ask
from rules.core.prompts import Flow
from rules.core.tables import D6, numbered
from rules.fight.book.heroes import GHOST
from rules.fight.book.patterns import blast, costs_an_action, grants, heal_heroes, inflicts
from rules.fight.book.trees import TREE
from rules.fight.engine.agenda import soon, step
from rules.fight.engine.aiming import pick_model, tick_models
from rules.fight.engine.effects import (
    ATTACK,
    Ability,
    Attack,
    Context,
    Deed,
    Effect,
    Lasts,
    Remedy,
    Rider,
    Strike,
    Whom,
    give,
    use_up,
)
from rules.fight.engine.models import become, spawn, touchable
from rules.fight.engine.rolling import random_model, reroll_one
from rules.fight.engine.trials import Roll
from rules.fight.engine.wounds import is_hurt
from rules.fight.state import Battle, Model


def missile(id: str, attack: Attack, blurb: str, short: str = "", uses: int = 1) -> Effect:
    """An item that is an attack, until it runs out."""
    return Effect(id, attack.name, blurb, short, uses=uses, abilities=[Ability(attack, ATTACK, limited=True)])


def consumable(id: str, name: str, blurb: str, short: str, verb: str, deed: Deed) -> Effect:
    """An item used up with an action."""
    return Effect(
        id, name, blurb, short, uses=1, abilities=[Ability(deed, limited=True, name=f"{verb} {short}")]
    )


def _shake(at: Context, roll: Roll) -> Flow[None]:
    yield from reroll_one(roll, at.effect.source)
    use_up(at)
    if at.held.uses % 2 == 0:
        soon(at.battle, crack_snowglobe, at.me)


@step("crack-snowglobe")
def crack_snowglobe(battle: Battle, hero: Model) -> Flow[None] | None:
    trees = touchable(battle.trees)
    return _haunt(battle, hero, trees) if trees else None


def _haunt(battle: Battle, hero: Model, trees: list[Model]) -> Flow[None]:
    tree = yield from pick_model(f"Which tree is nearest {hero.name}?", trees)
    give(battle, tree, HAUNTED)
    battle.tell(f"The snowglobe cracks, and a ghost gives {tree.name} +1 ATK next round.")


def _wake_a_tree(at: Context, _: Strike) -> Iterator[Rider]:
    yield Rider("A tree wakes", lambda: spawn(at.battle, TREE, why=at.effect.source), face=1)


def _wrap(at: Context) -> Flow[None]:
    hero = yield from pick_model("Wrap whom?", at.battle.heroes, at.me)
    give(at.battle, hero, WRAPPED)


def _use_heartwood(at: Context) -> Flow[None]:
    note = ["If not now, it is only a trophy."]
    hurt = any(map(is_hurt, at.battle.heroes))
    if hurt and (yield from ask.confirm("heartwood", "Heal every hero now?", note=note)):
        heal_heroes(at.battle)
    else:
        give(at.battle, at.me, at.effect)


def _waive(at: Context, roll: Roll) -> None:
    roll.trials[roll.bad[0]].waived = True
    use_up(at)


def _to_a_random_hero(at: Context) -> Flow[None]:
    for hero in (yield from random_model(at.battle, "Who gets it?", at.battle.heroes)):
        give(at.battle, hero, at.effect)


def _read_aloud(at: Context) -> Flow[None]:
    heroes, note = at.battle.heroes, ["Read it with feeling."]
    for hero in (yield from tick_models('Who is within 6"?', heroes, [it.id for it in heroes], note)):
        give(at.battle, hero, INSPIRED)


def _rise(at: Context) -> None:
    """Whoever has just fallen or, when this is found some other way, any fallen hero."""
    for ghost in at.battle.fallen[:1] if at.me.standing else [at.me]:
        at.battle.tell(f"{ghost.name} rose as a {GHOST.name}.", tale=True)
        if ghost.kind != GHOST.id:
            ghost.name = f"{GHOST.short} {ghost.name}"
        become(at.battle, ghost, GHOST)


def _next_round(id: str, name: str, blurb: str, atk: int = 0, actions: int = 0) -> Effect:
    return Effect(id, name, blurb, lasts=Lasts.NEXT_ROUND, atk=atk, actions=actions)


QUEASY = _next_round("queasy", "Queasy", "-1 ATK next turn.", atk=-1)
HAUNTED = _next_round("haunted", "Haunted", "+1 ATK next round.", atk=1)
COMPLAINING = _next_round("complaining", "Complaining", "One action fewer next turn.", actions=-1)
CONFUSED = _next_round("confused", "Confused", "-1 ATK next round.", atk=-1)
INSPIRED = _next_round("inspired", "Inspired", "+1 ATK next round.", atk=1)
WRAPPED = Effect("wrapped", "Wrapped", "+1 DEF and -2 Move.", lasts=Lasts.TWO_ROUNDS, defence=1, move=-2)

PRESENT_LOOT = numbered(
    "present",
    "Present loot",
    D6,
    Effect(
        "box-of-regifted-socks",
        "Box of Regifted Socks",
        "+1 DEF next round.",
        "Socks",
        lasts=Lasts.NEXT_ROUND,
        defence=1,
    ),
    missile(
        "pocket-santa",
        Attack("Pocket Santa", 3, reach=6, whom=Whom.ANYONE),
        'One use: ATK 3 on the first model in a 6" line.',
    ),
    consumable(
        "expired-candy-cane-rations",
        "Expired Candy Cane Rations",
        "Heal 1, then -1 ATK next turn.",
        "Candy Rations",
        "Eat",
        grants(QUEASY, 1),
    ),
    Effect(
        "snowglobe-of-dubious-omens",
        "Snowglobe of Dubious Omens",
        "Re-roll a die. A second use gives a tree +1 ATK.",
        "Snowglobe",
        uses=2,
        remedy=Remedy("Snowglobe", lambda *_: True, _shake),
    ),
    missile(
        "reindeer-pebble-launcher",
        Attack("Reindeer Pebble Launcher", 3, reach=8),
        'Three shots: 8", ATK 3.',
        "Pebble Launcher",
        uses=3,
    ),
    Effect(
        "gift-of-the-ancients",
        "Gift of the Ancients",
        "+1 ATK; a natural 1 wakes a tree.",
        "Ancient Gift",
        atk=1,
        attacking=_wake_a_tree,
    ),
)
TREE_LOOT = numbered(
    "tree-loot",
    "Tree loot",
    D6,
    missile(
        "sap-soaked-ornament",
        Attack("Sap-Soaked Ornament", reach=4, whom=Whom.TREES, wounds=0, silly=True, sway=costs_an_action),
        'Thrown 4": a tree hit loses an action.',
        "Sap Ornament",
    ),
    consumable(
        "garland-guts", "Garland Guts", "+1 DEF and -2 Move, for 2 rounds.", "Garland Guts", "Wrap in", _wrap
    ),
    missile("bauble-bomb", blast("Bauble Bomb", 4, 2, reach=6, silly=True), 'ATK 4, blast 2". Ho ho no!'),
    Effect(
        "jingle-spike",
        "Jingle Spike",
        "+1 ATK in melee, but noisy.",
        weapon=True,
        atk=1,
        reminder="The trees hear jingling.",
    ),
    Effect(
        "cursed-tree-star",
        "Cursed Tree Star",
        "+1 on every roll; trees go for the wearer.",
        "Tree Star",
        luck=1,
        lure="Trees go for {}",
    ),
    Effect(
        "evergreen-heartwood",
        "Evergreen Heartwood",
        "Every hero heals 1, now or never.",
        "Heartwood",
        found=_use_heartwood,
    ),
)
SPIRIT_RISES = Effect(
    "the-spirit-rises", "The Spirit Rises", 'A Holiday Ghost: ATK 3, ♥1, Move 6".', found=_rise
)
FALLEN_LOOT = numbered(
    "hero-loot",
    "Fallen hero's loot",
    D6,
    consumable(
        "half-eaten-rations",
        "Half-Eaten Rations",
        "Heal 1, and lose an action next turn.",
        "Old Rations",
        "Eat",
        grants(COMPLAINING, 1),
    ),
    Effect(
        "that-one-emotional-support-trinket",
        "That One Emotional Support Trinket",
        "One use: a check against fright or grief is passed.",
        "Support Trinket",
        uses=1,
        remedy=Remedy(
            "Trinket: pass",
            lambda _, roll: roll.fear and bool(roll.bad) and roll.trials[roll.bad[0]].wanted,
            _waive,
            rerolls=False,
        ),
    ),
    Effect(
        "weapon-of-mild-significance",
        "Weapon of Mild Significance",
        "+1 ATK and -1 Move, for a random hero.",
        "Mild Weapon",
        weapon=True,
        atk=1,
        move=-1,
        found=_to_a_random_hero,
    ),
    missile(
        "bag-of-unfinished-toy-prototypes",
        Attack(
            "Bag of Unfinished Toy Prototypes",
            reach=5,
            whom=Whom.TREES,
            wounds=0,
            silly=True,
            sway=inflicts(CONFUSED),
        ),
        'Thrown 5": a tree hit has -1 ATK next round.',
        "Toy Prototypes",
    ),
    consumable(
        "heros-last-gift",
        "Hero's Last Gift",
        "Read it out: heroes near have +1 ATK next round.",
        "Last Gift",
        "Read",
        _read_aloud,
    ),
    SPIRIT_RISES,
)
