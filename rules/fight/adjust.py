"""Changing anything about a battle, at any time."""

from collections.abc import Sequence

from rules.core import ask
from rules.core.house_rules import HouseRule
from rules.core.prompts import Flow, Option
from rules.core.tables import Table
from rules.fight.book.basics import BASICS, LOOT_TABLES, roll_loot
from rules.fight.book.boss_scenarios import ORNAMENT_KING, TREE_LORD
from rules.fight.book.bosses import BOSSES
from rules.fight.book.conditions import CONDITIONS, roll_condition
from rules.fight.book.errand_scenarios import GRINCH, VILLAGER
from rules.fight.book.events import come_upon
from rules.fight.book.heroes import GHOST, HEROES
from rules.fight.book.quick_scenarios import CRYSTAL, SANTA, SAPLING, SOLDIER
from rules.fight.book.trees import ELITES, TRAIT, TREE
from rules.fight.engine.aiming import as_option
from rules.fight.engine.effects import Effect, give
from rules.fight.engine.models import fresh_turn, remove, spawn
from rules.fight.engine.wounds import fell
from rules.fight.state import HOUSE_RULES, Battle, Model

KINDS = {
    "Trees": (TREE, *ELITES, SAPLING),
    "Bosses": (*BOSSES, TREE_LORD, ORNAMENT_KING),
    "Heroes": (*HEROES, GHOST),
    "Others": (SOLDIER, GRINCH, CRYSTAL, VILLAGER, SANTA),
}
STATS = {"ATK": "atk", "DEF": "defence", "Move": "move", "Full wounds": "most_wounds", "Actions lost": "lost"}
ADD, TABLE = Option("add", "Add models"), Option("table", "The battle")
MOST = 99


def adjust(battle: Battle) -> Flow[None]:
    if not battle.scenario:
        return
    battle.advanced = False
    models = {str(model.id): model for model in battle.standing + battle.fallen}
    options = [*(as_option(model) for model in models.values()), TABLE, ADD]
    answer = yield from ask.choose("adjust-who", "Adjust", options)
    if answer == ADD.id:
        yield from add_models(battle)
    elif answer == TABLE.id:
        yield from _battle(battle)
    else:
        yield from _model(battle, models[answer])


def add_models(battle: Battle) -> Flow[None]:
    kinds = KINDS[(yield from _one_of("adjust-group", "Add", list(KINDS)))]
    kind = yield from ask.pick("adjust-kind", "Add which?", kinds, lambda it: ask.plain(it.name))
    count = yield from ask.number(
        "adjust-count", "How many?", 1, 1 if kind.label else 30, 1, note=[kind.line]
    )
    spawn(battle, kind, count, "Added")


def _one_of(key: str, title: str, texts: Sequence[str]) -> Flow[str]:
    return ask.choose(key, title, list(map(ask.plain, texts)))


def _effect(title: str, effects: Sequence[Effect]) -> Flow[Effect]:
    return ask.pick("adjust-effect", title, effects, lambda it: Option(it.name, it.source))


def _loot_table() -> Flow[Table[Effect]]:
    return ask.pick("adjust-table", "From which table?", LOOT_TABLES, lambda it: ask.plain(it.title))


def _model(battle: Battle, model: Model) -> Flow[None]:
    topics = ["Wounds"]
    if model.standing:
        topics += ["Roll a condition", "Give a condition"]
        topics += ["Roll loot", "Give loot"] if model.is_hero else ["Give a trait"] * model.is_tree
        topics += [*["Take something off"] * bool(model.effects), *STATS, "A fresh turn"]
    match (yield from _one_of("adjust-what", model.name, [*topics, "Remove"])):
        case "Wounds":
            wounds = yield from ask.number("adjust-wounds", f"Wounds of {model.name}", 0, MOST, model.wounds)
            if model.standing and not wounds:
                fell(battle, model)
            model.wounds, model.most_wounds = wounds, max(wounds, model.most_wounds)
        case "Roll a condition":
            yield from roll_condition(battle, model)
        case "Give a condition":
            give(battle, model, (yield from _effect("Which condition?", CONDITIONS)))
        case "Roll loot":
            yield from roll_loot(battle, (yield from _loot_table()), model)
        case "Give loot":
            table = yield from _loot_table()
            yield from come_upon(battle, model, (yield from _effect(table.title, table.entries)))
        case "Give a trait":
            give(battle, model, (yield from _effect("Which trait?", TRAIT.entries)))
        case "Take something off":
            yield from _take_off(model, [held.name for held in model.effects])
        case "A fresh turn":
            fresh_turn(model)
        case "Remove":
            remove(battle, model)
        case stat:
            now, least = getattr(model, STATS[stat]), int(STATS[stat] == "most_wounds")
            value = yield from ask.number("adjust-stat", f"{stat}: {model.name}", least, MOST, now)
            setattr(model, STATS[stat], value)
            model.wounds = min(model.wounds, model.most_wounds)


def _take_off(model: Model, names: Sequence[str]) -> Flow[None]:
    ticked = yield from ask.several("adjust-off", "Take off", list(map(ask.plain, names)))
    model.effects = [held for held in model.effects if held.name not in ticked]


def _battle(battle: Battle) -> Flow[None]:
    rules: dict[str, HouseRule] = {rule.line(battle.rules): rule for rule in HOUSE_RULES}
    events = [held.name for held in battle.ground.effects if held.name not in (battle.scenario, BASICS.name)]
    topics = [*battle.tally, "Round", *["End an event"] * bool(events), *rules]
    topic = yield from _one_of("adjust-battle", "The battle", topics)
    if topic in battle.tally:
        battle.tally[topic] = yield from ask.number("adjust-tally", topic, 0, MOST, battle.count(topic))
    elif topic == "Round":
        battle.round = yield from ask.number("adjust-round", topic, min(1, battle.round), MOST, battle.round)
    elif rule := rules.get(topic):
        battle.rules[rule.id] = yield from ask.choose(
            "adjust-rule", rule.title, rule.options, rule.of(battle.rules)
        )
    else:
        yield from _take_off(battle.ground, events)
