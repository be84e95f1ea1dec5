"""Joins the web page to the devices and reports that it needs. Imported only when the page is on."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial

from firmware.app.events import Fault
from firmware.app.loop import Loop
from firmware.app.ports import Seen
from firmware.devices.camera.live import LiveCamera
from firmware.errors import Refusal
from firmware.reports import chronicle
from firmware.reports.log import as_csv, as_json
from firmware.settings.sections import WebSettings
from firmware.web.ports import Dice, Export, Lens, Parts
from firmware.web.server import Server
from rules.core.game import Game

log = logging.getLogger(__name__)

FRAME_SECONDS = 1.0
SAGA_STYLE = '<link rel="stylesheet" href="/static/saga.css">'


def exports(games: Sequence[Game]) -> dict[str, Export]:
    return {
        "rolls.json": lambda archive, _: as_json(archive),
        "rolls.csv": lambda archive, _: as_csv(archive),
        "saga.md": lambda archive, save: chronicle.as_markdown(archive, games, save),
        "saga.html": lambda archive, save: chronicle.as_html(archive, games, save, SAGA_STYLE),
    }


def serve(
    stack: ExitStack, loop: Loop, settings: WebSettings, dice: Dice | None = None, lens: Lens | None = None
) -> str:
    """Starts the web server, and returns the page's address."""
    host = "0.0.0.0" if settings.network else "127.0.0.1"
    parts = Parts(exports(list(loop.tray.lobby.games.values())), dice, lens)
    server = Server(loop, parts, host, settings.port, paired=settings.network)
    return f"http://{stack.enter_context(closing(server)).address()}/"


def serve_companion(stack: ExitStack, loop: Loop, settings: WebSettings, camera: LiveCamera | None) -> None:
    """Starts the web page, or shows why not: the tray is complete without it."""
    try:
        serve(stack, loop, settings, lens=partial(look_through, camera) if camera else None)
    except Refusal as refusal:
        log.warning("%s", refusal)
        loop.post(Fault("web page", f"Port {settings.port} is taken, so there is no page."))


def look_through(camera: LiveCamera) -> Seen | None:
    from firmware.media.snapshots import snapshot

    try:
        return snapshot(*camera.peek().result(FRAME_SECONDS))
    except TimeoutError:
        return None
