"""A free battle, and the seven quick scenarios."""

from rules.core import ask
from rules.core.prompts import Flow, Option
from rules.fight.book.bosses import BOSSES, random_boss
from rules.fight.book.loot import attack_item
from rules.fight.book.patterns import blast, explode
from rules.fight.book.scenario import (
    Scenario,
    a_tree_for_each_hero,
    ask_count,
    from_a_random_edge,
    hero_action,
    horde_felled,
    survived,
    trees_reaching,
    win,
)
from rules.fight.book.trees import AI, GUARD, TREE, is_tree
from rules.fight.engine.agenda import do_later, step
from rules.fight.engine.effects import Affects, Context, Effect, Flag, give
from rules.fight.engine.models import ModelKind, move_of, of_kind, spawn
from rules.fight.engine.parts import Bonus, Lure, On, Reminder
from rules.fight.engine.wounds import fell
from rules.fight.state import COLLECTED, DESTROYED, INTERACT, PRESENTS, Battle, Model, Role, Tally, When

BAUBLES = Tally("baubles", "Baubles")
RIGGED = Tally("baubles-rigged", "Baubles rigged")


def _choose_horde(battle: Battle) -> Flow[None]:
    trees = spawn(battle, TREE, (yield from ask_count("trees", 0, 30, len(battle.heroes) + 2)))
    bosses = {kind.id: kind for kind in BOSSES}
    options = [Option("none", "No boss")] if trees else []
    options += [*(Option(kind.id, kind.name) for kind in BOSSES), Option("roll", "Roll for one")]
    answer = yield from ask.choose("boss", "Led by", options)
    if answer != "none":
        spawn(battle, bosses.get(answer) or (yield from random_boss(battle)))


FREE_BATTLE = Scenario(
    Effect("free-battle", "Free battle", "Fell every foe."), horde_felled, trees=0, set_up=_choose_horde
)

_BEACON = Effect("beacon", "Beacon", "Draws the trees.", Lure("Trees go for {}"))
SANTA = ModelKind("santa", "Santa", "Santa", Role.WARD, 0, 3, 2, 3, [_BEACON], label="San")


def _escort_santa(ctx: Context) -> Flow[None]:
    for santa in of_kind(ctx.battle, SANTA):
        note = [f'With a hero, he walks {move_of(ctx.battle, santa)}".']
        if (yield from ask.confirm("santa", "Is Santa at the edge?", False, note=note)):
            win(ctx)


SANTA_EXTRACTION = Scenario(
    Effect(
        "santa-extraction",
        "Santa Extraction",
        "Get Santa to an edge. A tree comes each round.",
        On(When.ROUND_START, from_a_random_edge(TREE)),
        On(When.TURN_END, _escort_santa),
    ),
    lost=lambda battle: not of_kind(battle, SANTA),
    models=[SANTA],
    scenery="a crashed sled",
)

_BAUBLE = blast("Bauble", 4, 2)
CARRIED_BAUBLE = attack_item(
    "explosive-bauble",
    blast("Explosive Bauble", 4, 2, reach=6, needs_grim_voice=True),
    'ATK 4, blast 2".',
    "Throw bauble",
)


def _collect_bauble(ctx: Context) -> None:
    ctx.battle.add(BAUBLES, -1)
    give(ctx.battle, ctx.model, CARRIED_BAUBLE)


@step("set-off-bauble")
def set_off_bauble(battle: Battle, tree: Model) -> Flow[None]:
    battle.add(BAUBLES, -1)
    yield from explode(battle, _BAUBLE, tree)


@step("set-off-rigged-bauble")
def set_off_rigged_bauble(battle: Battle, _: Model) -> Flow[None]:
    battle.add(RIGGED, -1)
    yield from explode(battle, _BAUBLE)


def _fuses_burn_down(ctx: Context) -> None:
    for _ in range(ctx.battle.count(RIGGED)):
        do_later(ctx.battle, set_off_rigged_bauble, ctx.model)


DECK_THE_HALLS = Scenario(
    Effect(
        "deck-the-halls-with-caution",
        "Deck the Halls (with Caution)",
        "Fell every tree. Trees seek the baubles. Throw one, or rig it to blow as the round ends.",
        On(When.ORDERS_GIVEN, trees_reaching("Who reaches a bauble near a hero?", [BAUBLES], set_off_bauble)),
        On(When.ROUND_END, _fuses_burn_down),
        hero_action("collect-a-bauble", "Collect a bauble", _collect_bauble, INTERACT, BAUBLES),
        hero_action(
            "rig-a-bauble", "Rig a bauble", lambda ctx: ctx.battle.shift(BAUBLES, RIGGED), INTERACT, BAUBLES
        ),
        short="Deck the Halls",
    ),
    horde_felled,
    tally=[(BAUBLES, 6)],
)

