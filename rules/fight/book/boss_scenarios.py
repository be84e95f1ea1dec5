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
from rules.fight.engine.agenda import do_next, step
from rules.fight.engine.aiming import who_is_in
from rules.fight.engine.attacks import resolve
from rules.fight.engine.effects import Context, Effect, give, holding
from rules.fight.engine.models import ModelKind, become, fresh_turn, of_kind
from rules.fight.engine.parts import Absorbs, Attacking, Bonus, ModelDamage, On, WhenFound
from rules.fight.engine.strikes import Attack, Rider, Strike
from rules.fight.state import INTERACT, TONE, Battle, Model, Role, Tally, When

CANDLES = Tally("unlit-candles", "Unlit candles")


def _refuse_to_fall(ctx: Context, wounds: int) -> ModelDamage | None:
    if wounds < ctx.model.wounds or not ctx.battle.count(CANDLES):
        return None
    return ModelDamage(ctx.model.wounds - 1, 1, "Light the candles!")


def _light_a_candle(ctx: Context) -> None:
    battle = ctx.battle
    battle.add(CANDLES, -1)
    news = f"{CANDLES.name}: {battle.count(CANDLES)}."
    battle.tell(f"{news} Say so grimly." if battle.plays(TONE) else news)
    if battle.count(CANDLES):
        return
    for lord in of_kind(battle, TREE_LORD):
        give(battle, lord, BURNING)
        battle.tell(f"{ctx.model.name} set the {lord.name} ablaze.", tale=True)


_DAMP = Effect(
    "unburnt", "Unburnt", "Keeps its last wound until the candles are lit.", Absorbs(_refuse_to_fall)
)
TREE_LORD = ModelKind(
    "the-tree-lord", "The Tree Lord", "Tree Lord", Role.BOSS, 5, 4, 6, 3, [_DAMP], traits=2, label="Lrd"
)
BURN_THE_TREE_LORD = Scenario(
    Effect(
        "burn-the-tree-lord",
        "Burn the Tree Lord",
        "Light three candles, and fell it.",
        hero_action("light-a-candle", "Light a candle", _light_a_candle, INTERACT, CANDLES),
    ),
    won=lambda battle: not of_kind(battle, TREE_LORD),
    models=[TREE_LORD],
    tally=[(CANDLES, 3)],
)


def _shudder(ctx: Context) -> Flow[None]:
    attack = Attack(ctx.effect.name, 3, area='within 3"')
    near = yield from who_is_in(ctx.battle, ctx.model, attack.name, attack.area, ctx.battle.heroes)
    yield from resolve(ctx.battle, [Strike(attack, ctx.model, hero) for hero in near])


def _drop_a_branch(ctx: Context) -> Flow[None]:
    return strike_a_random_hero(ctx.battle, Attack(ctx.effect.name, 4, area="under it"), ctx.model)


def _stir(ctx: Context) -> None:
    ctx.model.role, ctx.model.move = Role.BOSS, 2


def _awaken(ctx: Context) -> Flow[None]:
    kind, tree = (yield from random_boss(ctx.battle)), ctx.model
    become(ctx.battle, tree, kind)
    tree.name, tree.label = kind.short, kind.label
    give(ctx.battle, tree, AWAKE)
    ctx.battle.tell(f"The ancient pine woke as {kind.name}.", tale=True)


STIRRING = Table(
    "stirring",
    "The pine stirs",
    D6,
    {
        2: Effect("root-shudder", "Root Shudder", 'ATK 3 on heroes within 3".', WhenFound(_shudder)),
        4: Effect("falling-branch", "Falling Branch", "ATK 4 on a random hero.", WhenFound(_drop_a_branch)),
        5: Effect("awakening", "Awakening", 'From now on it moves 2", and attacks.', WhenFound(_stir)),
        6: Effect("never-asleep", "Never asleep", "It becomes a boss.", WhenFound(_awaken)),
    },
)
ASLEEP = Effect(
    "sleeping",
    "Sleeping",
    "Stirs as each round ends.",
    On(When.ROUND_END, lambda ctx: roll_event(ctx.battle, STIRRING, "the pine", ctx.model)),
)
AWAKE = Effect("ancient", "Ancient", "It was the pine in the square.")
ANCIENT_PINE = ModelKind(
    "the-ancient-pine", "The ancient pine", "Old Pine", Role.FIXTURE, 4, 4, 6, 0, [ASLEEP], label="Old"
)
TREE_STOOD_STILL = Scenario(
    Effect(
        "the-night-the-tree-stood-still",
        "The Night the Tree Stood Still",
        "Fell the pine in the middle, awake or not. Presents give +1 on their loot.",
        Bonus(present_loot=1),
        short="The Tree Stood Still",
    ),
    won=lambda battle: not any(holding(it, ASLEEP) or holding(it, AWAKE) for it in battle.standing),
    models=[ANCIENT_PINE],
)


def _command(ctx: Context, _: Strike) -> Iterator[Rider]:
    yield Rider("Trees near him act now!", partial(do_next, ctx.battle, command_trees, ctx.model), face=6)


@step("command-trees")
def command_trees(battle: Battle, king: Model) -> Flow[None] | None:
    trees = [tree for tree in battle.trees if tree.role is Role.TREE]
    return _rouse(battle, king, trees) if trees else None


def _rouse(battle: Battle, king: Model, trees: list[Model]) -> Flow[None]:
    for tree in (yield from who_is_in(battle, king, "Act again", 'within 6"', trees)):
        fresh_turn(tree)


def _ornamental(ctx: Context) -> Flow[None] | None:
    """Explode a felled tree, unless its own trait already does."""
    return (
        explode_on_death(ctx) if ctx.model.role is Role.TREE and not holding(ctx.model, EXPLODING) else None
    )


_JINGLING = Effect(
    "jingling-commands",
    "Jingling Commands",
    'On his natural 6, trees within 6" act again.',
    Attacking(_command),
)
ORNAMENT_KING = ModelKind(
    "the-ornament-king", "The Ornament King", "Ornament King", Role.BOSS, 4, 3, 5, 4, [_JINGLING], label="Orn"
)
WRATH = Scenario(
    Effect(
        "wrath-of-the-ornament-king",
        "Wrath of the Ornament King",
        "Slay him. Every tree explodes, and ornaments rain each round.",
        On(When.ROUND_START, lambda ctx: strike_a_random_hero(ctx.battle, Attack("Ornament storm", 2))),
        On(When.FELLED, _ornamental),
        short="The Ornament King",
    ),
    won=lambda battle: not of_kind(battle, ORNAMENT_KING),
    models=[ORNAMENT_KING],
)
