"""The GM's changes, at any time. Nobody is ever removed here, for an action may be waiting on them."""

from rules.core import ask
from rules.core.earnings import newly_earned
from rules.core.names import distinct
from rules.core.prompts import Flow, Option
from rules.lads import children, making, village
from rules.lads.state import MOST_LADS, Character, Lad, LadsNight, named
from rules.lads.tasks import HIGHEST_TARGET
from rules.lads.village import MOST_HP, set_number

MOST_POINTS = 999
IRE, TARGET = Option("ire", "Gryla's Ire"), Option("target", "Target number")
CHILDREN, LATECOMER = Option("children", "Children"), Option("latecomer", "Add a Lad")


def adjust(night: LadsNight) -> Flow[None]:
    options = list(map(named, night.characters))
    if night.begun and len(night.lads) < MOST_LADS:
        options.append(LATECOMER)
    match (yield from ask.choose("adjust", "Adjust what?", [*options, CHILDREN, TARGET, IRE])):
        case IRE.id:
            night.ire = yield from set_number("ire", "Ire", "Gryla", night.ire, 0, MOST_POINTS)
        case TARGET.id:
            night.target = yield from set_number("target", "Target", "tasks", night.target, 0, HIGHEST_TARGET)
        case CHILDREN.id:
            yield from _child(night)
        case LATECOMER.id:
            yield from making.add_lad(night)
        case chosen:
            yield from _character(night, next(who for who in night.characters if str(who.id) == chosen))


def _character(night: LadsNight, who: Character) -> Flow[None]:
    fighter = night.fighter(who)
    topics = [Option("hp", f"Hit points {who.hp}")]
    if isinstance(who, Lad):
        topics = [Option("delight", f"Delight {who.delight}"), *topics, Option("edit", "Edit the Lad")]
    if fighter and fighter.order:
        topics.append(Option("order", f"Speed {fighter.order[0]}"))
    if fighter and fighter.evasion is not None:
        topics.append(Option("evasion", f"Evasion {fighter.evasion}"))
    match (yield from village.choose_topic(who, *topics)):
        case "hp":  # only a brawl has an end at which to wake
            who.hp = yield from set_number("hp", "HP", who.name, who.hp, 0 if fighter else 1, MOST_HP)
        case "delight" if isinstance(who, Lad):
            yield from _delight(who)
        case "edit" if isinstance(who, Lad):
            yield from making.edit_lad(night, who)
        case "order" if fighter:
            fighter.order = [
                (yield from set_number("speed", "Speed", who.name, fighter.order[0], 0, HIGHEST_TARGET))
            ]
        case "evasion" if fighter:
            fighter.evasion = yield from set_number(
                "evasion", "Evasion", who.name, fighter.evasion or 0, 0, HIGHEST_TARGET
            )
        case topic:
            yield from village.change(night, who, topic)


def _delight(lad: Lad) -> Flow[None]:
    """Set a Lad's Delight. An award counts as earned, and a spent point that is handed back does not."""
    delight = yield from set_number("delight", "Delight", lad.name, lad.delight, 0, MOST_POINTS)
    more = yield from newly_earned(delight - lad.delight, spent=lad.earned - lad.delight)
    lad.delight, lad.given = delight, max(0, lad.given + more)


def _child(night: LadsNight) -> Flow[None]:
    if not (child := (yield from children.pick_child(night, night.children, "Which child?"))):
        return
    topics = [Option("deceive", "Deceive"), Option("name", "Name"), Option("good", "Good or naughty")]
    if child.got:
        topics.append(Option("visit-again", "Visit again"))
    match (yield from ask.choose("adjust-child", child.name, topics)):
        case "deceive":
            yield from children.ask_deceive(child)
        case "good":
            yield from children.ask_behaviour(child)
        case "name":
            name = yield from ask.name("child-name", "Name", [child.name, *children.NAMES])
            child.name = distinct(name, (each.name for each in night.children if each is not child))
        case "visit-again":
            child.known = True
            child.got, child.paid = "", child.paid or child.got == child.deserves
