"""Redraws the screens' reference pictures and the manual's: `make pictures`.

Each script in examples/ gives docs/pictures/NAME.png: the screens at its "# picture" lines.
"""

from pathlib import Path

import cv2
from PIL import Image, ImageOps

from display.render import render
from display.screen import Screen
from firmware.media.pictures import load_picture
from tests.display import gallery
from tests.harness import EXAMPLES, Rig
from tools.gallery import DETOURS, every_kind_of_screen
from vision.annotate import annotate
from vision.reader import Reader

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"
THROW = ROOT / "tests" / "recordings" / "o1" / "001.jpg"
SCALE, GAP, GROUND = 2, 8, "#2b3035"


def lit(rig: Rig) -> Image.Image:
    return lit_screen(rig.screen)


def lit_screen(shown: Screen) -> Image.Image:
    screen = render(shown).convert("L")
    screen = screen.resize((screen.width * SCALE, screen.height * SCALE), Image.Resampling.NEAREST)
    return ImageOps.expand(ImageOps.colorize(screen, "black", "#dff4ff"), 4, "black")


def grid(tiles: list[Image.Image], columns: int) -> Image.Image:
    width, height = tiles[0].width + GAP, tiles[0].height + GAP
    sheet = Image.new("RGB", (columns * width + GAP, -(-len(tiles) // columns) * height + GAP), GROUND)
    for place, tile in enumerate(tiles):
        sheet.paste(tile, (GAP + place % columns * width, GAP + place // columns * height))
    return sheet


def screens_of(script: Path) -> list[Image.Image]:
    rig = Rig()
    *parts, _ = script.read_text(encoding="utf-8").split("# picture\n")
    return [lit(rig.play(part)) for part in parts]


def overview() -> Image.Image:
    """A rendered throw as it is read, beside the screens that lead to its verdict."""
    throw, rig = load_picture(THROW), Rig()
    reading = Reader().read(throw)
    screens = [lit(rig), lit(rig.play("choose Questmas; choose Challenge")), lit(rig.land(reading))]
    screens = grid([*screens, lit(rig.play("choose Correct"))], 2)
    seen = Image.fromarray(cv2.cvtColor(annotate(throw, reading), cv2.COLOR_BGR2RGB))
    seen = ImageOps.contain(seen, (seen.width, screens.height - 2 * GAP))
    sheet = Image.new("RGB", (GAP + seen.width + screens.width, screens.height), GROUND)
    sheet.paste(seen, (GAP, GAP))
    sheet.paste(screens, (GAP + seen.width, 0))
    return sheet


if __name__ == "__main__":
    gallery.redraw()
    PICTURES.mkdir(exist_ok=True)
    overview().save(PICTURES / "overview.png", optimize=True)
    for game in DETOURS:
        grid([*map(lit_screen, every_kind_of_screen(game))], 4).save(
            PICTURES / f"gallery-{game}.png", optimize=True
        )
    for example in EXAMPLES.glob("*.play"):
        if tiles := screens_of(example):
            grid(tiles, 3).save(PICTURES / f"{example.stem}.png", optimize=True)
