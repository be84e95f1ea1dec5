"""Rare loot, and what bosses leave."""

from collections.abc import Iterator

from rules.core.prompts import Flow
from rules.core.tables import D8, D12, numbered
from rules.fight.book.conditions import CONDITIONS
from rules.fight.book.heroes import sees_a_tree
from rules.fight.book.loot import consumable, missile
from rules.fight.book.patterns import (
    blast,
    deadly_six,
    explode,
    grants,
    hurts_on_a_one,
    inflicts,
    wounds_bearer,
)
from rules.fight.engine.aiming import pick_foe, pick_model, targets_of, who_is_in, within
from rules.fight.engine.effects import (
    ATTACK,
    EFFECTS,
    MOVE,
    Ability,
    Attack,
    Context,
    Effect,
    Flag,
    Lasts,
    Remedy,
    Rider,
    Strike,
    Whom,
    drop,
    give,
    holding,
)
from rules.fight.engine.rolling import reroll_one
from rules.fight.engine.trials import Mod, Part, Roll
from rules.fight.state import When


def _judge_a_tree(at: Context) -> Flow[None]:
    tree = yield from pick_foe(at, "Naughty List: -2 ATK for?", Whom.TREES)
    give(at.battle, tree, JUDGED)


def _stun(at: Context) -> Flow[bool]:
    trees = targets_of(at.battle, at.me, Whom.TREES)
    caught = yield from who_is_in(at.me, at.effect.name, 'in the 3" blast', trees)
    for tree in caught:
        give(at.battle, tree, STUNNED)
    return bool(caught)


def _burst_wreath(at: Context) -> Flow[None]:
    drop(at)
    yield from explode(at.battle, blast(at.effect.name, 3, 2), at.me)


def _own_melee(at: Context, roll: Roll) -> bool:
    return roll.melee and roll.trials[0].roller is at.me and at.effect.id not in roll.remedies


def _embarrass(at: Context, strike: Strike) -> Iterator[Mod]:
    if strike.target.hostile:
        yield Mod(-1, at.effect.source, Part.NEED, within(at, strike, strike.target, 0))


def _call_in(at: Context) -> None:
    at.battle.tell(f"{at.me.name} called in {at.effect.name}.", tale=True)
    at.battle.won = True


def _revive(at: Context) -> Flow[None]:
    hero = yield from pick_model("Raise whom?", at.battle.fallen)
    hero.wounds, hero.lost = hero.most_wounds, 0
    hero.effects = [held for held in hero.effects if EFFECTS[held.id] not in CONDITIONS]
    give(at.battle, hero, GLOWING)
    at.battle.tell(f"{at.me.name} raised {hero.name}, who now glows.", tale=True)


def _smash(at: Context) -> None:
    drop(at)
    for tree in at.battle.trees:
        give(at.battle, tree, TERRIFIED)
    at.battle.tell("A ghost howls out. Every tree misses its next turn.")


def _feed_sap(at: Context) -> Flow[None]:
    hero = yield from pick_model("+2 wounds for whom?", at.battle.heroes, at.me)
    hero.most_wounds += 2
    hero.wounds += 2 * hero.standing
    give(at.battle, hero, RESINOUS)


def _radiate(at: Context, strike: Strike) -> Iterator[Mod]:
    attacker = strike.attacker
    if attacker is not at.battle.ground:
        yield Mod(-1 if attacker.hostile else 1, at.effect.source, doubt=within(at, strike, attacker, 6))


VIGOROUS = Effect("vigorous", "Vigorous", "Two turns next round.", lasts=Lasts.NEXT_ROUND, turns=2)
JUDGED = Effect("judged", "Judged", "-2 ATK this round.", "Naughty", lasts=Lasts.ROUND, atk=-2)
STUNNED = Effect("stunned", "Stunned", "Misses a turn.", lasts=Lasts.NEXT_TURN, most_actions=0)
TERRIFIED = Effect("terrified", "Terrified", "Misses a turn.", lasts=Lasts.NEXT_TURN, most_actions=0)
GLOWING = Effect(
    "glowing",
    "Glowing",
    "Foes have +1 ATK against this hero.",
    defending=lambda at, strike: [Mod(1, at.effect.name)] * strike.attacker.hostile,
)
RESINOUS = Effect(
    "resinous",
    "Resinous",
    '-1 Move; explodes on falling: ATK 4, 3".',
    move=-1,
    on={When.FELLED: lambda at: explode(at.battle, blast("Resin", 4, 3), at.me)},
)
RADIANT = Effect(
    "star-aloft",
    "Star Aloft",
    'In 6": friends +1 ATK, foes -1. No hand is free for a weapon.',
    "Star",
    flags=[Flag.HANDS_FULL],
    aura=_radiate,
    abilities=[Ability(drop, cost=0, id="lower-the-star", name="Lower the Star")],
)
ABLAZE = Effect(
    "ablaze",
    "Ablaze",
    "A wound as next round ends.",
    lasts=Lasts.NEXT_ROUND,
    on={When.ROUND_END: wounds_bearer},
)
ROOTED = Effect(
    "rooted", "Rooted", "+2 ATK and no moving, this round.", lasts=Lasts.ROUND, atk=2, flags=[Flag.IMMOBILE]
)