SOLDIER = ModelKind("toy-soldier", "Toy soldier", "Soldier", Role.SOLDIER, 1, 3, 1, 3)


def _muster_soldiers(battle: Battle) -> None:
    spawn(battle, SOLDIER, len(battle.heroes))


NUTCRACKER = Scenario(
    Effect(
        "the-nutcracker-offensive",
        "The Nutcracker Offensive",
        "Reach the workshop and set off its rune. A soldier comes each round.",
        On(When.ROUND_START, from_a_random_edge(SOLDIER)),
        hero_action("set-off-the-rune", "Set off the rune", win, INTERACT),
        short="Nutcracker Offensive",
    ),
    trees=0,
    set_up=_muster_soldiers,
    scenery="a workshop in the middle",
)

LIGHTS_OUT = Scenario(
    Effect(
        "lights-out",
        "Lights Out",
        "Fell every tree. Standing by a node lights it for the round.",
        Affects(is_tree),
        Bonus(move=1),
        Reminder('1" less a move by a lit node.'),
    ),
    horde_felled,
    scenery="6 fairylight nodes",
)

SAPLING = ModelKind("sapling", "Sapling", "Sapling", Role.TREE, 2, 2, 1, 3)
CRYSTAL = ModelKind("heartwood-crystal", "Heartwood crystal", "Crystal", Role.FIXTURE, 0, 4, 2, 0)


def _sow(ctx: Context) -> None:
    if ctx.battle.round % 2 == 0:
        spawn(ctx.battle, SAPLING, 2, f"By {ctx.model.name}")


def _fall_with_the_crystals(ctx: Context) -> None:
    if not of_kind(ctx.battle, CRYSTAL):
        for matriarch in of_kind(ctx.battle, MATRIARCH):
            fell(ctx.battle, matriarch, ctx.battle.model(ctx.model.felled_by))


_HEARTWOOD = Effect(
    "matriarch",
    "Matriarch",
    "Only her crystals can be hurt. Two saplings every second round.",
    Flag.INVULNERABLE,
    On(When.ROUND_START, _sow),
)
MATRIARCH = ModelKind(
    "the-grinchmother", "The Grinchmother", "Grinchmother", Role.BOSS, 5, 4, 1, 2, [_HEARTWOOD], label="Gm"
)
GRINCHMOTHER = Scenario(
    Effect(
        "the-grinchmother",
        MATRIARCH.name,
        "Destroy her three crystals.",
        On(When.FELLED, _fall_with_the_crystals),
    ),
    won=lambda battle: not of_kind(battle, CRYSTAL),
    models=[MATRIARCH, *[CRYSTAL] * 3],
)


@step("destroy-present")
def destroy_present(battle: Battle, tree: Model) -> None:
    battle.shift(PRESENTS, DESTROYED)
    battle.tell(f"{tree.name} destroys a present.")


def _count_gifts(battle: Battle) -> Flow[None]:
    battle.tally[PRESENTS.id] = yield from ask_count(PRESENTS.name, 5, 10, 7)


SAVE_THE_GIFTS = Scenario(
    Effect(
        "save-the-gifts",
        "Save the Gifts",
        "Open presents faster than the trees wreck them. Each round, a new tree per hero.",
        On(When.ROUND_START, a_tree_for_each_hero),
        On(
            When.ORDERS_GIVEN,
            trees_reaching(
                "Who reaches a present?", [PRESENTS], destroy_present, lambda tree: AI.at(tree.order) is GUARD
            ),
        ),
    ),
    won=lambda battle: not battle.count(PRESENTS) and battle.count(COLLECTED) > battle.count(DESTROYED),
    lost=lambda battle: not battle.count(PRESENTS),
    trees=0,
    set_up=_count_gifts,
)

LAST_NOEL = Scenario(
    Effect("last-noel-standing", "Last Noel Standing", "Survive 6 rounds."),
    survived(6),
    epitaph="Someone sing a sad little jingle.",
)

QUICK = (SANTA_EXTRACTION, DECK_THE_HALLS, NUTCRACKER, LIGHTS_OUT, GRINCHMOTHER, SAVE_THE_GIFTS, LAST_NOEL)
