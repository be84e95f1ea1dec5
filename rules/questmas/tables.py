"""The tables of The Night Before Questmas."""

from dataclasses import dataclass

from rules.core.tables import D66, Table

_PAIRS = [10 * tens + units for tens in range(1, 7) for units in (2, 4, 6)]
_HALVES = [10 * tens + units for tens in range(1, 7) for units in (3, 6)]
_TITLE_ROWS = _HALVES[:6] + [10 * tens + units for tens in range(4, 7) for units in range(1, 7)]


def _table(id: str, title: str, highest_rolls: list[int], entries: str) -> Table[str]:
    return Table(id, title, D66, dict(zip(highest_rolls, entries.split(", "), strict=True)))


CLASS = _table(
    "class",
    "Class",
    _HALVES,
    "An Arcane Scrivener, A Divine Soldier, A Warrior Poet, A Martial Champion, A Hand-to-Hand Spiritualist, "
    "A Natural Mystic, A Hardboiled Sharpshooter, A Longknived Vagabond, A Vulgar Juggernaut, "
    "A Tinkering Thaumaturge, A Bonded Occultist, An Enigmatic Hinterlander",
)
LOOKS = _table(
    "looks",
    "Looks",
    _PAIRS,
    "Beautiful, Chiselled, Handsome, Gorgeous, Fetching, Striking, Craggy, Rugged, Grizzled, "
    "Haggard, Gaunt, Gnarled, Grotesque, Demonic, Angelic, Fey, Bestial, Monstrous",
)
BUILD = _table(
    "build",
    "Build",
    _PAIRS,
    "Skinny, Lithe, Wiry, Svelte, Scrawny, Cut, Muscle-Bound, Beefy, Thick, "
    "Hefty, Rotund, Giant, Gargantuan, Pockmarked, Woaded, Tattooed, Scarred, Branded",
)
MANNER = _table(
    "manner",
    "Manner",
    _PAIRS,
    "Beguiling, Ebullient, Effervescent, Enchanting, Elegant, Graceful, Composed, Gentle, Jolly, "
    "Impish, Roguish, Troublesome, Disagreeable, Brooding, Menacing, Wicked, Fiendish, Terrifying",
)
ADJECTIVE = _table(
    "adjective",
    "Title adjective",
    _TITLE_ROWS,
    "Lost, Broken, Fallen, Drowned, Abandoned, Ruined, "
    "Whispering, Miserable, Vengeful, Hunted, Sorrowful, Unforgiving, "
    "Profane, Savage, Twisted, Dying, Foul, Doomed, "
    "Rotten, Corrupted, Tainted, Polluted, Blighted, Cursed",
)
NOUN = _table(
    "noun",
    "Title noun",
    _TITLE_ROWS,
    "Forest, Mountain, Cavern, Castle, City, Temple, "
    "Necromancer, Hag, Paladin, Priest, Sorcerer, Mage, "
    "Fey, Fiend, Angel, Daemon, Dragon, God, "
    "Abyss, Sun, Moon, Planet, Star, Nebula",
)
CHALLENGE = _table(
    "challenge",
    "Challenge",
    [16, 26, 36, 43, 46, 53, 56, 61, 62, 63, 64, 65, 66],
    "Fighting, Journeying, Delving, Bargaining, Swindling, Creating, Learning, "
    "Puzzling, Politicking, Cursing, Rebelling, Enchanting, Summoning",
)
TABLES = {table.id: table for table in (CLASS, LOOKS, BUILD, MANNER, ADJECTIVE, NOUN, CHALLENGE)}

BIDS = range(3, 11)


@dataclass(frozen=True)
class Tier:
    highest: int
    name: str
    fallout: int

    @property
    def cost(self) -> str:
        if self.fallout < 0:
            return f"Recover {-self.fallout} fallout"
        return f"Suffer {self.fallout} fallout" if self.fallout else "No fallout"


TIERS = (
    Tier(11, "perfectly", -1),
    Tier(20, "expertly", 0),
    Tier(30, "adequately", 1),
    Tier(39, "poorly", 2),
    Tier(50, "really quite badly", 3),
    Tier(60, "extremely badly", 4),
)


def tier_of(total: int) -> Tier:
    return next(tier for tier in TIERS if total <= tier.highest)
