"""Run the tray, with its camera, OLED, buttons and lights, or with a webcam and this terminal."""

import argparse
import logging
import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from display.screen import Screen
from firmware.app.events import Call, Event, Fault, Post
from firmware.app.ports import View
from firmware.cli import live, options
from firmware.devices.camera.base import Source
from firmware.devices.camera.live import LiveCamera
from firmware.devices.gpio import ButtonPins, NoPins, Output, PinFactory, open_pins
from firmware.devices.keyboard import KEYS, LEGEND
from firmware.devices.schema import BrokenFile
from firmware.devices.service import Service
from firmware.devices.settings import ScreenSettings, Settings, default_data_dir, load_settings
from firmware.errors import Refusal
from firmware.store.store import Store

if TYPE_CHECKING:
    from firmware.app.loop import Loop
    from firmware.devices.camera.sight import Sight

log = logging.getLogger(__name__)

STARTING = Screen(headline="Yuletray", footer="Starting")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--camera",
        type=_camera_name,
        metavar="pi|none|N|CLIP",
        help="the ribbon camera, none, a USB webcam's number, or a recording",
    )
    options.add_mount(parser)
    parser.add_argument(
        "--screen", type=str.lower, choices=["oled", "terminal"], help="where to show the tray"
    )
    options.add_data_dir(parser)
    options.add_config(parser)


def run(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        loop, camera = assemble(stack, args)
        loop.run()
    if camera.running:
        live.leave_now(0)
    return 0


def assemble(
    stack: ExitStack, args: argparse.Namespace, clock: Callable[[], float] = time.monotonic
) -> tuple["Loop", LiveCamera]:
    """Opens every device, for the stack to close."""
    inbox: SimpleQueue[Event] = SimpleQueue()
    post = inbox.put
    settings, broken = _settings(args)
    source = settings.camera.source if args.camera is None else args.camera
    if isinstance(source, Path) and not source.exists():
        raise Refusal(f"{source}: no such recording; give --camera a clip, a webcam's number, pi or none")
    folder = (args.data_dir or default_data_dir()).absolute()
    in_terminal = (args.screen or settings.screen.kind) == "terminal"
    live.quiet_libraries()

    def load() -> tuple[Source, "Sight"]:
        from firmware.devices.camera.sight import Sight
        from firmware.devices.camera.sources import open_source

        questions = (
            () if isinstance(source, Path) else (first_start.learn_mount, first_start.offer_calibration)
        )
        sight = Sight(settings.camera, folder / "calibration.json", post, *questions)
        return open_source(source, settings.camera), sight

    live.stop_on_signals(stack, post)
    stack.enter_context(live.log_to_stderr(deferred=in_terminal and sys.stdout.isatty()))
    if broken:
        log.warning("%s", broken)
        post(Fault("settings", f"{broken.place} is broken. Using the defaults."))
    pins = _pins(stack, needed=not in_terminal)
    store = stack.enter_context(closing(Store.open(folder)))
    service = stack.enter_context(closing(Service(os.environ, post)))
    light = _wire(stack, settings, pins, post)
    camera = stack.enter_context(closing(LiveCamera(load, post, light, on_hang=service.restart)))
    view: View
    if in_terminal:
        view = live.open_terminal(stack, post, KEYS, LEGEND)
    else:
        view = _oled(stack, settings.screen, pins, post)
        view.show(STARTING)

    # A Pi takes seconds to load the rest, so the screen is lit first.
    from firmware.app.first_start import FirstStart
    from firmware.app.loop import Loop
    from firmware.app.tray import Tray
    from firmware.devices.shut_down import ShutDown
    from rules.catalogue import games

    tray = Tray(games(), store, settings.table, None if source == "none" else camera)
    first_start = FirstStart(tray, post)
    if not in_terminal:
        tray.handle(Call(first_start.welcome))
        tray.menu_items.append(first_start.items)
    tray.menu_items.append(ShutDown(os.environ, tray.pages, post).items)
    views = [view, live.Cue(service.ready)]
    if isinstance(source, Path):  # a recording waits for the player, or it would end at the first menu
        views.append(live.Cue(camera.start, when=lambda: tray.pages.top.catcher is not None))
    elif source != "none":
        views.append(live.Cue(camera.start))
    loop = Loop(tray, views, clock, inbox)
    loop.after_turn.append(first_start.after_turn)
    if settings.web.enabled:
        from firmware.cli.page import serve_companion

        serve_companion(stack, loop, settings.web, None if source == "none" else camera)
    return loop, camera


def _camera_name(text: str) -> str | int | Path:
    if text.lower() in ("pi", "none"):
        return text.lower()
    return int(text) if text.isdecimal() and len(text) < 4 else Path(text).absolute()


def _settings(args: argparse.Namespace) -> tuple[Settings, BrokenFile | None]:
    """A tray with no keyboard must start, whatever its settings file holds."""
    broken = None
    try:
        settings = load_settings(args.config)
    except BrokenFile as error:
        settings, broken = Settings(), error
    return replace(
        settings, camera=replace(settings.camera, mount=args.mount or settings.camera.mount)
    ), broken


def _pins(stack: ExitStack, needed: bool) -> PinFactory | None:
    try:
        return stack.enter_context(closing(open_pins()))
    except NoPins as error:
        if needed:
            remedy = "without a built tray, use: yuletray run --screen terminal --camera 0"
            raise Refusal(f"no OLED or buttons, as {error}; {remedy}") from None
        return None


def _wire(
    stack: ExitStack, settings: Settings, pins: PinFactory | None, post: Post
) -> Callable[[bool], None]:
    """Connects the buttons, and returns the light's switch."""
    if pins is not None:
        stack.enter_context(closing(ButtonPins(settings.buttons, pins, post)))
        if settings.light.pin != "none":
            return stack.enter_context(closing(Output(settings.light.pin, pins))).switch
    return lambda on: None


def _oled(stack: ExitStack, settings: ScreenSettings, pins: PinFactory, post: Post) -> View:
    from firmware.devices.oled import Oled
    from firmware.devices.panel import Panel, bus_of

    return stack.enter_context(closing(Oled(Panel(settings, bus_of(settings, pins)), post)))
