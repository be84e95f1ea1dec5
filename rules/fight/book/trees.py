"""The Evergloom Pines: their traits, their elites and their AI table."""

from collections.abc import Iterator

from rules.core.prompts import Flow
from rules.core.tables import D6, numbered
from rules.core.words import listed
from rules.fight.book.conditions import TANGLED
from rules.fight.book.patterns import always, blast, costs_an_action, inflicts, lose_action, wounds_bearer
from rules.fight.engine.aiming import targets_of, who_is_in
from rules.fight.engine.effects import Ability, Attack, Context, Effect, Lasts, Strike, Whom, drop, give
from rules.fight.engine.horde import ANY_RANGE, Order
from rules.fight.engine.models import Kind
from rules.fight.engine.rolling import check
from rules.fight.engine.trials import Doubt, Mod
from rules.fight.engine.wounds import wound_each
from rules.fight.state import Model, Phase, Role, When


def is_tree(model: Model) -> bool:
    return model.is_tree


def _trip(at: Context, hero: Model) -> Flow[None]:
    if (yield from check(at.battle, at.effect.name, [hero], 4, failing="loses an action", silly=True)):
        lose_action(hero)


def explode_on_death(at: Context) -> Flow[None]:
    battle, others = at.battle, targets_of(at.battle, at.me, Whom.ANYONE)
    at.me.caught = []
    caught = yield from who_is_in(at.me, f"{at.me.name} explodes", 'in 2"', others)
    wound_each(battle, caught, f"{at.me.name} explodes.", battle.model(at.me.felled_by))


def _howl(at: Context) -> None:
    yet_to_act = at.battle.phase not in (Phase.HORDE, Phase.ROUND_END)
    give(at.battle, at.battle.ground, HOWLING, Lasts.ROUND if yet_to_act else Lasts.NEXT_ROUND)


def _carol(at: Context, _: Strike) -> Iterator[Mod]:
    choir = [tree for tree in at.battle.models if tree.order == _CAROL_ROW and tree.standing]
    named = choir if len(choir) <= 2 else []
    singers = listed([tree.name for tree in named], "or") or "a caroling tree"
    near = Doubt(
        at.me, "carol", f'Is {at.me.name} within 4" of {singers}?', others=tuple(tree.id for tree in named)
    )
    yield Mod(1, at.effect.source, doubt=None if at.me in choir else near)


_CAROL_ROW = 6
_ARTILLERY = Attack("Pinecone Artillery", 3, reach=6)

HOWLING = Effect("howling", "Howling", 'Trees move 1" further.', move=1, affects=is_tree)
EXPLODING = Effect(
    "exploding-bauble",
    "Exploding Bauble",
    'Felled, it wounds all within 2".',
    "Exploding",
    on={When.FELLED: explode_on_death},
)
TRAIT = numbered(
    "trait",
    "Tree trait",
    D6,
    Effect(
        "tinsel-tripper",
        "Tinsel Tripper",
        "A hero closing in needs 4+, or loses an action.",
        "Tripper",
        approached=_trip,
    ),
    EXPLODING,
    Effect("cursed-candy-cane", "Cursed Candy Cane", "ATK 4.", "Candy Cane", least_atk=4),
    Effect(
        "pinecone-artillery",
        _ARTILLERY.name,
        'A 6" shot at ATK 3, every third round.',
        "Artillery",
        abilities=[Ability(_ARTILLERY, cost=0, every=3)],
    ),
    Effect(
        "festive-howl",
        "Festive Howl",
        'Felled, it gives trees +1" next turn.',
        "Howl",
        on={When.FELLED: _howl},
    ),
    Effect("mega-fluffy", "Mega-Fluffy", "DEF 4.", "Fluffy", least_defence=4),
)

CAROLING = Effect(
    "unhinged-caroling",
    "Unhinged Caroling",
    '+1 ATK this round for trees in 4".',
    "Caroling",
    lasts=Lasts.ROUND,
    affects=is_tree,
    attacking=_carol,
)
_SHAMBLE = Order(
    "Shamble Toward Nearest Hero",
    "It goes for the nearest hero, and attacks if in reach.",
    "Shamble",
    1,
    attacks=True,
)
_PINECONE = Attack("Throw Pinecone", 3, reach=ANY_RANGE)
GUARD = Order("Guard Present", "It heads for the closest present, or stays put if there is none.", "Guard", 1)
AI = numbered(
    "ai",
    "Tree AI",
    D6,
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
    lasts=Lasts.NEXT_ROUND,
    on={When.ROUND_END: wounds_bearer},
    abilities=[Ability(drop, id="bind-the-wound", name="Bind the wound")],
)
_LASH = Effect(
    "holly-lash",
    "Holly Lash",
    'Reaches d6", and a hit bleeds.',
    attack=Attack("Lash", lash=True),
    attacking=lambda at, strike: inflicts(BLEEDING)(at.battle, strike) if strike.target.is_hero else (),
)
_ETHEREAL = Effect(
    "ghostly-tinsel",
    "Ghostly Tinsel",
    "Passes through terrain, and a hit Tangles.",
    attacking=always(inflicts(TANGLED)),
    reminder="Ignores terrain",
)
_LOB = Effect(
    "lobbed-baubles",
    "Lobbed Baubles",
    'Its attack is a 2" blast, up to 6" off.',
    attack=blast("Lobbed bauble", None, 2, 6),
)
_SLAM = Effect("slam", "Slam", "A hit also costs an action.", attacking=costs_an_action)

TREE = Kind("evergloom-pine", "Evergloom Pine", "Tree", Role.TREE, 3, 3, 2, 3, traits=1)
ELITES = (
    Kind("holly-horror", "Holly Horror", "Holly", Role.TREE, 3, 4, 2, 5, [_LASH]),
    Kind("tinselbound-wraith", "Tinselbound Wraith", "Wraith", Role.TREE, 3, 4, 2, 3, [_ETHEREAL]),
    Kind("bauble-bomber", "Bauble Bomber", "Bomber", Role.TREE, 4, 2, 2, 3, [_LOB]),
    Kind("gingerroot-golem", "Gingerroot Golem", "Golem", Role.TREE, 5, 3, 2, 2, [_SLAM]),
)
