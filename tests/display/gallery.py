"""Sample screens of every kind, and their reference pictures."""

from dataclasses import replace
from pathlib import Path

from PIL import Image

from display.bitmap import HEIGHT, WIDTH
from display.layout import page_count
from display.render import render
from display.screen import DieFace, Entry, Screen

REFERENCES = Path(__file__).parent / "references"


def dice(values: str, marked: tuple[int, ...] = ()) -> tuple[DieFace, ...]:
    return tuple(DieFace(int(value), item in marked) for item, value in enumerate(values))


def listed(*texts: str) -> tuple[Entry, ...]:
    return tuple(map(Entry, texts))


def result(title: str, values: str, headline: str, *body: str) -> Screen:
    offers = listed("OK", "Correct a die")
    total = sum(map(int, values))
    return Screen(title, dice(values), total, headline, body=body, entries=offers, compact=True)


LADS = listed(
    *("Stekkjarstaur", "Giljagaur", "Stúfur", "Þvörusleikir", "Pottaskefill", "Askasleikir", "Hurðaskellir"),
    *("Skyrgámur", "Bjúgnakrækir", "Gluggagægir", "Gáttaþefur", "Ketkrókur", "Kertasníkir"),
)
THROW = Screen(
    "Challenge 2 of 5: Delving",
    headline="Throw 5 dice",
    body=("4 of 10, 13 so far", "58% to hit"),
    entries=listed("Type it in"),
    compact=True,
)
ASK = Screen("Not sure", dice("35162", (1,)), headline="Is this die a 5?", entries=listed("Yes", "No"))
SUM = "4 +3 ATK +1 Jingle Spike -1 Frostbitten = 7 vs DEF 4"
STORY = ("The Snow Golem takes 3 damage and has 5 left.", "It is Frostbitten until the end of the round.")

GALLERY = {
    "menu": Screen("yuletray", entries=listed("Questmas", "Yule Lads", "Fight", "Free roll", "Settings")),
    "menu-scrolled": Screen("Which Lad?", entries=LADS, cursor=8),
    "menu-long-entries": Screen(
        "Spend loot",
        entries=listed("Snowglobe of Dubious Omens: re-roll any two dice, once a day", "Keep it", "Ísleifur"),
    ),
    "menu-notice": Screen("Which Lad?", entries=LADS, cursor=1, notice="Undid: Giljagaur's prank"),
    "choice": Screen(
        "Prank", body=("Þvörusleikir licks the spoons. Who resists?",), entries=listed("Ása", "Örn", "Nobody")
    ),
    "choice-long-body": Screen("Round 3", body=STORY * 2, entries=listed("Attack", "Defend", "Flee")),
    "ticks": Screen(
        "What helps?",
        entries=(Entry("A good plan", True), Entry("The right tool", False), Entry("Done")),
        cursor=1,
        footer="OK ticks",
    ),
    "pick-dice": Screen(
        "Re-roll which?",
        dice("61425", (1, 3)),
        entries=(Entry("Die 1: 6", False), Entry("Die 2: 1", True), Entry("Die 3: 4", False)),
        cursor=1,
    ),
    "correct-one-of-ten": Screen("Correct a die", dice("6142535261", (6,)), entries=listed("5", "6", "1")),
    "number": Screen(
        "Difficulty", headline="9", adjustable=True, body=("From 3 to 18",), footer="OK to go on"
    ),
    "type-a-roll": Screen(
        "Type it in", dice("62400", (2,)), headline="4", adjustable=True, footer="Die 3 of 5"
    ),
    "name": Screen("Your name", headline="Þórunn Ýr_", adjustable=True, footer="Hold OK to finish"),
    "name-long": Screen(
        "Your name", headline="Aðalbjörg Sigurðardóttir", adjustable=True, footer="OK adds it"
    ),
    "throw": THROW,
    "throw-labelled": replace(THROW, faces=tuple(DieFace(0, label=f"T{n}") for n in range(1, 6))),
    "throw-footer": Screen(
        "Free roll", headline="Throw", entries=THROW.entries, compact=True, footer="Any dice"
    ),
    "result-hit": result("Attack", "4", "HIT", SUM, *STORY),
    "result-miss": result("Attack", "21", "MISS", "Needed 7"),
    "result-five": result("Challenge 2 of 5: Delving", "35162", "ADEQUATELY", "Suffer 3 fallout"),
    "result-three": result("Challenge", "121", "REALLY QUITE BADLY", "Suffer 5 fallout"),
    "result-ten": result("Challenge", "6142535261", "ADEQUATELY", "Suffer 3 fallout"),
    "result-crowded": result("Who is it?", "6142535261", "A HAND-TO-HAND SPIRITUALIST", "Gain 1 Delight"),
    "result-table": result("Loot", "46", "Snowglobe of Dubious Omens", "Shake it to see what may come."),
    "result-labelled": replace(
        result("Tasks", "536", "2 DONE", "Stúfur gets away"),
        faces=(DieFace(5, label="Ása"), DieFace(3, label="Örn"), DieFace(6, label="Jón")),
    ),
    "result-free": result("Free roll", "35", ""),
    "result-thirty": result("Free roll", "614253" * 5, ""),
    "ask": ASK,
    "ask-with-map": replace(ASK, spots=((0.7, 0.3),)),
    "trouble": Screen(
        headline="Cocked die", spots=((0.05, 0.8),), body=("Nudge it flat, or throw it again.",)
    ),
    "histogram": Screen(
        "Are the dice fair?",
        bars=tuple(zip("123456", (21, 17, 25, 0, 19, 31), strict=True)),
        body=("113 dice",),
    ),
    "sheet": Screen(
        "Grýla", body=("HP 12 of 20, ATK +3, DEF 4", *STORY, "Carries: a sack, 2½ candles…", SUM)
    ),
    "alphabet": Screen(
        body=(
            "ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz 0123456789",
            "ÁÐÉÍÓÚÝÞÆÖ áðéíóúýþæö àçñåüê ½\xd7°±←→↑↓… 🎲 !?#$%&@*()[]{}<>/",
        )
    ),
}


def every_page(screen: Screen) -> Image.Image:
    """The screen's pages, one under another."""
    sheet = Image.new("1", (WIDTH, HEIGHT * page_count(screen)))
    for page in range(page_count(screen)):
        sheet.paste(render(replace(screen, page=page)), (0, HEIGHT * page))
    return sheet


def redraw() -> None:
    """Rewrites the reference pictures. Look at them before committing them."""
    REFERENCES.mkdir(exist_ok=True)
    for stale in REFERENCES.glob("*.png"):
        stale.unlink()
    for name, screen in GALLERY.items():
        every_page(screen).save(REFERENCES / f"{name}.png", optimize=True)