RARE = numbered(
    "rare",
    "Rare loot (d12)",
    D12,
    Effect(
        "the-fireplace-blade",
        "The Fireplace Blade",
        "+2 ATK against trees.",
        "Fireplace Blade",
        weapon=True,
        attacking=lambda at, strike: [Mod(2, at.effect.source)] * strike.target.is_tree,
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
        on={When.TURN_END: lambda at: _judge_a_tree(at) if sees_a_tree(at) else None},
    ),
    Effect(
        "glitter-grenade",
        "Glitter Grenade",
        'Trees in a 3" blast miss a round.',
        uses=1,
        abilities=[Ability(_stun, ATTACK, limited=True, when=sees_a_tree)],
    ),
    Effect(
        "boots-of-upsetting-jingle-volume",
        "Boots of Upsetting Jingle Volume",
        "+2 Move; no hiding.",
        "Jingle Boots",
        move=2,
        reminder="No hiding.",
    ),
    missile(
        "starfall-wand",
        Attack("Starfall Wand", 5, area='under the 6" pillar', whom=Whom.ANYONE),
        'One use: ATK 5 over 6".',
    ),
    Effect(
        "wreath-shield",
        "Wreath Shield",
        "+2 DEF; bursts at ATK 3 when its bearer falls.",
        defence=2,
        on={When.FELLED: _burst_wreath},
    ),
    Effect(
        "festivus-polearm",
        "Festivus Polearm",
        "Any melee attack may be re-rolled.",
        weapon=True,
        remedy=Remedy(
            "Polearm", _own_melee, lambda at, roll: reroll_one(roll, at.effect.name, "Air a grievance!")
        ),
    ),
    Effect(
        "reindeer-cloak",
        "Reindeer Cloak",
        "+1 Move, and no terrain checks.",
        move=1,
        flags=[Flag.SURE_FOOTED],
    ),
    Effect("mistletoe-charm", "Mistletoe Charm", "-1 DEF for foes in contact.", "Mistletoe", aura=_embarrass),
    Effect(
        "the-great-trees-eye",
        "The Great Tree's Eye",
        "Trees and cover never block a shot.",
        reminder="Shots ignore cover.",
    ),
    consumable(
        "santas-iou", "Santa's IOU", "One use: the objective is met.", "Santa's IOU", "Call in", _call_in
    ),
)
BOSS_LOOT = numbered(
    "boss-loot",
    "Boss loot (d8)",
    D8,
    Effect(
        "the-lumber-crown",
        "The Lumber Crown",
        '+1 ATK and DEF; trees in 8" go for the wearer.',
        "Lumber Crown",
        atk=1,
        defence=1,
        lure='Trees in 8" go for {}',
    ),
    Effect(
        "bauble-lichs-phylactery",
        "Bauble Lich's Phylactery",
        "Raise a fallen hero, once; or smash it to scare the trees.",
        "Phylactery",
        uses=1,
        kept=True,
        abilities=[
            Ability(
                _revive,
                limited=True,
                when=lambda at: at.battle.fallen,
                id="raise-a-hero",
                name="Raise a hero",
            ),
            Ability(_smash, id="smash-phylactery", name="Smash Phylactery"),
        ],
    ),
    Effect(
        "the-timber-kings-axe",
        "The Timber King's Axe",
        "+2 ATK; a natural 6 wounds twice.",
        "King's Axe",
        weapon=True,
        atk=2,
        attacking=lambda at, _: [
            deadly_six(at.effect.source),
            Rider("The axe scolds you", face=1, on_miss=True),
        ],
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
        abilities=[
            Ability(
                grants(RADIANT),
                cost=0,
                when=lambda at: not holding(at.me, RADIANT),
                id="raise-the-star",
                name="Raise the Star",
            )
        ],
    ),
    Effect(
        "garland-of-domination",
        "Garland of Domination",
        "An extra attack a round; a natural 1 wounds the wearer.",
        "Garland",
        free_attacks=1,
        attacking=lambda at, strike: [hurts_on_a_one(at, strike)],
    ),
    missile(
        "the-bauble-furnace",
        Attack("The Bauble Furnace", 5, 12, 'in the {}" cone', Whom.ANYONE, sway=inflicts(ABLAZE)),
        'One use: ATK 5 in a 12" cone, and it burns.',
        "Bauble Furnace",
    ),
    Effect(
        "ancient-rootmail",
        "Ancient Rootmail",
        "DEF 5, and no knockback. Once, take root for +2 ATK.",
        "Rootmail",
        uses=1,
        kept=True,
        least_defence=5,
        flags=[Flag.STEADY],
        abilities=[
            Ability(
                grants(ROOTED),
                cost=0,
                limited=True,
                when=lambda at: MOVE not in at.me.spent,
                id="take-root",
                name="Take root",
            )
        ],
    ),
)
