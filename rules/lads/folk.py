"""Ready-made characters. The book gives them no numbers, so these are the tray's own."""

from rules.lads.state import Lad, Villager
from rules.lads.traits import ABILITIES, KENS

# In the order in which they come to town. The digits are Scare, Scrabble, Skulk and Skill; then Catch,
# Cobble, Deceive, Dwell, Herd, Hide, Hurl, Prank, Telling and Wallop.
_LADS = (
    ("Sheep-Cote Clod", "Stekkjastaur", "4433 1101420322", "Long Fingers, Peglegs", "Cudgel",
     "Pestering sheep"),
    ("Gully Gawk", "Giljagaur", "2453 2011341220", "Rail Thin, Bushy Eyebrows", "Spyglass",
     "Stealing milk"),
    ("Stubby", "Stúfur", "2354 1212031321", "Claws, Dwarfen", "Knife",
     "Stealing pans"),
    ("Spoon-Licker", "Þvörusleikir", "4244 2123030320", "Rail Thin, Too Much Tongue, Flat Footed, Hairy Ears",
     "Knife", "Licking spoons"),
    ("Pot-Scraper", "Pottaskefill", "3434 1242010321", "Claws, Rotund", "Hammer",
     "Scraping pots"),
    ("Bowl-Licker", "Askasleikir", "2354 3013040320", "Large Ears, Floor-length Beard", "Meat Hook",
     "Licking bowls"),
    ("Door-Slammer", "Hurðaskellir", "5432 1111022413", "Hoof-Footed, Hairy Ears", "Hammer",
     "Slamming doors"),
    ("Skyr-Gobbler", "Skyrgámur", "4523 1102121323", "Horny, Rotund", "Prybar",
     "Gobbling skyr"),
    ("Sausage-Swiper", "Bjúgnakrækir", "1544 2311031320", "Long Fingers, Wilting Breathed", "Knife",
     "Swiping sausages"),
    ("Window-Peeper", "Gluggagægir", "3245 4012030240", "Beady Eyes, Flat Footed", "Spyglass",
     "Peeping in windows"),
    ("Doorway-Sniffer", "Gáttaþefur", "3335 4113020230", "Long Nose, Bushy Eyebrows", "Prybar",
     "Sniffing out bread"),
    ("Meat-Hook", "Ketkrókur", "3533 2101122313", "Bandy Legs, Stubby-fingered", "Meat Hook",
     "Hooking meat"),
    ("Candle-Stealer", "Kertasníkir", "3344 2121031240", "Beady Eyes, Floor-length Beard", "Cudgel",
     "Stealing candles"),
)  # fmt: skip

_VILLAGERS = (
    ("Villager", "2222 1111111111", 6, "", ""),
    ("Farmer", "2322 1212311112", 7, "", "Cudgel"),
    ("Smith", "3412 1412011113", 8, "", "Hammer"),
    ("Cook", "3223 2113012121", 6, "", "Knife"),
    ("Dog", "3332 3000210002", 3, "Claws, Long Nose", ""),
    ("Cat", "2152 3000040002", 2, "Claws, Beady Eyes", ""),
    ("Ram", "2321 1000000002", 4, "Horny", ""),
    ("Cow", "1411 0000000001", 8, "Horny", ""),
    ("Horse", "2522 1000000002", 8, "Hoof-Footed", ""),
)


def folklore_lads() -> list[Lad]:
    return [
        Lad(
            name=name,
            icelandic=icelandic,
            scores=_scores(digits),
            hp=_scores(digits)["Scrabble"],
            quirks=_names(quirks),
            item=item,
            prank=prank,
        )
        for name, icelandic, digits, quirks, item, prank in _LADS
    ]


def village_folk() -> list[Villager]:
    """The plain villager comes first."""
    return [
        Villager(name=name, scores=_scores(digits), hp=hp, toughness=hp, quirks=_names(quirks), item=item)
        for name, digits, hp, quirks, item in _VILLAGERS
    ]


def _scores(digits: str) -> dict[str, int]:
    return dict(zip(ABILITIES | KENS, map(int, digits.replace(" ", "")), strict=True))


def _names(listed: str) -> list[str]:
    return listed.split(", ") if listed else []
