"""Everyday loot: from presents, from felled trees and from fallen heroes."""

from collections.abc import Iterator

from rules.core import ask
from rules.core.prompts import Flow
from rules.core.tables import numbered
from rules.fight.book.heroes import GHOST
from rules.fight.book.patterns import blast, costs_an_action, grants, heal_heroes, inflicts
from rules.fight.book.trees import TREE
from rules.fight.engine.agenda import do_next, step
from rules.fight.engine.aiming import pick_model, tick_models
from rules.fight.engine.effects import Context, Effect, Flag, Lasts, Uses, add_held, give, use_up
from rules.fight.engine.models import become, spawn
from rules.fight.engine.parts import (
    Ability,
    Actions,
    Attacking,
    Bonus,
    Handler,
    Lure,
    Remedy,
    Reminder,
    WhenFound,
)
from rules.fight.engine.rolling import random_model, reroll_one
from rules.fight.engine.strikes import Attack, Rider, Strike, Targets
from rules.fight.engine.trials import OpenRoll
from rules.fight.engine.wounds import is_hurt
from rules.fight.state import ATTACK, Battle, HeldEffect, Model


def attack_item(
    id: str, attack: Attack, blurb: str, short: str = "", uses: int = 1, renewed: bool = False
) -> Effect:
    """Make an item that is an attack, with so many uses. If `renewed`, it has them in every battle."""
    return Effect(
        id, attack.name, blurb, Uses(uses, kept=renewed), Ability(attack, ATTACK, limited=True), short=short
    )


def consumable(id: str, name: str, blurb: str, short: str, verb: str, handler: Handler) -> Effect:
    """Make an item that one action uses up."""
    return Effect(
        id, name, blurb, Uses(1), Ability(handler, limited=True, name=f"{verb} {short}"), short=short
    )


def _shake(ctx: Context, roll: OpenRoll) -> Flow[None]:
    yield from reroll_one(roll, ctx.effect.short)
    use_up(ctx)
    if ctx.held.uses % 2 == 0:
        do_next(ctx.battle, crack_snowglobe, ctx.model)


@step("crack-snowglobe")
def crack_snowglobe(battle: Battle, hero: Model) -> Flow[None] | None:
    trees = battle.trees
    return _haunt(battle, hero, trees) if trees else None


def _haunt(battle: Battle, hero: Model, trees: list[Model]) -> Flow[None]:
    tree = yield from pick_model(f"Which tree is nearest {hero.name}?", trees)
    give(battle, tree, HAUNTED)
    battle.tell(f"The snowglobe cracks, and a ghost gives {tree.name} +1 ATK next round.")


def _wake_a_tree(ctx: Context, _: Strike) -> Iterator[Rider]:
    yield Rider("A tree wakes", lambda: spawn(ctx.battle, TREE, why=ctx.effect.short), face=1)


def _wrap(ctx: Context) -> Flow[None]:
    hero = yield from pick_model("Wrap whom?", ctx.battle.heroes, ctx.model)
    give(ctx.battle, hero, WRAPPED)


def _use_heartwood(ctx: Context) -> Flow[None]:
    note = ["Or keep it, for an upgrade between battles."]
    hurt = ctx.battle.won is None and any(map(is_hurt, ctx.battle.heroes))
    if hurt and (yield from ask.confirm("heartwood", "Heal every hero now?", note=note)):
        heal_heroes(ctx.battle)
    else:
        add_held(ctx.model, HeldEffect(ctx.effect.id, uses=1))  # its uses count the pieces


def _is_a_failed_fear_check(ctx: Context, roll: OpenRoll) -> bool:
    return bool(ctx.held.uses and roll.fear and roll.bad) and roll.trials[roll.bad[0]].wanted


def _waive(ctx: Context, roll: OpenRoll) -> None:
    roll.trials[roll.bad[0]].waived = True
    use_up(ctx)


def _to_a_random_hero(ctx: Context) -> Flow[None]:
    for hero in (yield from random_model(ctx.battle, "Who gets it?", ctx.battle.heroes)):
        give(ctx.battle, hero, ctx.effect)


def _read_aloud(ctx: Context) -> Flow[None]:
    heroes, note = ctx.battle.heroes, ["Read it with feeling."]
    for hero in (yield from tick_models('Who is within 6"?', heroes, [it.id for it in heroes], note)):
        give(ctx.battle, hero, INSPIRED)


