"""The walk-through at first start: a test of the buttons, the camera's mount, and calibration.

Each part is offered only once it can be done, and until it has been done or skipped.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from display.screen import Screen
from firmware.app.buttons import NAMES
from firmware.app.events import Button, Call, Post
from firmware.app.pages import Item, Page, menu
from firmware.app.tray import Tray
from firmware.app.widgets import Text
from rules.core.prompts import Prompt

BUTTONS_DONE = "buttons tested"
CALIBRATION_SKIPPED = "calibration skipped"
ORDER = list(Button)


class _AnyButton(Text):
    """Tells which button was pressed, and does nothing else."""

    def __init__(self, pressed: Callable[[Button], None]) -> None:
        self._pressed = pressed

    def move(self, step: int, pages: int) -> None:
        self._pressed(Button.DOWN if step > 0 else Button.UP)

    def ok(self, pages: int) -> Any:
        return Button.OK

    def back(self) -> bool:
        self._pressed(Button.BACK)
        return True


class FirstStart:
    def __init__(self, tray: Tray, post: Post) -> None:
        self._tray, self._pages, self._post = tray, tray.pages, post
        self._waiting: list[Callable[[], None]] = []
        self._page: Page | None = None  # of the button test

    def welcome(self) -> None:
        if not (self._pages.must_answer or self._tray.store.recall(BUTTONS_DONE)):
            items: list[Item] = [("Test the buttons", self._ask), ("Skip", self._finish)]
            self._offer(menu("Welcome to Yuletray", items, note=["Press OK to begin."]))

    def items(self) -> list[Item]:
        return [("Test the buttons", self._ask)]

    def offer_calibration(self) -> None:
        """For a camera that has sent a picture and has no calibration."""

        def calibrate() -> None:
            self._pages.remove(page)
            self._tray.calibrate()

        def skip() -> None:
            self._pages.remove(page)
            self._tray.store.remember(CALIBRATION_SKIPPED, True)
            self._pages.notice = "Later: hold OK, Calibrate"

        if not self._tray.store.recall(CALIBRATION_SKIPPED):
            items: list[Item] = [("Calibrate now", calibrate), ("Skip", skip)]
            page = menu("Camera set-up", items, note=["You need five dice."])
            page.on_back = skip
            self._waiting.append(partial(self._pages.push, page))

    def learn_mount(self) -> None:
        self._waiting.append(self._tray.learn_mount)

    def after_turn(self, screen: Screen) -> None:
        """The camera wakes in mid-test, so its questions wait until the test has left the screen."""
        while self._waiting and self._page not in self._pages:
            self._post(Call(self._waiting.pop(0)))

    def _ask(self, button: Button = ORDER[0]) -> None:
        pressed = partial(self._pressed, button)
        title = f"Buttons: {ORDER.index(button) + 1} of {len(ORDER)}"
        prompt = Prompt("button-test", title, headline=f"Press {NAMES[button]}")
        page = Page(prompt, pressed, footer="Dead? Press another", private=True)
        page.widget = _AnyButton(pressed)
        self._show(page)

    def _pressed(self, wanted: Button, button: Button) -> None:
        if button is not wanted:
            items: list[Item] = [
                ("Go on", partial(self._next, wanted)),
                ("Try again", partial(self._ask, wanted)),
            ]
            self._offer(menu(f"That was {NAMES[button]}", items, note=[f"Check {NAMES[wanted]}'s wires."]))
        else:
            self._next(wanted)

    def _next(self, tested: Button) -> None:
        if tested is ORDER[-1]:
            self._finish()
            self._pages.notice = "Button test over"
        else:
            self._ask(ORDER[ORDER.index(tested) + 1])

    def _offer(self, page: Page) -> None:
        page.on_back = self._finish
        self._show(page)

    def _show(self, page: Page) -> None:
        self._pages.remove(self._page)
        self._page = page
        self._pages.push(page)

    def _finish(self) -> None:
        self._pages.remove(self._page)
        self._tray.store.remember(BUTTONS_DONE, True)
