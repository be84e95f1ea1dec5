"""Rare loot, and what bosses leave."""

from collections.abc import Iterator

from rules.core.prompts import Flow
from rules.core.tables import numbered
from rules.fight.book.conditions import CONDITIONS
from rules.fight.book.heroes import sees_a_tree
from rules.fight.book.loot import attack_item, consumable
from rules.fight.book.patterns import (
    blast,
    deadly_six,
    explode,
    grants,
    hurts_on_a_one,
    inflicts,
    to_hit,
    wounds_bearer,
)
from rules.fight.engine.aiming import foes_of, pick_foe, pick_model, who_is_in, within
from rules.fight.engine.effects import EFFECTS, Context, Effect, Flag, Lasts, Uses, drop, give, holding
from rules.fight.engine.parts import (
    Ability,
    Actions,
    AtLeast,
    Attacking,
    Aura,
    Bonus,
    Defending,
    Lure,
    On,
    Remedy,
    Reminder,
)
from rules.fight.engine.rolling import reroll_one
from rules.fight.engine.strikes import Attack, Rider, Strike, Targets
from rules.fight.engine.trials import Changes, OpenRoll, RollModifier
from rules.fight.state import ATTACK, MOVE, When


def _judge_a_tree(ctx: Context) -> Flow[None]:
    tree = yield from pick_foe(ctx, "Naughty List: -2 ATK for?", Targets.TREES)
    give(ctx.battle, tree, JUDGED)


def _stun(ctx: Context) -> Flow[bool]:
    trees = foes_of(ctx.battle, ctx.model, Targets.TREES)
    caught = yield from who_is_in(ctx.battle, ctx.model, ctx.effect.name, 'in the 3" blast', trees)
    for tree in caught:
        give(ctx.battle, tree, STUNNED)
    return bool(caught)


def _burst_wreath(ctx: Context) -> Flow[None]:
    drop(ctx)
    yield from explode(ctx.battle, blast(ctx.effect.name, 3, 2), ctx.model)


def _own_melee(ctx: Context, roll: OpenRoll) -> bool:
    return roll.melee and roll.trials[0].roller is ctx.model and ctx.effect.id not in roll.remedies


def _embarrass(ctx: Context, strike: Strike) -> Iterator[RollModifier]:
    if strike.target.hostile:
        yield RollModifier(-1, ctx.effect.short, Changes.TARGET, within(ctx, strike, strike.target, 0))


def _call_in(ctx: Context) -> None:
    ctx.battle.tell(f"{ctx.model.name} called in {ctx.effect.name}.", tale=True)
    ctx.battle.won = True


def _revive(ctx: Context) -> Flow[None]:
    hero = yield from pick_model("Raise whom?", ctx.battle.fallen)
    hero.wounds, hero.lost = hero.most_wounds, 0
    hero.effects = [held for held in hero.effects if EFFECTS[held.id] not in CONDITIONS]
    give(ctx.battle, hero, GLOWING)
    ctx.battle.tell(f"{ctx.model.name} raised {hero.name}, who now glows.", tale=True)


def _smash(ctx: Context) -> None:
    drop(ctx)
    for tree in ctx.battle.trees:
        give(ctx.battle, tree, TERRIFIED)
    ctx.battle.tell("A ghost howls out. Every tree misses its next turn.")


def _feed_sap(ctx: Context) -> Flow[None]:
    hero = yield from pick_model("+2 wounds for whom?", ctx.battle.heroes, ctx.model)
    hero.most_wounds += 2
    if hero.standing:
        hero.wounds += 2
    give(ctx.battle, hero, RESINOUS)


def _radiate(ctx: Context, strike: Strike) -> Iterator[RollModifier]:
    attacker = strike.attacker
    if attacker is not ctx.battle.ground:
        yield RollModifier(
            -1 if attacker.hostile else 1, ctx.effect.short, question=within(ctx, strike, attacker, 6)
        )


VIGOROUS = Effect("vigorous", "Vigorous", "Two turns next round.", Actions(turns=2), Lasts.NEXT_ROUND)
JUDGED = Effect("judged", "Judged", "-2 ATK this round.", Bonus(atk=-2), Lasts.ROUND, short="Naughty")
STUNNED = Effect("stunned", "Stunned", "Misses a turn.", Actions(most=0), Lasts.NEXT_TURN)
TERRIFIED = Effect("terrified", "Terrified", "Misses a turn.", Actions(most=0), Lasts.NEXT_TURN)
GLOWING = Effect(
    "glowing",
    "Glowing",
    "Foes have +1 ATK against this hero.",
    Defending(to_hit(+1, lambda strike: strike.attacker.hostile)),
)
RESINOUS = Effect(
    "resinous",
    "Resinous",
    '-1 Move; explodes on falling: ATK 4, 3".',
    Bonus(move=-1),
    On(When.FELLED, lambda ctx: explode(ctx.battle, blast("Resin", 4, 3), ctx.model)),
)
RADIANT = Effect(
    "star-aloft",
    "Star Aloft",
    'In 6": friends +1 ATK, foes -1. No hand is free for a weapon.',
    Flag.HANDS_FULL,
    Aura(_radiate),
    Ability(drop, cost=0, id="lower-the-star", name="Lower the Star"),
    short="Star",
)
ABLAZE = Effect(
    "ablaze", "Ablaze", "A wound as next round ends.", On(When.ROUND_END, wounds_bearer), Lasts.NEXT_ROUND
)
ROOTED = Effect(
    "rooted", "Rooted", "+2 ATK and no moving, this round.", Bonus(atk=2), Flag.IMMOBILE, Lasts.ROUND
)

