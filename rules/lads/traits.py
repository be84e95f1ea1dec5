"""The book's lists: scores, quirks, items and weapons. Saved games refer to them by id."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Score:
    """An ability or a ken."""

    name: str
    meaning: str


ABILITIES = {
    "scare": Score("Scare", "Frighten and shock"),
    "scrabble": Score("Scrabble", "Speed, force, hit points"),
    "skulk": Score("Skulk", "Go unnoticed, dodge"),
    "skill": Score("Skill", "Notice and understand"),
}
KENS = {
    "catch": Score("Catch", "Spot or catch things"),
    "cobble": Score("Cobble", "Make things"),
    "deceive": Score("Deceive", "Lie and bluff"),
    "dwell": Score("Dwell", "Know human ways"),
    "herd": Score("Herd", "Handle animals"),
    "hide": Score("Hide", "Stay unnoticed"),
    "hurl": Score("Hurl", "Throw things"),
    "prank": Score("Prank", "Play tricks"),
    "telling": Score("Telling", "Recall who was good"),
    "wallop": Score("Wallop", "Hit things"),
}
SCORES = ABILITIES | KENS


class RollKind(StrEnum):
    """A kind of roll that a quirk or an item can change."""

    SEEING = "seeing"
    SEEING_FAR = "seeing far"
    HEARING = "hearing"
    SMELLING = "smelling"
    JUMPING = "jumping"
    CLIMBING = "climbing"
    RUNNING = "running"
    DEXTERITY = "dexterity"
    HIDING = "hiding"
    SNEAKING = "sneaking"  # moving unheard
    FRIGHTENING = "frightening"  # someone who can see him
    OPENING = "opening"


KIND_NAMES = {
    RollKind.SEEING: "seeing",
    RollKind.SEEING_FAR: "seeing far",
    RollKind.HEARING: "hearing",
    RollKind.SMELLING: "smelling",
    RollKind.JUMPING: "jumping",
    RollKind.CLIMBING: "climbing",
    RollKind.RUNNING: "running",
    RollKind.DEXTERITY: "dexterity",
    RollKind.HIDING: "hiding",
    RollKind.SNEAKING: "sneaking",
    RollKind.FRIGHTENING: "frightening",
    RollKind.OPENING: "opening",
}


@dataclass(frozen=True)
class Weapon:
    id: str
    name: str
    rating: int
    thrown: bool = False
    stuns: bool = False


@dataclass(frozen=True)
class Trait:
    """A quirk or an item."""

    id: str
    name: str
    bonus: int = 0
    kinds: Sequence[RollKind] = ()
    weapon: Weapon | None = None
    power: str = ""  # what else it does

    @property
    def effect(self) -> str:
        parts = [f"{self.bonus:+d} {KIND_NAMES[kind]}" for kind in self.kinds]
        if self.weapon:
            parts.append("weapon")
        if self.power:
            parts.append(self.power)
        return ", ".join(parts)


def _by_id(*traits: Trait) -> dict[str, Trait]:
    return {trait.id: trait for trait in traits}


FIST = Weapon("fist-or-foot", "Fist or foot", -3)
MISSILES = (
    Weapon("small-stone", "Small stone", -3, thrown=True),
    Weapon("fist-sized-rock", "Fist-sized rock", -2, thrown=True),
    Weapon("brick", "Brick", -1, thrown=True),
)

CLAWS = Trait("claws", "Claws", weapon=Weapon("claws", "Claws", -2), power="climbs wood")
HOOVES = Trait("hoof-footed", "Hoof-Footed", 2, [RollKind.SNEAKING], Weapon("hooves", "Hooves", -2))
BREATH = Trait(
    "wilting-breathed", "Wilting Breathed", -2, [RollKind.HIDING, RollKind.SNEAKING], power="knocks out"
)
MEAT_HOOK = Trait("meat-hook", "Meat Hook", weapon=Weapon("meat-hook", "Meat Hook", -2))

POSITIVE = _by_id(
    Trait("bandy-legs", "Bandy Legs", 2, [RollKind.JUMPING]),
    Trait("beady-eyes", "Beady Eyes", 2, [RollKind.SEEING]),
    CLAWS,
    HOOVES,
    Trait("horny", "Horny", 1, [RollKind.FRIGHTENING], Weapon("horns", "Horns", -2)),
    Trait("large-ears", "Large Ears", 2, [RollKind.HEARING]),
    Trait("long-fingers", "Long Fingers", 2, [RollKind.DEXTERITY]),
    Trait("long-nose", "Long Nose", 2, [RollKind.SMELLING]),
    Trait("rail-thin", "Rail Thin", 2, [RollKind.HIDING]),
    Trait("too-much-tongue", "Too Much Tongue", 2, [RollKind.FRIGHTENING]),
)
NEGATIVE = _by_id(
    Trait("bushy-eyebrows", "Bushy Eyebrows", -2, [RollKind.SEEING]),
    Trait("dwarfen", "Dwarfen", -2, [RollKind.CLIMBING]),
    Trait("flat-footed", "Flat Footed", -1, [RollKind.SNEAKING, RollKind.RUNNING]),
    Trait("floor-length-beard", "Floor-length Beard", -2, [RollKind.RUNNING]),
    Trait("hairy-ears", "Hairy Ears", -2, [RollKind.HEARING]),
    Trait("peglegs", "Peglegs", -2, [RollKind.SNEAKING]),
    Trait("rotund", "Rotund", -2, [RollKind.HIDING]),
    Trait("stubby-fingered", "Stubby-fingered", -2, [RollKind.DEXTERITY]),
    BREATH,
)
ITEMS = _by_id(
    Trait("cudgel", "Cudgel", weapon=Weapon("cudgel", "Cudgel", -2, stuns=True), power="knocks out"),
    Trait("hammer", "Hammer", weapon=Weapon("hammer", "Hammer", -1)),
    Trait("knife", "Knife", weapon=Weapon("knife", "Knife", -2)),
    MEAT_HOOK,
    Trait("prybar", "Prybar", 2, [RollKind.OPENING]),
    Trait("spyglass", "Spyglass", 2, [RollKind.SEEING_FAR]),
)
TRAITS = POSITIVE | NEGATIVE | ITEMS


def compatible(quirks: Iterable[Trait], taken: Sequence[str]) -> list[Trait]:
    """Return the quirks that can join those taken: no two may change the same kind of roll."""
    changed = {kind for id in taken for kind in TRAITS[id].kinds}
    return [quirk for quirk in quirks if quirk.id not in taken and changed.isdisjoint(quirk.kinds)]
