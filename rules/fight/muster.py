"""Before the battle: the party, the scenario and what goes on the table."""

from collections.abc import Sequence
from itertools import groupby

from rules.core import ask
from rules.core.house_rules import choose_house_rules
from rules.core.prompts import ACCEPT, Flow, Mend, Option, Result
from rules.fight.adjust import add_models
from rules.fight.book.basics import BASICS
from rules.fight.book.heroes import HEROES
from rules.fight.book.trees import TREE
from rules.fight.engine.effects import give
from rules.fight.engine.models import names, spawn
from rules.fight.scenarios import SCENARIOS
from rules.fight.state import HOUSE_RULES, PRESENTS, TALLIES, Battle, Phase

SUGGESTED_HEROES, USUAL_PRESENTS = 4, 3
BEGIN, MORE = Option(ACCEPT, "Begin"), Mend("more", "Add models")


def muster(battle: Battle) -> Flow[None]:
    battle.rules = yield from choose_house_rules(HOUSE_RULES)
    options = [
        Option(kind.id, f"{kind.short} {kind.atk}/{kind.defence + battle.extra_defence}") for kind in HEROES
    ]
    suggested = [kind.id for kind in HEROES[:SUGGESTED_HEROES]]
    party = yield from ask.several(
        "party", "3 to 6 heroes (ATK/DEF)", options, suggested, range(3, 7), _party
    )
    scenario = yield from ask.pick(
        "scenario", "Scenario", [*SCENARIOS.values()], lambda it: Option(it.rules.id, it.rules.short)
    )
    for kind in [*(kind for kind in HEROES if kind.id in party), *scenario.models]:
        spawn(battle, kind)
    spawn(battle, TREE, scenario.trees * len(party))
    battle.tally = {what.id: count for what, count in [(PRESENTS, USUAL_PRESENTS), *scenario.tally]}
    yield from scenario.set_up(battle) or ()
    give(battle, battle.ground, scenario.rules)
    give(battle, battle.ground, BASICS)
    battle.scenario = scenario.rules.id


def brief(battle: Battle) -> Flow[None]:
    scenario = SCENARIOS[battle.scenario]
    others = [model for model in battle.standing if not model.is_hero]
    things = [f"{count} {TALLIES[id].name.lower()}" for id, count in battle.tally.items() if count]
    things += [names(list(group)) for _, group in groupby(others, lambda model: model.kind)]
    note = [scenario.rules.blurb, f"Place {'; '.join(filter(None, [*things, scenario.scenery]))}."]
    tale = f"{names(battle.heroes)} went out to fight: {scenario.rules.name}."
    answer = yield Result("brief", scenario.rules.short, note=note, options=[BEGIN, MORE], tale=tale)
    if answer == MORE.id:
        yield from add_models(battle)
    else:
        battle.phase = Phase.ROUND_END


def _party(ids: Sequence[str]) -> str:
    return "✓ " + ", ".join(kind.label for kind in HEROES if kind.id in ids)
