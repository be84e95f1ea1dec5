"""What holds in every battle: presents, loot for the taking, conditions and miracles."""

from collections.abc import Iterator
from functools import partial

from rules.core import ask
from rules.core.prompts import Flow, Option
from rules.core.tables import Table
from rules.fight.book.conditions import offer_condition
from rules.fight.book.events import MIRACLE, come_upon, roll_event
from rules.fight.book.heroes import GHOST
from rules.fight.book.loot import FALLEN_LOOT, PRESENT_LOOT, SPIRIT_RISES, TREE_LOOT
from rules.fight.book.treasures import BOSS_LOOT, RADIANT, RARE
from rules.fight.book.trees import AI
from rules.fight.engine.agenda import later, step
from rules.fight.engine.aiming import pick_model
from rules.fight.engine.effects import (
    EFFECTS,
    INTERACT,
    Ability,
    Context,
    Effect,
    Flag,
    Lasts,
    Rider,
    Strike,
    effects_on,
    flagged,
    holding,
    keep,
)
from rules.fight.engine.horde import keep_targets
from rules.fight.engine.rolling import luck, roll_on
from rules.fight.state import (
    COLLECTED,
    HERO_LOOT,
    MIRACLES,
    PRESENTS,
    RARE_LOOT,
    Battle,
    Held,
    Model,
    Role,
    When,
)

LOOT_TABLES = (PRESENT_LOOT, TREE_LOOT, FALLEN_LOOT, RARE, BOSS_LOOT)
ITEMS = {item.id for table in LOOT_TABLES for item in table.entries}
WOUNDS_FOR_A_CONDITION = 3


def roll_loot(
    battle: Battle, table: Table[Effect], finder: Model | None, body: Model | None = None, bonus: int = 0
) -> Flow[None]:
    """With no finder, the players say who takes it. What is taken from a body may be left."""
    bonus += sum(mod.amount for mod in luck(battle, finder)) if finder else 0
    title = f"{table.title.split(' (')[0]}: {finder.name}" if finder else table.title
    tale = f"{finder.name if finder else 'The party'} found {{}}." if table in (RARE, BOSS_LOOT) else ""
    item = yield from roll_on(battle, table, title, bonus, optional=body is not None, tale=tale)
    if item is None or not battle.heroes:
        return
    if item is SPIRIT_RISES and body:
        finder = body
    elif finder is None and item.found:
        finder = battle.heroes[0]
    elif finder is None:
        finder = yield from pick_model(f"Who takes {item.source}?", battle.heroes)
    yield from come_upon(battle, finder, item)


def _killer(battle: Battle, body: Model) -> Model | None:
    return next((hero for hero in battle.heroes if hero.id == body.felled_by), None)


@step("loot-tree", loot=True)
def loot_tree(battle: Battle, body: Model) -> Flow[None]:
    return roll_loot(battle, TREE_LOOT, _killer(battle, body), body)


@step("loot-boss", loot=True)
def loot_boss(battle: Battle, body: Model) -> Flow[None]:
    return roll_loot(battle, BOSS_LOOT, _killer(battle, body), body)


@step("loot-rare", loot=True)
def loot_rare(battle: Battle, body: Model) -> Flow[None]:
    return roll_loot(battle, RARE, _killer(battle, body), body)


@step("loot-hero", loot=True)
def loot_hero(battle: Battle, body: Model) -> Flow[None] | None:
    return None if body.standing else roll_loot(battle, FALLEN_LOOT, None, body)


def _leave_loot(at: Context) -> None:
    battle, body = at.battle, at.me
    earned = {
        Role.TREE: [loot_tree],
        Role.BOSS: [loot_boss] + [loot_rare] * battle.plays(RARE_LOOT),
        Role.HERO: [loot_hero] * (battle.plays(HERO_LOOT) and body.kind != GHOST.id),
    }
    for roll in earned.get(body.role, ()):
        later(battle, roll, body)


def _count_wounds(at: Context) -> None:
    at.me.hurt += 1
    if at.me.hurt == WOUNDS_FOR_A_CONDITION:
        later(at.battle, offer_condition, at.me)


def _condition_on_request(at: Context, strike: Strike) -> Iterator[Rider]:
    if at.me.is_hero and strike.attack.wounds:
        roll = partial(later, at.battle, offer_condition, at.me)
        yield Rider(f"Condition: {at.me.name}", roll, on_hit=True, offer=f"condition-{at.me.id}")


def _can_open(at: Context) -> bool:
    return (
        at.me.is_hero and bool(at.battle.count(PRESENTS)) and not flagged(at.battle, at.me, Flag.EMPTY_HANDED)
    )


def _open_present(at: Context) -> Flow[None]:
    battle = at.battle
    kinds = [Option("plain", "An ordinary one"), *[Option("rare", "A special one")] * battle.plays(RARE_LOOT)]
    special = (yield from ask.choose("present", "What kind of present?", kinds)) == "rare"
    battle.shift(PRESENTS, COLLECTED)
    bonus = sum(each.effect.present_luck for each in effects_on(battle, at.me))
    yield from roll_loot(battle, RARE if special else PRESENT_LOOT, at.me, bonus=0 if special else bonus)


def _spare_items(hero: Model) -> list[Held]:
    """With both hands on the Star, nothing can be passed."""
    carried = [held for held in hero.effects if held.id in ITEMS and EFFECTS[held.id].lasts is Lasts.ALWAYS]
    return [] if holding(hero, RADIANT) else carried


def _can_hand_over(at: Context) -> bool:
    return at.me.is_hero and bool(_spare_items(at.me)) and len(at.battle.heroes) > 1


def _hand_over(at: Context) -> Flow[None]:
    others = [hero for hero in at.battle.heroes if hero is not at.me]
    item = yield from ask.pick(
        "item",
        "Hand over what?",
        _spare_items(at.me),
        lambda held: Option(held.id, EFFECTS[held.id].source),
    )
    taker = yield from pick_model("To whom, in reach?", others)
    if item in at.me.effects:
        at.me.effects.remove(item)
        keep(taker, item)


def _miracle(at: Context) -> Flow[None] | None:
    return roll_event(at.battle, MIRACLE, "miracle?") if at.battle.plays(MIRACLES) else None


BASICS = Effect(
    "basics",
    "Basics",
    "",
    defending=_condition_on_request,
    on={
        When.FELLED: _leave_loot,
        When.WOUNDED: _count_wounds,
        When.ROUND_START: _miracle,
        When.ORDERS_GIVEN: lambda at: keep_targets(at.battle, AI),
    },
    abilities=[
        Ability(_open_present, INTERACT, when=_can_open, id="open-a-present", name="Open a present"),
        Ability(_hand_over, INTERACT, when=_can_hand_over, id="hand-over-loot", name="Hand over loot"),
    ],
)
