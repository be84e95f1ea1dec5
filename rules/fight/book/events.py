"""What a new round may bring: miracles and catastrophes, and the waves of the Twelve Rounds."""

from collections.abc import Iterator

from rules.core.dice import Dice, d3
from rules.core.prompts import Flow
from rules.core.tables import D6, Table, numbered
from rules.core.words import counted
from rules.fight.book.bosses import random_boss
from rules.fight.book.conditions import TANGLED
from rules.fight.book.patterns import blast, explode, heal_heroes
from rules.fight.book.trees import TREE
from rules.fight.engine.effects import Context, Effect, Lasts, Rider, Strike, drop, give
from rules.fight.engine.models import spawn, touchable
from rules.fight.engine.rolling import check, random_model, roll_and_show, roll_on
from rules.fight.engine.trials import Mod
from rules.fight.engine.wounds import wound_each
from rules.fight.state import PRESENTS, Battle, Held, Model


def come_upon(battle: Battle, model: Model, effect: Effect) -> Flow[None]:
    """What was rolled on a table takes effect, or is kept."""
    if effect.found:
        yield from effect.found(Context(battle, model, effect, Held(effect.id))) or ()
    else:
        give(battle, model, effect)


def roll_event(battle: Battle, table: Table[Effect], what: str, subject: Model | None = None) -> Flow[None]:
    if event := (yield from roll_on(battle, table, f"Round {battle.round}: {what}")):
        yield from come_upon(battle, subject or battle.ground, event)


def half(number: int) -> int:
    return (number + 1) // 2


def _tangle(at: Context) -> Flow[None]:
    heroes = at.battle.heroes
    for hero in (yield from check(at.battle, at.effect.name, heroes, 3, failing=TANGLED.name, silly=True)):
        give(at.battle, hero, TANGLED)


def _bite(at: Context) -> Flow[None]:
    bitten = yield from random_model(at.battle, f"{at.effect.name}: on whom?", at.battle.heroes)
    wound_each(at.battle, bitten, f"{at.effect.name} bite.")


def _grow(at: Context) -> None:
    spawn(at.battle, TREE, 2, at.effect.name)


def _drop_gifts(at: Context) -> Flow[None]:
    def show(dice: Dice) -> tuple[str, list[str]]:
        return counted(d3(dice[0]), "present"), [f'Drop them, and scatter them {dice[1]}".']

    dice = yield from roll_and_show(at.battle, "gifts", at.effect.name, 2, show, labels=["d3", 'd6"'])
    at.battle.add(PRESENTS, d3(dice[0]))


def _weakened_boss(at: Context) -> Flow[None]:
    for boss in spawn(at.battle, (yield from random_boss(at.battle)), why=at.effect.name):
        boss.wounds = boss.most_wounds = half(boss.wounds)


def _misfire(at: Context) -> Flow[None]:
    battle = at.battle
    for model in (yield from random_model(battle, "The shell lands on", touchable(battle.standing))):
        yield from explode(battle, blast("Misfire", 4, 2), model)


def _claim_signal(at: Context, _: Strike) -> Iterator[Rider]:
    def claim() -> None:
        drop(at)
        give(at.battle, at.me, at.effect)

    yield Rider("", claim)


def _nothing(_: Context) -> None:
    """The result's own words are the reminder."""


WAVE = numbered(
    "wave",
    "Wave event",
    D6,
    Effect(
        "snowblind-storm",
        "Snowblind Storm",
        "-1 to shooting this round.",
        "Snowblind",
        lasts=Lasts.ROUND,
        attacking=lambda at, strike: [Mod(-1, at.effect.source)] * bool(strike.attack.reach),
    ),
    Effect("feral-tinsel", "Feral Tinsel", "Each hero needs 3+, or is Tangled.", found=_tangle),
    Effect("ice-mites", "Ice Mites", "1 wound to a random hero.", found=_bite),
    Effect("new-tree-groves", "New Tree Groves", "Two more trees.", found=_grow),
    Effect("lost-gift-drop", "Lost Gift Drop", 'd3 presents land, scattered d6".', found=_drop_gifts),
    Effect("mini-boss", "Mini-Boss", "A boss arrives, on half its wounds.", found=_weakened_boss),
)
MIRACLE = numbered(
    "miracle",
    "Miracle or catastrophe",
    D6,
    Effect("blizzard", "Blizzard", 'No range is over 6" this round.', lasts=Lasts.ROUND, most_reach=6),
    Effect(
        "elven-artillery-misfire",
        "Elven Artillery Misfire",
        'ATK 4, blast 2", on a random model.',
        "Elven Misfire",
        found=_misfire,
    ),
    Effect("miracle-cheer", "Miracle Cheer", "Every hero heals 1.", found=lambda at: heal_heroes(at.battle)),
    Effect("angry-carolers", "Angry Carolers", "They cross the table; everyone stares.", found=_nothing),
    Effect("frostquake", "Frostquake", "Rearrange the terrain.", found=_nothing),
    Effect(
        "santa-signal",
        "Santa Signal",
        "+2 ATK this round for the next hero to attack.",
        lasts=Lasts.ROUND,
        affects=lambda model: model.is_hero,
        atk=2,
        attacking=_claim_signal,
    ),
)
