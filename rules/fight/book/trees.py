"""The Evergloom Pines: their traits, their elites and their AI table."""

from collections.abc import Iterator

from rules.core.prompts import Flow
from rules.core.tables import numbered
from rules.core.words import listed
from rules.fight.book.conditions import TANGLED
from rules.fight.book.patterns import (
    blast,
    costs_an_action,
    hits_inflict,
    lose_action,
    wounds_bearer,
)
from rules.fight.engine.aiming import targets_of, who_is_in
from rules.fight.engine.effects import Affects, Context, Effect, Lasts, drop, give
from rules.fight.engine.horde import ANY_RANGE, Order
from rules.fight.engine.models import ModelKind
from rules.fight.engine.parts import Ability, Approached, AtLeast, Attacking, BasicAttack, Bonus, On, Reminder
from rules.fight.engine.rolling import check
from rules.fight.engine.strikes import Attack, Strike, Targets
from rules.fight.engine.trials import OpenQuestion, RollModifier
from rules.fight.engine.wounds import wound_each
from rules.fight.state import PRESENTS, Model, Phase, Role, When


def is_tree(model: Model) -> bool:
    return model.is_tree


def _trip(ctx: Context, hero: Model) -> Flow[None]:
    if (
        yield from check(
            ctx.battle, ctx.effect.name, [hero], 4, failing="loses an action", needs_grim_voice=True
        )
    ):
        lose_action(hero)


def explode_on_death(ctx: Context) -> Flow[None]:
    battle, others = ctx.battle, targets_of(ctx.battle, ctx.model, Targets.ANYONE)
    ctx.model.caught = []
    caught = yield from who_is_in(ctx.battle, ctx.model, f"{ctx.model.name} explodes", 'in 2"', others)
    wound_each(battle, caught, f"{ctx.model.name} explodes.", battle.model(ctx.model.felled_by))


def _howl(ctx: Context) -> None:
    yet_to_act = ctx.battle.phase not in (Phase.HORDE, Phase.ROUND_END)
    give(ctx.battle, ctx.battle.ground, HOWLING, Lasts.ROUND if yet_to_act else Lasts.NEXT_ROUND)


def _carol(ctx: Context, _: Strike) -> Iterator[RollModifier]:
    choir = [tree for tree in ctx.battle.models if tree.order == _CAROL_ROW and tree.standing]
    named = choir if len(choir) <= 2 else []
    singers = listed([tree.name for tree in named], "or") or "a caroling tree"
    near = OpenQuestion(
        ctx.model,
        "carol",
        f'Is {ctx.model.name} within 4" of {singers}?',
        (f"{ctx.model.label} hears the carol", f"{ctx.model.label} hears no carol"),
        others=tuple(tree.id for tree in named),
    )
    yield RollModifier(1, ctx.effect.short, question=None if ctx.model in choir else near)


_CAROL_ROW = 6
_ARTILLERY = Attack("Pinecone Artillery", 3, reach=6)

HOWLING = Effect("howling", "Howling", 'Trees move 1" further.', Affects(is_tree), Bonus(move=1))
EXPLODING = Effect(
    "exploding-bauble",
    "Exploding Bauble",
    'Felled, it wounds all within 2".',
    On(When.FELLED, explode_on_death),
    short="Exploding",
)
TRAIT = numbered(
    "trait",
    "Tree trait",
    Effect(
        "tinsel-tripper",
        "Tinsel Tripper",
        "A hero closing in needs 4+, or loses an action.",
        Approached(_trip),
        short="Tripper",
    ),
    EXPLODING,
    Effect("cursed-candy-cane", "Cursed Candy Cane", "ATK 4.", AtLeast(atk=4), short="Candy Cane"),
    Effect(
        "pinecone-artillery",
        _ARTILLERY.name,
        'A 6" shot at ATK 3, every third round.',
        Ability(_ARTILLERY, every=3),
        short="Artillery",
    ),
    Effect(
        "festive-howl",
        "Festive Howl",
        'Felled, it gives trees +1" next turn.',
        On(When.FELLED, _howl),
        short="Howl",
    ),
    Effect("mega-fluffy", "Mega-Fluffy", "DEF 4.", AtLeast(defence=4), short="Fluffy"),
)

CAROLING = Effect(
    "unhinged-caroling",
    "Unhinged Caroling",
    '+1 ATK this round for trees in 4".',
    Affects(is_tree),
    Attacking(_carol),
    Lasts.ROUND,
    short="Caroling",
)
_SHAMBLE = Order(
    "Shamble Toward Nearest Hero",
    "It goes for the nearest hero, and attacks if in reach.",
    "Shamble",
    1,
    attacks=True,
)
_PINECONE = Attack("Throw Pinecone", 3, reach=ANY_RANGE)
GUARD = Order(
    "Guard Present",
    "It heads for the closest present, or stays put if there is none.",
    "Guard",
    1,
    seeks=PRESENTS,
)
AI = numbered(
    "ai",
    "Tree AI",
    _SHAMBLE,
    _SHAMBLE,
    Order(_PINECONE.name, "ATK 3 on the closest hero.", "Pinecone", attacks=True, attack=_PINECONE),
    GUARD,
    Order("Festive Charge", "Two moves at the nearest hero.", "Charge", 2),
    Order(CAROLING.name, CAROLING.blurb, "Carol", effect=CAROLING),
)


BLEEDING = Effect(
    "bleeding",
    "Bleeding",
    "A wound as next round ends, unless an action binds it.",
    On(When.ROUND_END, wounds_bearer),
    Ability(drop, id="bind-the-wound", name="Bind the wound"),
    Lasts.NEXT_ROUND,
)
_LASH = Effect(
    "holly-lash",
    "Holly Lash",
    'Reaches d6", and a hit bleeds.',
    BasicAttack(Attack("Lash", lash=True)),
    hits_inflict(BLEEDING, only_if=lambda strike: strike.target.is_hero),
)
_ETHEREAL = Effect(
    "ghostly-tinsel",
    "Ghostly Tinsel",
    "Passes through terrain, and a hit Tangles.",
    hits_inflict(TANGLED),
    Reminder("Ignores terrain"),
)
_LOB = Effect(
    "lobbed-baubles",
    "Lobbed Baubles",
    'Its attack is a 2" blast, up to 6" off.',
    BasicAttack(blast("Lobbed bauble", None, 2, 6)),
)
_SLAM = Effect("slam", "Slam", "A hit also costs an action.", Attacking(costs_an_action))

TREE = ModelKind("evergloom-pine", "Evergloom Pine", "Tree", Role.TREE, 3, 3, 2, 3, traits=1)
ELITES = (
    ModelKind("holly-horror", "Holly Horror", "Holly", Role.TREE, 3, 4, 2, 5, [_LASH]),
    ModelKind("tinselbound-wraith", "Tinselbound Wraith", "Wraith", Role.TREE, 3, 4, 2, 3, [_ETHEREAL]),
    ModelKind("bauble-bomber", "Bauble Bomber", "Bomber", Role.TREE, 4, 2, 2, 3, [_LOB]),
    ModelKind("gingerroot-golem", "Gingerroot Golem", "Golem", Role.TREE, 5, 3, 2, 2, [_SLAM]),
)
