"""Characters and nights for the tests to start from."""

from rules.lads import GAME
from rules.lads.state import Brawl, Fighter, Lad, Night, Villager
from tests.harness import rig_at

ABILITIES = ["Scare", "Scrabble", "Skulk", "Skill"]
KENS = ["Catch", "Cobble", "Deceive", "Dwell", "Herd", "Hide", "Hurl", "Prank", "Telling", "Wallop"]


def lad(name="Ann", quirks=(), item="", delight=0, **scores):
    """Abilities 3 and kens 0, but for those given."""
    scores = dict.fromkeys(ABILITIES, 3) | dict.fromkeys(KENS, 0) | scores
    return Lad(
        name=name, scores=scores, hp=scores["Scrabble"], quirks=list(quirks), item=item, delight=delight
    )


def villager(name="Vik", hp=20, **scores):
    scores = dict.fromkeys(ABILITIES, 2) | dict.fromkeys(KENS, 1) | scores
    return Villager(name=name, scores=scores, hp=hp, toughness=hp)


def night(*characters, **more):
    state = Night(players=1, begun=True, **more)
    for each in characters:
        state.admit(each)
    return state


def playing(*characters, **more):
    return rig_at(GAME, night(*characters, **more))


def brawling(*characters, **more):
    """They take their turns in the order given."""
    state = night(*characters, **more)
    fighters = [Fighter(each.id, [20 - each.id]) for each in characters]
    state.brawl = Brawl(fighters, two_sided=bool(state.villagers), announced=True)
    return rig_at(GAME, state)
