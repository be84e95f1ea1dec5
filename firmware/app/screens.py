"""Makes a `Screen` of a page. Whatever is said about the four buttons, or fitted to the OLED, is here."""

from dataclasses import replace
from itertools import chain, repeat

from display.layout import fits_beside, page_count
from display.screen import Face, Screen
from firmware.app.dialogue import Page
from firmware.app.pages import Tip
from rules.core.prompts import End, Mend, Result, Throw

TIPS = {
    Tip.UNDO_GOES_FURTHER: "Hold Back: undo. Hold OK: menu",
    Tip.CALIBRATE_LATER: "Later: hold OK, Calibrate",
}


def plain_screen(page: Page) -> Screen:
    """What the page says, for any view."""
    prompt = page.prompt
    labels = chain(prompt.labels, repeat(""))
    return page.widget.draw_on(
        Screen(
            title=prompt.title,
            faces=tuple(Face(die, n in prompt.marked, next(labels)) for n, die in enumerate(prompt.dice)),
            total=prompt.total if isinstance(prompt, Result) else None,
            headline=prompt.headline,
            spots=page.spots,
            bars=tuple(prompt.bars),
            body=tuple(line for line in prompt.note if line),
            code=page.code,
        )
    )


def oled_screen(page: Page, show_odds: bool) -> Screen:
    """The page for the OLED, and for the terminal that stands in for it."""
    screen = plain_screen(page)
    screen = replace(screen, footer=screen.footer or _footer(page))
    if isinstance(page.prompt, Throw) and not page.catcher:
        screen = replace(screen, headline="OK, then throw")
    odds = page.prompt.odds or page.widget.odds
    return _with_odds(screen, odds) if show_odds and odds else screen


def _footer(page: Page) -> str:
    match page.prompt:
        case End():
            return "OK: leave the game"
        case Result(options=options):
            wanted = page.catcher.wanted if page.catcher else range(0)
            mends = [offer for offer in options if isinstance(offer, Mend)]
            helpful = [offer for offer in mends if offer.reroll or offer.helps]
            if helpful or (mends and not wanted):
                return f"↓ {(helpful or mends)[0].text}" + ("…" if len(mends) > 1 else "")
            if wanted:
                return _invitation(wanted, page.next_title)
    return page.hint


def _invitation(wanted: range, title: str) -> str:
    """Says whose throw comes next, where there is room beside OK."""
    count = wanted[0] if len(wanted) == 1 else "again"
    titled = [f"throw {count}: {title}", f"next: {title}"] if title else []
    return next((text for text in titled if fits_beside(text, "OK")), f"or throw {count}")


def _with_odds(screen: Screen, odds: str) -> Screen:
    """Puts the odds wherever they add no page, so that they never cost a press."""
    places = [
        replace(screen, body=(*screen.body, odds)),
        replace(screen, footer=screen.footer or odds),
        replace(screen, title=f"{screen.title} - {odds}"),
    ]
    return next(
        (place for place in places if place != screen and page_count(place) <= page_count(screen)), screen
    )