def _rise(ctx: Context) -> None:
    """Raise the hero who has just fallen as a ghost or, if a living hero found this, any fallen one."""
    for ghost in ctx.battle.fallen[:1] if ctx.model.standing else [ctx.model]:
        ctx.battle.tell(f"{ghost.name} rose as a {GHOST.name}.", tale=True)
        if ghost.kind != GHOST.id:
            ghost.name = f"{GHOST.short} {ghost.name}"
        become(ctx.battle, ghost, GHOST)


QUEASY = Effect("queasy", "Queasy", "-1 ATK next turn.", Bonus(atk=-1), Lasts.NEXT_ROUND)
HAUNTED = Effect("haunted", "Haunted", "+1 ATK next round.", Bonus(atk=1), Lasts.NEXT_ROUND)
COMPLAINING = Effect(
    "complaining", "Complaining", "One action fewer next turn.", Actions(extra=-1), Lasts.NEXT_ROUND
)
CONFUSED = Effect("confused", "Confused", "-1 ATK next round.", Bonus(atk=-1), Lasts.NEXT_ROUND)
INSPIRED = Effect("inspired", "Inspired", "+1 ATK next round.", Bonus(atk=1), Lasts.NEXT_ROUND)
WRAPPED = Effect("wrapped", "Wrapped", "+1 DEF and -2 Move.", Bonus(defence=1, move=-2), Lasts.TWO_ROUNDS)

PRESENT_LOOT = numbered(
    "present",
    "Present loot",
    Effect(
        "box-of-regifted-socks",
        "Box of Regifted Socks",
        "+1 DEF next round.",
        Bonus(defence=1),
        Lasts.NEXT_ROUND,
        short="Socks",
    ),
    attack_item(
        "pocket-santa",
        Attack("Pocket Santa", 3, reach=6, whom=Targets.ANYONE),
        'Once a battle: ATK 3 on the first model in a 6" line.',
        renewed=True,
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
        Uses(2),
        Remedy("Snowglobe", lambda *_: True, _shake),
        short="Snowglobe",
    ),
    attack_item(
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
        Bonus(atk=1),
        Attacking(_wake_a_tree),
        short="Ancient Gift",
    ),
)
TREE_LOOT = numbered(
    "tree-loot",
    "Tree loot",
    attack_item(
        "sap-soaked-ornament",
        Attack(
            "Sap-Soaked Ornament",
            reach=4,
            whom=Targets.TREES,
            wounds=0,
            needs_grim_voice=True,
            extras=costs_an_action,
        ),
        'Thrown 4": a tree hit loses an action.',
        "Sap Ornament",
    ),
    consumable(
        "garland-guts", "Garland Guts", "+1 DEF and -2 Move, for 2 rounds.", "Garland Guts", "Wrap in", _wrap
    ),
    attack_item(
        "bauble-bomb",
        blast("Bauble Bomb", 4, 2, reach=6, needs_grim_voice=True),
        'ATK 4, blast 2". Ho ho no!',
    ),
    Effect(
        "jingle-spike",
        "Jingle Spike",
        "+1 ATK in melee, but noisy.",
        Bonus(atk=1),
        Flag.WEAPON,
        Reminder("The trees hear jingling."),
    ),
    Effect(
        "cursed-tree-star",
        "Cursed Tree Star",
        "+1 on every roll; trees go for the wearer.",
        Bonus(every_roll=1),
        Lure("Trees go for {}"),
        short="Tree Star",
    ),
    HEARTWOOD := Effect(
        "evergreen-heartwood",
        "Evergreen Heartwood",
        "Every hero heals 1 now, or it buys an upgrade later.",
        WhenFound(_use_heartwood),
        short="Heartwood",
    ),
)
SPIRIT_RISES = Effect(
    "the-spirit-rises", "The Spirit Rises", 'A Holiday Ghost: ATK 3, ♥1, Move 6".', WhenFound(_rise)
)
FALLEN_LOOT = numbered(
    "hero-loot",
    "Fallen hero's loot",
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
        "Once a battle: a check against fright or grief is passed.",
        Uses(1, kept=True),
        Remedy(
            "Trinket: pass",
            _is_a_failed_fear_check,
            _waive,
            rerolls=False,
        ),
        short="Support Trinket",
    ),
    Effect(
        "weapon-of-mild-significance",
        "Weapon of Mild Significance",
        "+1 ATK and -1 Move, for a random hero.",
        Bonus(atk=1, move=-1),
        Flag.WEAPON,
        WhenFound(_to_a_random_hero),
        short="Mild Weapon",
    ),
    attack_item(
        "bag-of-unfinished-toy-prototypes",
        Attack(
            "Bag of Unfinished Toy Prototypes",
            reach=5,
            whom=Targets.TREES,
            wounds=0,
            needs_grim_voice=True,
            extras=inflicts(CONFUSED),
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
