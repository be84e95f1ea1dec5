"""The tray: events in, a screen out. It is handed its games, and names none."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from display.layout import page_count
from display.screen import Screen
from firmware.app.camera_setup import Calibrator, MountLesson
from firmware.app.dice_entry import TYPING
from firmware.app.events import Button, Call, Digit, Fault, Landed, Press
from firmware.app.fairness_pages import ask_fairness
from firmware.app.hold_menu import hold_menu
from firmware.app.intake import hindrance_page
from firmware.app.lobby import Lobby
from firmware.app.pages import Item, Page, Pages, menu
from firmware.app.ports import Camera
from firmware.app.preferences import Preferences
from firmware.app.recovery import Recovery
from firmware.app.table import Table
from firmware.app.widgets import NO_ANSWER, Dial
from firmware.store.steps import Source
from firmware.store.store import Store
from rules.core.dice import FACES
from rules.core.game import Game
from vision.reading import Hindrance, Mount, Reading

MOUNT = "mount"


class Tray:
    def __init__(
        self, games: Sequence[Game], store: Store, preferences: Preferences, camera: Camera | None = None
    ) -> None:
        self.store, self.preferences, self.camera = store, preferences, camera
        self.pages = Pages()
        self.paused = False
        self.watched = False  # someone sees the camera's pictures
        self.menu_items: list[Callable[[], Sequence[Item]]] = [self._camera_items]  # for the menu behind OK
        self._faults: dict[str, str] = {}
        self._passing: dict[str, Page] = {}  # pages that go away by themselves, by their cause
        self._menu: Page | None = None
        self._lobby = Lobby(games, store, self.pages, preferences, self._faults)
        self._recovery = Recovery(store, self.pages, self._lobby)
        self.handle(Call(self._start))

    @property
    def table(self) -> Table | None:
        return self._lobby.table

    @property
    def screen(self) -> Screen:
        try:
            return self._screen()
        except Exception as error:  # a game's previews run here
            self._lobby.table = None
            self._recovery.recover(error)
            return self._screen()

    @property
    def wanted_dice(self) -> int | None:
        """How many dice a throw should have; None for any number."""
        catcher = self.pages.top.catcher
        return catcher.wanted[0] if catcher and len(catcher.wanted) == 1 else None

    def handle(self, event: Press | Landed | Hindrance | Digit | Fault | Call) -> None:
        try:
            match event:
                case Press():
                    self._press(event)
                case Landed():
                    self._land(event)
                case Hindrance():
                    self._hinder(event.reading)
                case Digit():
                    self._digit(event.value)
                case Fault():
                    self._fault(event)
                case Call():
                    event.function()
        except Exception as error:
            self._recovery.recover(error)

    def answer(self, answer: object) -> None:
        """Answers the page on top outright, as OK would. Check first that its prompt accepts the answer."""
        self.pages.notice = ""
        self.handle(Call(lambda: self.pages.top.on_answer(answer)))

    def learn_mount(self) -> None:
        """For a camera whose mount was never given: recalls it, or has the player show it."""
        if known := self.store.recall(MOUNT):
            self._set_mount(Mount(known))
        else:
            self._ask_mount()

    def calibrate(self, then: Callable[[], None] | None = None) -> None:
        if self.camera:
            self._set_paused(False)
            Calibrator(self.pages, self.camera, then or self.pages.close_all).ask()

    def _start(self) -> None:
        self._lobby.resume()
        self._recovery.report_damage()

    def _screen(self) -> Screen:
        screen, notice = self.pages.top.screen(self.preferences.show_odds), self.pages.notice
        if self.store.unsaved:
            notice = f"Not saved! {notice or screen.title}"
        elif self.paused and self.pages.top.catcher:
            notice = notice or f"Camera paused. {screen.title}"
        if self.watched:
            notice = f"On camera! {notice or screen.title}"
        return replace(screen, notice=notice)

    def _press(self, press: Press) -> None:
        self.pages.notice = ""
        page, pages = self.pages.top, page_count(self._screen())
        if press.button in (Button.UP, Button.DOWN):
            page.widget.move(1 if press.button is Button.DOWN else -1, pages)
        elif self.pages.must_answer and press != Press(Button.OK):
            self.pages.notice = "Answer this first"
        elif press == Press(Button.OK, held=True):
            self._open_menu()
        elif press.button is Button.OK:
            if (answer := page.widget.ok(pages)) is not NO_ANSWER:
                page.on_answer(answer)
        elif press.held and self.table:
            self.table.undo()
        elif not page.widget.back():
            (page.on_back or self.pages.pop)()

    def _land(self, landed: Landed) -> None:
        self._pass("hindrance", None)
        if (catcher := self.pages.top.catcher) and not self.paused:
            self.pages.notice = ""
            catcher.land(landed.reading, Source.VIRTUAL if landed.virtual else Source.READ)

    def _hinder(self, reading: Reading | None) -> None:
        self._pass("hindrance", None)
        if reading and self.pages.top.catcher:
            self._pass("hindrance", hindrance_page(self.pages, reading))

    def _digit(self, digit: int) -> None:
        page = self.pages.top
        if page.prompt.key == TYPING:
            if page.prompt.accepts(digit):
                page.on_answer(digit)
        elif isinstance(page.widget, Dial):
            page.widget.key(digit)
        elif page.catcher and digit in FACES:
            self.pages.notice = ""
            page.catcher.type_in(digit)

    def _fault(self, fault: Fault) -> None:
        if self._faults.get(fault.device, "") == fault.message:
            return
        self._faults[fault.device] = fault.message
        self._pass(fault.device, None)
        if self.table and self.pages.only_one and self.pages.top.catcher:
            self.table.show()
        if fault.message:
            page = menu(fault.device.capitalize(), [("OK", self.pages.pop)], note=[fault.message])
            page.catcher = self.pages.top.catcher
            self._pass(fault.device, page)

    def _pass(self, cause: str, page: Page | None) -> None:
        self.pages.remove(self._passing.pop(cause, None))
        if page:
            self._passing[cause] = page
            self.pages.push(page)

    def _open_menu(self) -> None:
        if self._menu and self._menu in self.pages:
            self.pages.close_to(self._menu)
            return
        items = [item for more in self.menu_items for item in more()]
        items.append(("Are the dice fair?", partial(ask_fairness, self.pages, self.store)))
        if faults := [message for message in self._faults.values() if message]:
            items.append(("Faults", lambda: self.pages.read("Faults", faults)))
        self._menu = hold_menu(self.pages, self.table, self._lobby.leave, items)
        self.pages.push(self._menu)

    def _camera_items(self) -> list[Item]:
        def toggle() -> None:
            self._set_paused(not self.paused)
            self.pages.pop()

        items: list[Item] = [("Resume the camera" if self.paused else "Pause the camera", toggle)]
        if self.camera:
            items.append(("Calibrate", self.calibrate))
            if self.store.recall(MOUNT):
                items.append(("Camera over or under?", self._ask_mount))
        return items

    def _set_paused(self, paused: bool) -> None:
        if self.camera and paused != self.paused:
            self.camera.set_watching(not paused)
        self.paused = paused

    def _ask_mount(self) -> None:
        def learned(mount: Mount) -> None:
            self.store.remember(MOUNT, mount)
            self._set_mount(mount)

        self._set_mount(Mount.UNDER)
        self.pages.push(MountLesson(self.pages, learned).page)

    def _set_mount(self, mount: Mount) -> None:
        if self.camera:
            self.camera.set_mount(mount)
