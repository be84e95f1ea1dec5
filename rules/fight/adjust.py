"""Changing anything about a battle, at any time."""

from collections.abc import Sequence

from rules.core import ask
from rules.core.prompts import Flow, Option
from rules.core.tables import Table
from rules.fight.book.basics import BASICS, LOOT_TABLES, roll_loot
from rules.fight.book.boss_scenarios import ORNAMENT_KING, TREE_LORD
from rules.fight.book.bosses import BOSSES
from rules.fight.book.conditions import CONDITIONS, roll_condition
from rules.fight.book.errand_scenarios import GRINCH, VILLAGER
from rules.fight.book.events import receive
from rules.fight.book.heroes import GHOST, HEROES
from rules.fight.book.quick_scenarios import CRYSTAL, SANTA, SAPLING, SOLDIER
from rules.fight.book.trees import ELITES, TRAIT, TREE
from rules.fight.engine.aiming import as_option
from rules.fight.engine.effects import EFFECTS, Effect, give
from rules.fight.engine.models import ModelKind, fresh_turn, remove, spawn
from rules.fight.engine.wounds import fell
from rules.fight.state import HOUSE_RULES, TALLIES, Battle, Model

GROUPS = {
    Option("trees", "Trees"): (TREE, *ELITES, SAPLING),
    Option("bosses", "Bosses"): (*BOSSES, TREE_LORD, ORNAMENT_KING),
    Option("heroes", "Heroes"): (*HEROES, GHOST),
    Option("others", "Others"): (SOLDIER, GRINCH, CRYSTAL, VILLAGER, SANTA),
}
ADD, TABLE = Option("add", "Add models"), Option("table", "The battle")
ROUND, END_EVENT = Option("round", "Round"), Option("end-an-event", "End an event")

WOUNDS = Option("wounds", "Wounds")
ROLL_CONDITION = Option("roll-a-condition", "Roll a condition")
GIVE_CONDITION = Option("give-a-condition", "Give a condition")
ROLL_LOOT = Option("roll-loot", "Roll loot")
GIVE_LOOT = Option("give-loot", "Give loot")
GIVE_TRAIT = Option("give-a-trait", "Give a trait")
TAKE_OFF = Option("take-something-off", "Take something off")
FRESH_TURN = Option("a-fresh-turn", "A fresh turn")
REMOVE = Option("remove", "Remove")
STATS = {  # each with the model's field that it sets
    Option("atk", "ATK"): "atk",
    Option("def", "DEF"): "defence",
    Option("move", "Move"): "move",
    Option("full-wounds", "Full wounds"): "most_wounds",
    Option("actions-lost", "Actions lost"): "lost",
}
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
    kinds = GROUPS[(yield from _one_of("adjust-group", "Add", list(GROUPS)))]
    yield from add_of_a_kind(battle, kinds)


def add_of_a_kind(battle: Battle, kinds: Sequence[ModelKind]) -> Flow[None]:
    kind = yield from ask.pick("adjust-kind", "Add which?", kinds, lambda it: Option(it.id, it.name))
    most = 1 if kind.label else 30
    count = yield from ask.number(
        "adjust-count", "How many?", 1, most, 1, note=[kind.stat_line(battle.extra_defence)]
    )
    spawn(battle, kind, count, "Added")


def _one_of(key: str, title: str, options: Sequence[Option]) -> Flow[Option]:
    return ask.pick(key, title, options, lambda option: option)


def _effect(title: str, effects: Sequence[Effect]) -> Flow[Effect]:
    return ask.pick("adjust-effect", title, effects, lambda it: Option(it.id, it.short))


def _loot_table() -> Flow[Table[Effect]]:
    return ask.pick("adjust-table", "From which table?", LOOT_TABLES, lambda it: Option(it.id, it.title))


def _topics(model: Model) -> list[Option]:
    if not model.standing:
        return [WOUNDS, REMOVE]
    topics = [WOUNDS, ROLL_CONDITION, GIVE_CONDITION]
    if model.is_hero:
        topics += [ROLL_LOOT, GIVE_LOOT]
    if model.is_tree:
        topics.append(GIVE_TRAIT)
    if model.effects:
        topics.append(TAKE_OFF)
    return [*topics, *STATS, FRESH_TURN, REMOVE]


def _model(battle: Battle, model: Model) -> Flow[None]:
    topic = yield from _one_of("adjust-what", model.name, _topics(model))
    match topic.id:
        case WOUNDS.id:
            wounds = yield from ask.number("adjust-wounds", f"Wounds of {model.name}", 0, MOST, model.wounds)
            if model.standing and not wounds:
                fell(battle, model)
            model.wounds, model.most_wounds = wounds, max(wounds, model.most_wounds)
        case ROLL_CONDITION.id:
            yield from roll_condition(battle, model)
        case GIVE_CONDITION.id:
            give(battle, model, (yield from _effect("Which condition?", CONDITIONS)))
        case ROLL_LOOT.id:
            yield from roll_loot(battle, (yield from _loot_table()), model)
        case GIVE_LOOT.id:
            table = yield from _loot_table()
            yield from receive(battle, model, (yield from _effect(table.title, table.entries)))
        case GIVE_TRAIT.id:
            give(battle, model, (yield from _effect("Which trait?", TRAIT.entries)))
        case TAKE_OFF.id:
            yield from _take_off(model, [held.id for held in model.effects])
        case FRESH_TURN.id:
            fresh_turn(model)
        case REMOVE.id:
            remove(battle, model)
        case _:
            yield from _set_stat(model, topic)


def _set_stat(model: Model, stat: Option) -> Flow[None]:
    field = STATS[stat]
    least = 1 if field == "most_wounds" else 0
    title = f"{stat.text}: {model.name}"
    setattr(model, field, (yield from ask.number("adjust-stat", title, least, MOST, getattr(model, field))))
    model.wounds = min(model.wounds, model.most_wounds)


def _take_off(model: Model, ids: Sequence[str]) -> Flow[None]:
    ticked = yield from ask.several("adjust-off", "Take off", [Option(id, EFFECTS[id].name) for id in ids])
    model.effects = [held for held in model.effects if held.id not in ticked]


def _battle(battle: Battle) -> Flow[None]:
    rules = {rule.id: rule for rule in HOUSE_RULES}
    events = [held.id for held in battle.ground.effects if held.id not in (battle.scenario, BASICS.id)]
    topics = [*(Option(id, TALLIES[id].name) for id in battle.tally), ROUND]
    if events:
        topics.append(END_EVENT)
    topics += [Option(rule.id, rule.line(battle.rules)) for rule in HOUSE_RULES]
    topic = yield from _one_of("adjust-battle", "The battle", topics)
    if topic.id in battle.tally:
        count = battle.tally[topic.id]
        battle.tally[topic.id] = yield from ask.number("adjust-tally", topic.text, 0, MOST, count)
    elif topic is ROUND:
        least = min(1, battle.round)
        battle.round = yield from ask.number("adjust-round", topic.text, least, MOST, battle.round)
    elif rule := rules.get(topic.id):
        battle.rules[rule.id] = yield from ask.choose(
            "adjust-rule", rule.title, rule.options, rule.of(battle.rules)
        )
    else:
        yield from _take_off(battle.ground, events)
