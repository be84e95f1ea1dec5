from itertools import product

import pytest

BOOK = {
    "class": """
        11-13 an arcane scrivener, 14-16 a divine soldier, 21-23 a warrior poet,
        24-26 a martial champion, 31-33 a hand-to-hand spiritualist, 34-36 a natural mystic,
        41-43 a hardboiled sharpshooter, 44-46 a longknived vagabond, 51-53 a vulgar juggernaut,
        54-56 a tinkering thaumaturge, 61-63 a bonded occultist, 64-66 an enigmatic hinterlander""",
    "looks": """
        11-12 beautiful, 13-14 chiselled, 15-16 handsome, 21-22 gorgeous, 23-24 fetching,
        25-26 striking, 31-32 craggy, 33-34 rugged, 35-36 grizzled, 41-42 haggard, 43-44 gaunt,
        45-46 gnarled, 51-52 grotesque, 53-54 demonic, 55-56 angelic, 61-62 fey, 63-64 bestial,
        65-66 monstrous""",
    "build": """
        11-12 skinny, 13-14 lithe, 15-16 wiry, 21-22 svelte, 23-24 scrawny, 25-26 cut,
        31-32 muscle-bound, 33-34 beefy, 35-36 thick, 41-42 hefty, 43-44 rotund, 45-46 giant,
        51-52 gargantuan, 53-54 pockmarked, 55-56 woaded, 61-62 tattooed, 63-64 scarred, 65-66 branded""",
    "manner": """
        11-12 beguiling, 13-14 ebullient, 15-16 effervescent, 21-22 enchanting, 23-24 elegant,
        25-26 graceful, 31-32 composed, 33-34 gentle, 35-36 jolly, 41-42 impish, 43-44 roguish,
        45-46 troublesome, 51-52 disagreeable, 53-54 brooding, 55-56 menacing, 61-62 wicked,
        63-64 fiendish, 65-66 terrifying""",
    "adjective": """
        11-13 lost, 14-16 broken, 21-23 fallen, 24-26 drowned, 31-33 abandoned, 34-36 ruined,
        41 whispering, 42 miserable, 43 vengeful, 44 hunted, 45 sorrowful, 46 unforgiving, 51 profane,
        52 savage, 53 twisted, 54 dying, 55 foul, 56 doomed, 61 rotten, 62 corrupted, 63 tainted,
        64 polluted, 65 blighted, 66 cursed""",
    "noun": """
        11-13 forest, 14-16 mountain, 21-23 cavern, 24-26 castle, 31-33 city, 34-36 temple,
        41 necromancer, 42 hag, 43 paladin, 44 priest, 45 sorcerer, 46 mage, 51 fey, 52 fiend, 53 angel,
        54 daemon, 55 dragon, 56 god, 61 abyss, 62 sun, 63 moon, 64 planet, 65 star, 66 nebula""",
    "challenge": """
        11-16 fighting, 21-26 journeying, 31-36 delving, 41-43 bargaining, 44-46 swindling,
        51-53 creating, 54-56 learning, 61 puzzling, 62 politicking, 63 cursing, 64 rebelling,
        65 enchanting, 66 summoning""",
}


@pytest.mark.parametrize("name", BOOK)
def test_every_throw_on_every_table(judge, name):
    rows = [row.strip().split(" ", 1) for row in BOOK[name].split(",")]
    for tens, units in product(range(1, 7), repeat=2):
        roll = f"{tens}{units}"
        (entry,) = [entry for span, entry in rows if span[:2] <= roll <= span[-2:]]
        facts = judge("questmas", "table", (tens, units), name=name)
        assert (facts["roll"], facts["entry"].lower()) == (int(roll), entry)


@pytest.mark.parametrize(
    ("totals", "result", "fallout"),
    [
        ((10, 11), "perfectly", -1),
        ((12, 20), "expertly", 0),
        ((21, 30), "adequately", 1),
        ((31, 39), "poorly", 2),
        ((40, 50), "really quite badly", 3),
        ((51, 60), "extremely badly", 4),
    ],
)
def test_both_ends_of_every_tier(judge, totals, result, fallout):
    for total in totals:
        dice = [total // 10 + (place < total % 10) for place in range(10)]
        assert judge("questmas", "challenge", dice) == {"total": total, "result": result, "fallout": fallout}


def test_the_lowest_throw(judge):
    assert judge("questmas", "challenge", (1, 1, 1)) == {"total": 3, "result": "perfectly", "fallout": -1}
