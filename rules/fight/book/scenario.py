"""What a scenario is: an effect on the whole battle, a set-up, and the ways to win and lose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.core import ask
from rules.core.prompts import Flow
from rules.fight.book.trees import TREE
from rules.fight.engine.agenda import Step, later
from rules.fight.engine.aiming import tick_models
from rules.fight.engine.effects import Ability, Context, Deed, Effect
from rules.fight.engine.models import Kind, spawn
from rules.fight.engine.rolling import roll_for_one
from rules.fight.state import Battle, Model, Role, Tally

EDGES = ("Far edge", "Right edge", "Near edge", "Left edge")


@dataclass(frozen=True)
class Scenario:
    rules: Effect  # its blurb is the objective
    won: Callable[[Battle], object] = lambda _: False  # besides a deed that wins outright
    lost: Callable[[Battle], object] = lambda _: False  # besides having no hero left
    trees: int = 1  # for each hero, at the start
    models: Sequence[Kind] = ()
    tally: Sequence[tuple[Tally, int]] = ()
    set_up: Callable[[Battle], Flow[None] | None] = lambda _: None
    scenery: str = ""  # what else to put on the table
    dirge: str = "The heroes will make fine ornaments."


def horde_felled(battle: Battle) -> bool:
    return not battle.horde


def survived(rounds: int) -> Callable[[Battle], bool]:
    return lambda battle: battle.round > rounds


def ask_count(what: str, low: int, high: int, default: int) -> Flow[int]:
    return (yield from ask.number("count", f"How many {what.lower()}?", low, high, default))


def hero_action(
    id: str,
    name: str,
    deed: Deed,
    action: str,
    needs: Tally | None = None,
    cost: int = 1,
    when: Callable[[Context], object] = bool,
) -> Ability:
    """`needs` is something on the tally, of which one must be left."""
    return Ability(
        deed,
        action,
        cost,
        when=lambda at: at.me.is_hero and (not needs or at.battle.count(needs)) and when(at),
        id=id,
        name=name,
    )


def win(at: Context) -> None:
    at.battle.won = True


def a_tree_for_each_hero(at: Context) -> None:
    """The fallen count too: the horde does not ease off."""
    spawn(at.battle, TREE, len(at.battle.heroes + at.battle.fallen), "From the woods")


def from_a_random_edge(kind: Kind) -> Deed:
    def enter(at: Context) -> Flow[None]:
        edge = yield from roll_for_one(at.battle, f"A {kind.short.lower()} enters at", EDGES)
        spawn(at.battle, kind, why=edge)

    return enter


def errand(question: str, things: Sequence[Tally], deed: Step, able: Callable[[Model], bool] = bool) -> Deed:
    """Something on the table that trees may reach. One that does, does `deed` in place of its attack."""

    def ask_who(battle: Battle, trees: list[Model]) -> Flow[None]:
        for tree in (yield from tick_models(question, trees))[: sum(map(battle.count, things))]:
            tree.shots = []
            later(battle, deed, tree)

    def hook(at: Context) -> Flow[None] | None:
        trees = [it for it in at.battle.trees if it.role is Role.TREE and it.order and able(it)]
        return ask_who(at.battle, trees) if trees and any(map(at.battle.count, things)) else None

    return hook
