"""The book's lists: scores, quirks, items and weapons. Saved games refer to them by name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

ABILITIES = {
    "Scare": "Frighten and shock",
    "Scrabble": "Speed, force, hit points",
    "Skulk": "Go unnoticed, dodge",
    "Skill": "Notice and understand",
}
KENS = {
    "Catch": "Spot or catch things",
    "Cobble": "Make things",
    "Deceive": "Lie and bluff",
    "Dwell": "Know human ways",
    "Herd": "Handle animals",
    "Hide": "Stay unnoticed",
    "Hurl": "Throw things",
    "Prank": "Play tricks",
    "Telling": "Recall who was good",
    "Wallop": "Hit things",
}


class Kind(StrEnum):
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


@dataclass(frozen=True)
class Weapon:
    name: str
    rating: int
    thrown: bool = False
    stuns: bool = False


@dataclass(frozen=True)
class Trait:
    """A quirk or an item."""

    name: str
    bonus: int = 0
    kinds: Sequence[Kind] = ()
    weapon: Weapon | None = None
    power: str = ""  # what else it does

    @property
    def effect(self) -> str:
        parts = [f"{self.bonus:+d} {kind}" for kind in self.kinds]
        return ", ".join([*parts, *["weapon"] * bool(self.weapon), *[self.power] * bool(self.power)])


def _by_name(*traits: Trait) -> dict[str, Trait]:
    return {trait.name: trait for trait in traits}


FIST = Weapon("Fist or foot", -3)
MISSILES = (
    Weapon("Small stone", -3, thrown=True),
    Weapon("Fist-sized rock", -2, thrown=True),
    Weapon("Brick", -1, thrown=True),
)

CLAWS = Trait("Claws", weapon=Weapon("Claws", -2), power="climbs wood")
HOOVES = Trait("Hoof-Footed", 2, [Kind.SNEAKING], Weapon("Hooves", -2))
BREATH = Trait("Wilting Breathed", -2, [Kind.HIDING, Kind.SNEAKING], power="knocks out")
MEAT_HOOK = Trait("Meat Hook", weapon=Weapon("Meat Hook", -2))

POSITIVE = _by_name(
    Trait("Bandy Legs", 2, [Kind.JUMPING]),
    Trait("Beady Eyes", 2, [Kind.SEEING]),
    CLAWS,
    HOOVES,
    Trait("Horny", 1, [Kind.FRIGHTENING], Weapon("Horns", -2)),
    Trait("Large Ears", 2, [Kind.HEARING]),
    Trait("Long Fingers", 2, [Kind.DEXTERITY]),
    Trait("Long Nose", 2, [Kind.SMELLING]),
    Trait("Rail Thin", 2, [Kind.HIDING]),
    Trait("Too Much Tongue", 2, [Kind.FRIGHTENING]),
)
NEGATIVE = _by_name(
    Trait("Bushy Eyebrows", -2, [Kind.SEEING]),
    Trait("Dwarfen", -2, [Kind.CLIMBING]),
    Trait("Flat Footed", -1, [Kind.SNEAKING, Kind.RUNNING]),
    Trait("Floor-length Beard", -2, [Kind.RUNNING]),
    Trait("Hairy Ears", -2, [Kind.HEARING]),
    Trait("Peglegs", -2, [Kind.SNEAKING]),
    Trait("Rotund", -2, [Kind.HIDING]),
    Trait("Stubby-fingered", -2, [Kind.DEXTERITY]),
    BREATH,
)
ITEMS = _by_name(
    Trait("Cudgel", weapon=Weapon("Cudgel", -2, stuns=True), power="knocks out"),
    Trait("Hammer", weapon=Weapon("Hammer", -1)),
    Trait("Knife", weapon=Weapon("Knife", -2)),
    MEAT_HOOK,
    Trait("Prybar", 2, [Kind.OPENING]),
    Trait("Spyglass", 2, [Kind.SEEING_FAR]),
)
TRAITS = POSITIVE | NEGATIVE | ITEMS


def compatible(quirks: Iterable[Trait], taken: Sequence[str]) -> list[Trait]:
    """Those that can join the quirks already taken: no two may change the same kind of roll."""
    changed = {kind for name in taken for kind in TRAITS[name].kinds}
    return [quirk for quirk in quirks if quirk.name not in taken and changed.isdisjoint(quirk.kinds)]
