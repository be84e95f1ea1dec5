from itertools import product

import pytest

D6 = {
    "trait": "Tinsel Tripper, Exploding Bauble, Cursed Candy Cane, Pinecone Artillery, Festive Howl, "
    "Mega-Fluffy",
    "ai": "Shamble Toward Nearest Hero, Shamble Toward Nearest Hero, Throw Pinecone, Guard Present, "
    "Festive Charge, Unhinged Caroling",
    "present": "Box of Regifted Socks, Pocket Santa, Expired Candy Cane Rations, Snowglobe of Dubious Omens, "
    "Reindeer Pebble Launcher, Gift of the Ancients",
    "tree-loot": "Sap-Soaked Ornament, Garland Guts, Bauble Bomb, Jingle Spike, Cursed Tree Star, "
    "Evergreen Heartwood",
    "hero-loot": "Half-Eaten Rations, That One Emotional Support Trinket, Weapon of Mild Significance, "
    "Bag of Unfinished Toy Prototypes, Hero's Last Gift, The Spirit Rises",
    "wave": "Snowblind Storm, Feral Tinsel, Ice Mites, New Tree Groves, Lost Gift Drop, Mini-Boss",
    "miracle": "Blizzard, Elven Artillery Misfire, Miracle Cheer, Angry Carolers, Frostquake, Santa Signal",
}
D8 = {
    "boss-loot": "The Lumber Crown, Bauble Lich's Phylactery, The Timber King's Axe, Sapheart Engine, "
    "The Star of Supremacy, Garland of Domination, The Bauble Furnace, Ancient Rootmail",
    "condition": "Frostbitten, Panicked, Jollied, Tangled, Sticky, Burning, Emboldened, Grief-Stricken",
}
RARE = (
    "The Fireplace Blade, Eggnog of Vigor, The Naughty List, Glitter Grenade, "
    "Boots of Upsetting Jingle Volume, Starfall Wand, Wreath Shield, Festivus Polearm, Reindeer Cloak, "
    "Mistletoe Charm, The Great Tree's Eye, Santa's IOU"
)
PAIRS = list(product(range(1, 7), repeat=2))


def rows(names):
    return [{"roll": roll, "entry": entry} for roll, entry in enumerate(names.split(", "), 1)]


@pytest.mark.parametrize("name", D6)
def test_every_row_of_the_d6_tables(judge, name):
    assert [judge("fight", "table", [die], name=name) for die in range(1, 7)] == rows(D6[name])


@pytest.mark.parametrize("name", D8)
def test_every_throw_on_the_d8_tables(judge, name):
    expected = [row for row in rows(D8[name]) for _ in range(4)] + [{"rethrow": True}] * 4
    assert [judge("fight", "table", dice, name=name) for dice in PAIRS] == expected


def test_every_throw_on_the_rare_table(judge):
    expected = rows(RARE)[:6] * 3 + rows(RARE)[6:] * 3
    assert [judge("fight", "table", dice, name="rare") for dice in PAIRS] == expected


@pytest.mark.parametrize(
    ("die", "atk", "defence", "hit"), [(1, 3, 4, True), (2, 2, 5, False), (3, 2, 5, True)]
)
def test_an_attack_hits_when_it_meets_the_defence(judge, die, atk, defence, hit):
    facts = judge("fight", "attack", [die], atk=atk, **{"def": defence})
    assert (facts["total"], facts["success"]) == (die + atk, hit)
