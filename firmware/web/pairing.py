"""Which devices may use the page. A code on the tray's screen buys one token, of which a hash is kept."""

import hashlib
import secrets
from collections.abc import Callable
from functools import partial

import segno
from aiohttp import web

from firmware.app.pages import Item, Page, menu
from firmware.web.link import Link
from rules.core.prompts import Prompt
from rules.core.words import counted

DEVICES = "web devices"
CODE_SECONDS = 180.0
MOST_GUESSES = 5
MOST_DEVICES = 64  # beyond this the oldest is forgotten


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def qr_rows(text: str) -> tuple[str, ...]:
    matrix = segno.make_qr(text, error="L").matrix
    return tuple("".join("#" if dark else "." for dark in row) for row in matrix)


class Pairing:
    """Lives on the tray's loop; only `device_of` and `knows` are for other threads."""

    def __init__(self, link: Link, address: Callable[[], str]) -> None:
        self._link, self._tray, self._address = link, link.tray, address
        self._devices: tuple[str, ...] = tuple(self._tray.store.recall(DEVICES) or ())
        self._page: Page | None = None
        self._code = ""
        self._wrong = 0
        self._tray.menu_items.append(self._items)

    def device_of(self, token: str) -> str | None:
        return device if self.knows(device := _hash(token)) else None

    def knows(self, device: str) -> bool:
        return device in self._devices

    def redeem(self, code: str) -> str:
        """Returns a new token. A few wrong guesses, from anywhere, end the pairing."""
        if self._wrong >= MOST_GUESSES:
            raise web.HTTPTooManyRequests(text="Too many wrong codes. Ask the tray for a new one.")
        showing = self._page in self._tray.pages
        if not (showing and secrets.compare_digest(_hash(code), _hash(self._code))):
            self._wrong += 1
            if showing and self._wrong == MOST_GUESSES:
                self._close(self._page, "Too many wrong codes")
            raise web.HTTPForbidden(text="That is not the code on the tray's screen.")
        token = secrets.token_urlsafe(32)
        self._keep((*self._devices, _hash(token))[-MOST_DEVICES:])
        self._show_code("Paired! Next:")
        return token

    def _items(self) -> list[Item]:
        items: list[Item] = [("Pair a phone", partial(self._show_code, "Scan, or type"))]
        return [*items, ("Forget all devices", self._ask_to_forget)] if self._devices else items

    def _show_code(self, title: str) -> None:
        pages, address = self._tray.pages, self._address()
        self._code, self._wrong = f"{secrets.randbelow(10**6):06}", 0
        prompt = Prompt("pair", title, headline=self._code, note=["at", address.replace(":", " :")])
        # After the "#", so that the code is in no request's address.
        page = Page(prompt, lambda _: pages.close_all(), code=qr_rows(f"http://{address}/#{self._code}"))
        page.private = True
        pages.remove(self._page)
        pages.push(page)
        self._page = page
        self._link.later(CODE_SECONDS, partial(self._close, page, "The code has expired"))

    def _close(self, page: Page | None, why: str) -> None:
        if page in self._tray.pages:
            self._tray.pages.remove(page)
            self._tray.pages.notice = why

    def _ask_to_forget(self) -> None:
        pages = self._tray.pages

        def forget() -> None:
            self._keep(())
            pages.close_all()
            pages.notice = "All devices forgotten"

        title = f"Forget {counted(len(self._devices), 'device')}?"
        page = menu(title, [("Keep", pages.pop), ("Forget", forget)], note=["Each must then pair again."])
        page.private = True
        pages.push(page)

    def _keep(self, devices: tuple[str, ...]) -> None:
        self._devices = devices
        self._tray.store.remember(DEVICES, list(devices))
