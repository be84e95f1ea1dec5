"""A page is a prompt with what to do about its answer. Menus and questions stack on top of the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from typing import Any, Protocol, Unpack

from display.layout import page_count
from display.screen import Face, Screen
from firmware.app.widgets import Text, widget_for
from firmware.store.steps import Source
from rules.core.ask import Extras
from rules.core.prompts import Choose, Option, Prompt, Result
from vision.reading import Reading

Item = tuple[str, Callable[[], None]]


class Catcher(Protocol):
    """Takes the dice that land while its page is on top."""

    @property
    def wanted(self) -> range:
        """How many dice to throw now. Empty when a throw is only asked about."""

    def land(self, reading: Reading, source: Source) -> None: ...

    def type_in(self, first: int) -> None: ...


@dataclass
class Page:
    prompt: Prompt
    on_answer: Callable[[Any], None]
    catcher: Catcher | None = None
    on_back: Callable[[], None] | None = None  # by default, closes the page
    must_answer: bool = False  # neither Back nor a hold gets past it
    footer: str = ""
    spots: tuple[tuple[float, float], ...] = ()
    code: tuple[str, ...] = ()
    shows_result: bool = False  # a verdict, for the overlay
    private: bool = False  # for those at the tray: the web page neither shows it nor answers it
    widget: Text = field(init=False)

    def __post_init__(self) -> None:
        self.widget = widget_for(self.prompt)

    def screen(self, show_odds: bool) -> Screen:
        prompt = self.prompt
        labels = chain(prompt.labels, repeat(""))
        screen = self.widget.dress(
            Screen(
                title=prompt.title,
                faces=tuple(Face(die, n in prompt.marked, next(labels)) for n, die in enumerate(prompt.dice)),
                total=prompt.total if isinstance(prompt, Result) else None,
                headline=prompt.headline,
                spots=self.spots,
                bars=tuple(prompt.bars),
                body=tuple(line for line in prompt.note if line),
                footer=self.footer,
                code=self.code,
            )
        )
        odds = show_odds and (prompt.odds or self.widget.odds)
        return _with_odds(screen, odds) if odds else screen


def _with_odds(screen: Screen, odds: str) -> Screen:
    """Odds never cost a press, so they go wherever they add no page."""
    places = [
        replace(screen, body=(*screen.body, odds)),
        replace(screen, footer=screen.footer or odds),
        replace(screen, title=f"{screen.title} - {odds}"),
    ]
    return next(
        (place for place in places if place != screen and page_count(place) <= page_count(screen)), screen
    )


def menu(title: str, items: Sequence[Item], default: str = "", **extras: Unpack[Extras]) -> Page:
    """`default` is the text of the entry to preselect."""
    options = [Option(str(number), text) for number, (text, _) in enumerate(items)]
    chosen = next((option.id for option in options if option.text == default), "")
    prompt = Choose("menu", title, options=options, default=chosen, **extras)
    return Page(prompt, lambda answer: items[int(answer)][1]())


class Pages:
    def __init__(self) -> None:
        self._stack: list[Page] = []
        self.notice = ""  # shown until the next press or throw

    @property
    def top(self) -> Page:
        return self._stack[-1]

    @property
    def only_one(self) -> bool:
        return len(self._stack) == 1

    @property
    def must_answer(self) -> bool:
        return any(page.must_answer for page in self._stack)

    def __contains__(self, page: Page | None) -> bool:
        return any(each is page for each in self._stack)

    def start(self, page: Page) -> None:
        """Makes this the only page."""
        self._stack = [page]

    def push(self, page: Page) -> None:
        self._stack.append(page)

    def pop(self) -> None:
        if len(self._stack) > 1:
            self._stack.pop()

    def remove(self, page: Page | None) -> None:
        self._stack[1:] = [each for each in self._stack[1:] if each is not page]

    def close_to(self, page: Page) -> None:
        """Closes every page above this one."""
        while len(self._stack) > 1 and self.top is not page:
            self._stack.pop()

    def close_all(self) -> None:
        del self._stack[1:]

    def read(self, title: str, lines: Sequence[str]) -> None:
        self.push(Page(Prompt("text", title, note=lines), lambda _: self.pop()))
