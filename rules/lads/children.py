"""The Lads' real job: a gift or a rotten potato for each child."""

from rules.core import ask
from rules.core.names import distinct
from rules.core.prompts import Flow, Option
from rules.lads.attempts import Attempt, Ending
from rules.lads.rolls import rewarding
from rules.lads.state import GIFT, MOST_CHILDREN, POTATO, REWARD_NAMES, Child, Lad, LadsNight
from rules.lads.village import HIGHEST_SCORE, set_number

NAMES = (
    "Anna", "Jón", "Sigga", "Óli", "Helga", "Þór", "Katla", "Gunnar", "Freyja", "Ari", "Dísa", "Björn",
    "Embla", "Einar", "Hekla", "Kári", "Lilja", "Máni", "Saga", "Úlfur",
)  # fmt: skip
ANOTHER = Option("another", "Another child")


def can_visit(night: LadsNight) -> bool:
    return bool(night.unvisited) or len(night.children) < MOST_CHILDREN


def visit(night: LadsNight, lad: Lad) -> Flow[None]:
    if not night.children:
        count = yield from ask.number(
            "children", "How many children?", 1, MOST_CHILDREN, 4, note=["In the village"]
        )
        night.children = night.children or [Child(name) for name in NAMES[:count]]
    if child := (yield from pick_child(night, night.unvisited, f"{len(night.unvisited)} still to visit")):
        yield from _ask_behaviour(child)
        yield from ask_deceive(child)
        yield from _reward(night, lad, child)


def pick_child(night: LadsNight, children: list[Child], title: str) -> Flow[Child | None]:
    """Ask for one of these children, or for a new one while there is room."""
    options = [Option(str(night.children.index(child)), child.name) for child in children]
    if len(night.children) < MOST_CHILDREN:
        options.append(ANOTHER)
    if not options:
        return None
    if (answer := (yield from ask.choose("child", title, options))) != ANOTHER.id:
        return night.children[int(answer)]
    taken = [child.name for child in night.children]
    name = yield from ask.name("child-name", "Another child", sorted(NAMES, key=lambda name: name in taken))
    if len(night.children) >= MOST_CHILDREN:  # the GM filled the last place meanwhile
        return None
    night.children.append(Child(distinct(name, taken)))
    return night.children[-1]


def _ask_behaviour(child: Child) -> Flow[None]:
    options = [Option("good", "Good"), Option("naughty", "Naughty")]
    answer = yield from ask.choose("good", f"GM: {child.name} was", options)
    child.good = answer == "good"


def ask_deceive(child: Child) -> Flow[None]:
    child.deceive = yield from set_number("deceive", "Deceive", child.name, child.deceive, 0, HIGHEST_SCORE)


def _reward(night: LadsNight, lad: Lad, child: Child) -> Flow[None]:
    right, wrong = child.deserves, POTATO if child.good else GIFT
    left = f"{lad.name} left {'good' if child.good else 'naughty'} {child.name} a"
    prize = "No more Delight" if child.paid else "+1 Delight"
    attempt = Attempt(
        "telling",
        lad,
        f"{child.name}'s shoe",
        lambda: rewarding(lad.scores["skill"], lad.scores["telling"], child.deceive),
        Ending(REWARD_NAMES[right].upper(), f"Right! {prize}", f"{left} {REWARD_NAMES[right]}."),
        Ending(
            REWARD_NAMES[wrong].upper(), "Wrong! +1 Ire", f"{left} {REWARD_NAMES[wrong]}, to Gryla's ire."
        ),
    )
    if (yield from attempt.roll(night)):
        child.got = right
        if not child.paid:
            lad.delight += 1
            lad.rewarded += 1
    else:
        child.got = wrong
        night.ire += 1
