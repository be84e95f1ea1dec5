"""The twelve conditions."""

from collections.abc import Iterator
from functools import partial

from rules.core import ask
from rules.core.prompts import Flow
from rules.core.tables import D8, numbered
from rules.fight.book.patterns import wounds_bearer
from rules.fight.engine.agenda import step
from rules.fight.engine.aiming import tick_models
from rules.fight.engine.effects import (
    MOVE,
    Ability,
    Context,
    Deed,
    Effect,
    Flag,
    Lasts,
    Rider,
    Strike,
    drop,
    give,
)
from rules.fight.engine.rolling import check, roll_on
from rules.fight.engine.turns import can
from rules.fight.state import Battle, Model, When


def _shaken_off(need: int, fear: bool = False) -> Deed:
    def deed(at: Context) -> Flow[None]:
        if not (yield from check(at.battle, at.effect.name, [at.me], need, "it ends", "it stays", fear)):
            drop(at)

    return deed


def _thaw(at: Context) -> Flow[None] | None:
    """Moves need not be entered, so one who had an action to spare is asked."""
    if MOVE in at.me.spent:
        return None
    if can(at.battle, at.me, MOVE):
        return _thaw_if_still(at)
    drop(at)
    at.battle.tell(f"{at.me.name} kept still, and thaws.")
    return None


def _thaw_if_still(at: Context) -> Flow[None]:
    note = [f"If not, {at.effect.name} ends."]
    if not (yield from ask.confirm("moved", f"Did {at.me.name} move?", note=note)):
        drop(at)


def _flee(at: Context) -> None:
    if can(at.battle, at.me, MOVE):
        at.me.spent.append(MOVE)
        at.battle.tell(
            f"{at.me.name} panics: the first action is a move straight away from the nearest tree."
        )


def _until_one_attack(at: Context, _: Strike) -> Iterator[Rider]:
    yield Rider("", partial(drop, at))


def _crash(at: Context) -> Flow[None] | None:
    return _roll_for_crash(at) if at.held.last == at.battle.round else None


def _roll_for_crash(at: Context) -> Flow[None]:
    if (yield from check(at.battle, at.effect.name, [at.me], 3, "no crash", f"{DAZED.name} next round")):
        give(at.battle, at.me, DAZED, Lasts.NEXT_ROUND)


FROSTBITTEN = Effect(
    "frostbitten",
    "Frostbitten",
    "-1 ATK and Move, until a round spent still.",
    atk=-1,
    move=-1,
    on={When.TURN_END: _thaw},
)
PANICKED = Effect(
    "panicked",
    "Panicked",
    "Flees with the first action; 4+ ends it.",
    on={When.TURN_START: _flee, When.ROUND_END: _shaken_off(4, fear=True)},
)
JOLLIED = Effect(
    "jollied",
    "Jollied",
    "+1 ATK, -1 DEF, until an attack or a wound.",
    atk=1,
    defence=-1,
    attacking=_until_one_attack,
    on={When.WOUNDED: drop},
)
TANGLED = Effect("tangled", "Tangled", "One action on the next turn.", lasts=Lasts.NEXT_TURN, most_actions=1)
STICKY = Effect(
    "sticky",
    "Sticky",
    "-2 Move, no Backstab; 5+ ends it.",
    move=-2,
    flags=[Flag.NO_FLANKING],
    on={When.TURN_START: _shaken_off(5)},
)
BURNING = Effect(
    "burning",
    "Burning",
    "A wound each round, until put out.",
    on={When.ROUND_END: wounds_bearer},
    abilities=[
        Ability(drop, id="stop-drop-and-roll", name="Stop, drop and roll"),
        Ability(drop, cost=0, id="fall-into-snow", name="Fall into snow"),
    ],
)
EMBOLDENED = Effect(
    "emboldened", "Emboldened", "+1 ATK and DEF, until wounded.", atk=1, defence=1, on={When.WOUNDED: drop}
)
GRIEF_STRICKEN = Effect(
    "grief-stricken",
    "Grief-Stricken",
    "-1 ATK; 4+ or a pep talk ends it.",
    "Grief",
    atk=-1,
    reminder="Go no nearer the grief.",
    on={When.ROUND_END: _shaken_off(4, fear=True)},
    abilities=[Ability(drop, favour=True, id="pep-talk", name="Pep talk next to {}")],
)
SUGAR_RUSH = Effect(
    "sugar-rush",
    "Sugar-Rush",
    "+2 Move and +1 ATK for a turn; then a crash on 1 or 2.",
    lasts=Lasts.NEXT_TURN,
    atk=1,
    move=2,
    on={When.ROUND_END: _crash},
)
DAZED = Effect(
    "dazed",
    "Dazed",
    "-1 ATK and no reactions, for a round.",
    lasts=Lasts.ROUND,
    atk=-1,
    reminder="No reactions.",
)
ICICLE_PINNED = Effect(
    "icicle-pinned",
    "Icicle-Pinned",
    "No moving; an action and 4+ ends it.",
    flags=[Flag.IMMOBILE],
    abilities=[Ability(_shaken_off(4), id="break-free", name="Break free")],
)
MERRY_MADNESS = Effect(
    "merry-madness",
    "Merry Madness",
    "This round, attacks whoever is closest, even a friend.",
    lasts=Lasts.ROUND,
    flags=[Flag.BERSERK],
    reminder="Hit whoever is nearest!",
)

CONDITION = numbered(
    "condition",
    "Condition (d8)",
    D8,
    FROSTBITTEN,
    PANICKED,
    JOLLIED,
    TANGLED,
    STICKY,
    BURNING,
    EMBOLDENED,
    GRIEF_STRICKEN,
)
CONDITIONS = (*CONDITION.entries, SUGAR_RUSH, DAZED, ICICLE_PINNED, MERRY_MADNESS)


@step("offer-condition")
def offer_condition(battle: Battle, model: Model) -> Flow[None] | None:
    return roll_condition(battle, model) if model.standing else None


def grieve(battle: Battle) -> Flow[None]:
    for hero in (yield from tick_models("Who grieves, at -1 ATK?", battle.heroes)):
        give(battle, hero, GRIEF_STRICKEN)


def roll_condition(battle: Battle, model: Model) -> Flow[None]:
    if condition := (yield from roll_on(battle, CONDITION, f"A condition for {model.name}", optional=True)):
        give(battle, model, condition)
