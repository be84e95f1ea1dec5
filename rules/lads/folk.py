"""Ready-made characters. The book gives them no numbers, so these are the tray's own."""

from rules.lads.state import Lad, Villager
from rules.lads.traits import ABILITIES, KENS

# In the order in which they come to town. The digits are Scare, Scrabble, Skulk and Skill; then Catch,
# Cobble, Deceive, Dwell, Herd, Hide, Hurl, Prank, Telling and Wallop.
_LADS = """
Sheep-Cote Clod| Stekkjastaur| 4433 1101420322| Cudgel   | Pestering sheep   | Long Fingers, Peglegs
Gully Gawk     | Giljagaur   | 2453 2011341220| Spyglass | Stealing milk     | Rail Thin, Bushy Eyebrows
Stubby         | Stúfur      | 2354 1212031321| Knife    | Stealing pans     | Claws, Dwarfen
Spoon-Licker   | Þvörusleikir| 4244 2123030320| Knife    | Licking spoons    | Rail Thin, Flat Footed
Pot-Scraper    | Pottaskefill| 3434 1242010321| Hammer   | Scraping pots     | Too Much Tongue, Rotund
Bowl-Licker    | Askasleikir | 2354 3013040320| Meat Hook| Licking bowls     | Large Ears, Floor-length Beard
Door-Slammer   | Hurðaskellir| 5432 1111022413| Hammer   | Slamming doors    | Hoof-Footed, Hairy Ears
Skyr-Gobbler   | Skyrgámur   | 4523 1102121323| Prybar   | Gobbling skyr     | Horny, Rotund
Sausage-Swiper | Bjúgnakrækir| 1544 2311031320| Knife    | Swiping sausages  | Long Fingers, Wilting Breathed
Window-Peeper  | Gluggagægir | 3245 4012030240| Spyglass | Peeping in windows| Beady Eyes, Flat Footed
Doorway-Sniffer| Gáttaþefur  | 3335 4113020230| Prybar   | Sniffing out bread| Long Nose, Bushy Eyebrows
Meat-Hook      | Ketkrókur   | 3533 2101122313| Meat Hook| Hooking meat      | Bandy Legs, Stubby-fingered
Candle-Stealer | Kertasníkir | 3344 2121031240| Cudgel   | Stealing candles  | Beady Eyes, Floor-length Beard
"""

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
    rows = (map(str.strip, row.split("|")) for row in _LADS.strip().splitlines())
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
        for name, icelandic, digits, item, prank, quirks in rows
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