RARE = numbered(
    "rare",
    "Rare loot (d12)",
    Effect(
        "the-fireplace-blade",
        "The Fireplace Blade",
        "+2 ATK against trees.",
        Flag.WEAPON,
        Attacking(to_hit(+2, lambda strike: strike.target.is_tree)),
        short="Fireplace Blade",
    ),
    consumable(
        "eggnog-of-vigor",
        "Eggnog of Vigor",
        "Heal fully, and take two turns next round.",
        "Eggnog",
        "Drink",
        grants(VIGOROUS, 99),
    ),
    Effect(
        "the-naughty-list",
        "The Naughty List",
        "Each turn, one tree has -2 ATK.",
        On(When.TURN_END, _judge_a_tree, only_if=sees_a_tree),
    ),
    Effect(
        "glitter-grenade",
        "Glitter Grenade",
        'Trees in a 3" blast miss a round.',
        Uses(1),
        Ability(_stun, ATTACK, limited=True, only_if=sees_a_tree),
    ),
    Effect(
        "boots-of-upsetting-jingle-volume",
        "Boots of Upsetting Jingle Volume",
        "+2 Move; no hiding.",
        Bonus(move=2),
        Reminder("No hiding."),
        short="Jingle Boots",
    ),
    attack_item(
        "starfall-wand",
        Attack("Starfall Wand", 5, area='under the 6" pillar', whom=Targets.ANYONE),
        'Once a battle: ATK 5 over 6".',
        renewed=True,
    ),
    Effect(
        "wreath-shield",
        "Wreath Shield",
        "+2 DEF; bursts at ATK 3 when its bearer falls.",
        Bonus(defence=2),
        On(When.FELLED, _burst_wreath),
    ),
    Effect(
        "festivus-polearm",
        "Festivus Polearm",
        "Any melee attack may be re-rolled.",
        Flag.WEAPON,
        Remedy(
            "Polearm", _own_melee, lambda ctx, roll: reroll_one(roll, ctx.effect.name, "Air a grievance!")
        ),
    ),
    Effect(
        "reindeer-cloak", "Reindeer Cloak", "+1 Move, and no terrain checks.", Bonus(move=1), Flag.SURE_FOOTED
    ),
    Effect(
        "mistletoe-charm",
        "Mistletoe Charm",
        "-1 DEF for foes in contact.",
        Aura(_embarrass),
        short="Mistletoe",
    ),
    Effect(
        "the-great-trees-eye",
        "The Great Tree's Eye",
        "Trees and cover never block a shot.",
        Reminder("Shots ignore cover."),
    ),
    consumable(
        "santas-iou", "Santa's IOU", "One use: the objective is met.", "Santa's IOU", "Call in", _call_in
    ),
)
BOSS_LOOT = numbered(
    "boss-loot",
    "Boss loot (d8)",
    Effect(
        "the-lumber-crown",
        "The Lumber Crown",
        '+1 ATK and DEF; trees in 8" go for the wearer.',
        Bonus(atk=1, defence=1),
        Lure('Trees in 8" go for {}'),
        short="Lumber Crown",
    ),
    Effect(
        "bauble-lichs-phylactery",
        "Bauble Lich's Phylactery",
        "Raise a fallen hero, once; or smash it to scare the trees.",
        Uses(1, kept=True),
        Ability(
            _revive,
            limited=True,
            only_if=lambda ctx: ctx.battle.fallen,
            id="raise-a-hero",
            name="Raise a hero",
        ),
        Ability(_smash, id="smash-phylactery", name="Smash Phylactery"),
        short="Phylactery",
    ),
    Effect(
        "the-timber-kings-axe",
        "The Timber King's Axe",
        "+2 ATK; a natural 6 wounds twice.",
        Bonus(atk=2),
        Flag.WEAPON,
        Attacking(
            lambda ctx, _: [
                deadly_six(ctx.effect.short),
                Rider("The axe scolds you", face=1, on_miss=True),
            ]
        ),
        short="King's Axe",
    ),
    consumable(
        "sapheart-engine",
        "Sapheart Engine",
        "+2 wounds, -1 Move, and a blast on death.",
        "Sapheart",
        "Consume",
        _feed_sap,
    ),
    Effect(
        "the-star-of-supremacy",
        "The Star of Supremacy",
        'Held up, in 6": friends +1 ATK, foes -1.',
        Ability(
            grants(RADIANT),
            cost=0,
            only_if=lambda ctx: not holding(ctx.model, RADIANT),
            id="raise-the-star",
            name="Raise the Star",
        ),
    ),
    Effect(
        "garland-of-domination",
        "Garland of Domination",
        "An extra attack a round; a natural 1 wounds the wearer.",
        Actions(free_attacks=1),
        Attacking(lambda ctx, strike: [hurts_on_a_one(ctx, strike)]),
        short="Garland",
    ),
    attack_item(
        "the-bauble-furnace",
        Attack("The Bauble Furnace", 5, 12, 'in the {}" cone', Targets.ANYONE, extras=inflicts(ABLAZE)),
        'Once a battle: ATK 5 in a 12" cone, and it burns.',
        "Bauble Furnace",
        renewed=True,
    ),
    Effect(
        "ancient-rootmail",
        "Ancient Rootmail",
        "DEF 5, and no knockback. Once, take root for +2 ATK.",
        Uses(1, kept=True),
        AtLeast(defence=5),
        Flag.STEADY,
        Ability(
            grants(ROOTED),
            cost=0,
            limited=True,
            only_if=lambda ctx: MOVE not in ctx.model.spent,
            id="take-root",
            name="Take root",
        ),
        short="Rootmail",
    ),
)
