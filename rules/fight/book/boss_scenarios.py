"""The advanced scenarios that turn on one great tree."""

from collections.abc import Iterator
from functools import partial

from rules.core.prompts import Flow
from rules.core.tables import D6, Table
from rules.fight.book.bosses import random_boss
from rules.fight.book.conditions import BURNING
from rules.fight.book.events import roll_event
from rules.fight.book.patterns import strike_a_random_hero
from rules.fight.book.scenario import Scenario, hero_action
from rules.fight.book.trees import EXPLODING, explode_on_death
from rules.fight.engine.agenda import soon, step
from rules.fight.engine.aiming import who_is_in
from rules.fight.engine.attacks import resolve
from rules.fight.engine.effects import INTERACT, Attack, Context, Effect, Rider, Strike, give, holding
from rules.fight.engine.models import Kind, become, fresh_turn, of_kind
from rules.fight.engine.wounds import Toll
from rules.fight.state import TONE, Battle, Model, Role, Tally, When

CANDLES = Tally("unlit-candles", "Unlit candles")


def _refuse_to_fall(at: Context, wounds: int) -> Toll | None:
    if wounds < at.me.wounds or not at.battle.count(CANDLES):
        return None
    return Toll(at.me.wounds - 1, 1, "Light the candles!")


def _light_a_candle(at: Context) -> None:
    battle = at.battle
    battle.add(CANDLES, -1)
    battle.tell(f"{CANDLES.name}: {battle.count(CANDLES)}." + " Say so grimly." * battle.plays(TONE))
    for lord in () if battle.count(CANDLES) else of_kind(battle, TREE_LORD):
        give(battle, lord, BURNING)
        battle.tell(f"{at.me.name} set the {lord.name} ablaze.", tale=True)


_DAMP = Effect("unburnt", "Unburnt", "Keeps its last wound until the candles are lit.", soak=_refuse_to_fall)
TREE_LORD = Kind(
    "the-tree-lord", "The Tree Lord", "Tree Lord", Role.BOSS, 5, 4, 6, 3, [_DAMP], traits=2, label="Lrd"
)
BURN_THE_TREE_LORD = Scenario(
    Effect(
        "burn-the-tree-lord",
        "Burn the Tree Lord",
        "Light three candles, and fell it.",
        abilities=[hero_action("light-a-candle", "Light a candle", _light_a_candle, INTERACT, CANDLES)],
    ),
    won=lambda battle: not of_kind(battle, TREE_LORD),
    models=[TREE_LORD],
    tally=[(CANDLES, 3)],
)


def _shudder(at: Context) -> Flow[None]:
    attack = Attack(at.effect.name, 3, area='within 3"')
    near = yield from who_is_in(at.me, attack.name, attack.area, at.battle.heroes)
    yield from resolve(at.battle, [Strike(attack, at.battle.ground, hero) for hero in near])


def _drop_a_branch(at: Context) -> Flow[None]:
    return strike_a_random_hero(at.battle, Attack(at.effect.name, 4))


def _stir(at: Context) -> None:
    at.me.role, at.me.move = Role.BOSS, 2


def _awaken(at: Context) -> Flow[None]:
    kind, tree = (yield from random_boss(at.battle)), at.me
    become(at.battle, tree, kind)
    tree.name, tree.label = kind.short, kind.label
    give(at.battle, tree, AWAKE)
    at.battle.tell(f"The ancient pine woke as {kind.name}.", tale=True)


STIRRING = Table(
    "stirring",
    "The pine stirs",
    D6,
    {
        2: Effect("root-shudder", "Root Shudder", 'ATK 3 on heroes within 3".', found=_shudder),
        4: Effect("falling-branch", "Falling Branch", "ATK 4 on a random hero.", found=_drop_a_branch),
        5: Effect("awakening", "Awakening", 'From now on it moves 2", and attacks.', found=_stir),
        6: Effect("never-asleep", "Never asleep", "It becomes a boss.", found=_awaken),
    },
)
ASLEEP = Effect(
    "sleeping",
    "Sleeping",
    "Stirs as each round ends.",
    on={When.ROUND_END: lambda at: roll_event(at.battle, STIRRING, "the pine", at.me)},
)
AWAKE = Effect("ancient", "Ancient", "It was the pine in the square.")
ANCIENT_PINE = Kind(
    "the-ancient-pine", "The ancient pine", "Old Pine", Role.FIXTURE, 4, 4, 6, 0, [ASLEEP], label="Old"
)
TREE_STOOD_STILL = Scenario(
    Effect(
        "the-night-the-tree-stood-still",
        "The Night the Tree Stood Still",
        "Fell the pine in the middle, awake or not. Presents give +1 on their loot.",
        "The Tree Stood Still",
        present_luck=1,
    ),
    won=lambda battle: not any(holding(it, ASLEEP) or holding(it, AWAKE) for it in battle.standing),
    models=[ANCIENT_PINE],
)


def _command(at: Context, _: Strike) -> Iterator[Rider]:
    yield Rider("Trees near him act now!", partial(soon, at.battle, command_trees, at.me), face=6)


@step("command-trees")
def command_trees(battle: Battle, king: Model) -> Flow[None] | None:
    trees = [tree for tree in battle.trees if tree.role is Role.TREE]
    return _rouse(king, trees) if trees else None


def _rouse(king: Model, trees: list[Model]) -> Flow[None]:
    for tree in (yield from who_is_in(king, "Act again", 'within 6"', trees)):
        fresh_turn(tree)


def _ornamental(at: Context) -> Flow[None] | None:
    """A tree that rolled the trait as well explodes only once."""
    return explode_on_death(at) if at.me.role is Role.TREE and not holding(at.me, EXPLODING) else None


_JINGLING = Effect(
    "jingling-commands",
    "Jingling Commands",
    'On his natural 6, trees within 6" act again.',
    attacking=_command,
)
ORNAMENT_KING = Kind(
    "the-ornament-king", "The Ornament King", "Ornament King", Role.BOSS, 4, 3, 5, 4, [_JINGLING], label="Orn"
)
WRATH = Scenario(
    Effect(
        "wrath-of-the-ornament-king",
        "Wrath of the Ornament King",
        "Slay him. Every tree explodes, and ornaments rain each round.",
        "The Ornament King",
        on={
            When.ROUND_START: lambda at: strike_a_random_hero(at.battle, Attack("Ornament storm", 2)),
            When.FELLED: _ornamental,
        },
    ),
    won=lambda battle: not of_kind(battle, ORNAMENT_KING),
    models=[ORNAMENT_KING],
)
