"""Redraws the screens' reference pictures and the manual's: `make pictures`.

Each script in examples/ gives docs/pictures/NAME.png: the screens at its "# picture" lines.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
from PIL import Image, ImageDraw, ImageOps

from display.render import render
from display.screen import Screen
from firmware.media.clips import frames
from tests.display import gallery
from tests.harness import EXAMPLES, Rig
from tools.gallery import DETOURS, every_kind_of_screen
from vision.annotate import annotate
from vision.arrays import Picture
from vision.reader import Reader
from vision.reading import Roll
from vision.watcher import Watcher

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"
CLIP = ROOT / "tests" / "recordings" / "o1" / "clip-1.mp4"
FRAMES_A_STEP, STEP_MS, VERDICT_MS = 2, 70, 3500
GAP, CAPTION, GROUND = 8, 32, "#2b3035"


def lit(rig: Rig) -> Image.Image:
    return lit_screen(rig.screen)


def lit_screen(shown: Screen, scale: int = 2) -> Image.Image:
    screen = render(shown).convert("L")
    screen = screen.resize((screen.width * scale, screen.height * scale), Image.Resampling.NEAREST)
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


def throw_to_verdict() -> Iterator[Image.Image]:
    """A rendered clip goes through the real watcher, beside the tray's screen. It ends with the verdict."""
    rig, watcher = Rig().play("choose Questmas; choose Challenge"), Watcher(Reader())
    for index, (frame, seconds) in enumerate(frames(CLIP)):
        event = watcher.see(frame, seconds)
        if isinstance(event, Roll):
            yield side_by_side(annotate(frame, event.reading), rig.land(event.reading).screen)
            return
        if index % FRAMES_A_STEP == 0:
            yield side_by_side(frame, rig.screen)
    raise SystemExit(f"no roll was read in {CLIP}")


def side_by_side(frame: Picture, shown: Screen) -> Image.Image:
    seen = Image.fromarray(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)).resize((400, 300))
    screen = lit_screen(shown, scale=3)
    sheet = Image.new("RGB", (seen.width + screen.width + 3 * GAP, seen.height + CAPTION + GAP), GROUND)
    sheet.paste(seen, (GAP, GAP))
    sheet.paste(screen, (seen.width + 2 * GAP, GAP + (seen.height - screen.height) // 2))
    write = partial(ImageDraw.Draw(sheet).text, fill="white", font_size=16, anchor="mm")
    write((GAP + seen.width // 2, sheet.height - CAPTION // 2), "A rendered throw, seen from below")
    write((sheet.width - GAP - screen.width // 2, sheet.height - CAPTION // 2), "The tray's screen")
    return sheet


def save_animation(pictures: list[Image.Image], path: Path) -> None:
    palette = pictures[-1].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    durations = [STEP_MS] * len(rest) + [VERDICT_MS]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    gallery.redraw()
    PICTURES.mkdir(exist_ok=True)
    save_animation(list(throw_to_verdict()), PICTURES / "throw.gif")
    for game in DETOURS:
        grid([*map(lit_screen, every_kind_of_screen(game))], 4).save(
            PICTURES / f"gallery-{game}.png", optimize=True
        )
    for example in EXAMPLES.glob("*.play"):
        if tiles := screens_of(example):
            grid(tiles, 3).save(PICTURES / f"{example.stem}.png", optimize=True)
