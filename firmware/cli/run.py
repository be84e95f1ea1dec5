"""Run the tray, with its camera, OLED, buttons and lights, or with a webcam and this terminal."""

import argparse
import logging
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from firmware.app.events import Event, Fault, Post
from firmware.app.loop import Loop
from firmware.app.ports import View
from firmware.app.tray import Tray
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
from rules.catalogue import games

if TYPE_CHECKING:
    from firmware.devices.camera.sight import Sight

log = logging.getLogger(__name__)

# These libraries write straight to the terminal, and again at every retry.
QUIET = {"OPENCV_LOG_LEVEL": "SILENT", "OPENCV_FFMPEG_LOGLEVEL": "-8", "LIBCAMERA_LOG_LEVELS": "*:ERROR"}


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
    inbox: SimpleQueue[Event] = SimpleQueue()
    post = inbox.put
    settings, broken = _settings(args)
    source = settings.camera.source if args.camera is None else args.camera
    if isinstance(source, Path) and not source.exists():
        raise Refusal(f"{source}: no such recording; give --camera a clip, a webcam's number, pi or none")
    folder = (args.data_dir or default_data_dir()).absolute()
    in_terminal = (args.screen or settings.screen.kind) == "terminal"
    for name, value in QUIET.items():
        os.environ.setdefault(name, value)

    def load() -> tuple[Source, "Sight"]:
        from firmware.devices.camera.sight import Sight
        from firmware.devices.camera.sources import open_source

        ask_mount = None if isinstance(source, Path) else tray.learn_mount
        sight = Sight(settings.camera, folder / "calibration.json", post, ask_mount)
        return open_source(source, settings.camera), sight

    with ExitStack() as stack:
        live.stop_on_signals(stack, post)
        stack.enter_context(live.log_to_stderr(deferred=in_terminal and sys.stdout.isatty()))
        if broken:
            log.warning("%s", broken)
            post(Fault("settings", f"{broken.place} is broken. Using the defaults."))
        pins = _pins(stack, needed=not in_terminal)
        store = stack.enter_context(closing(Store.open(folder)))
        camera = stack.enter_context(closing(LiveCamera(load, post, _wire(stack, settings, pins, post))))
        view: View
        if in_terminal:
            view = live.open_terminal(stack, post, KEYS, LEGEND)
        else:
            view = _oled(stack, settings.screen, pins, post)
        tray = Tray(games(), store, settings.table, None if source == "none" else camera)
        service = stack.enter_context(closing(Service(os.environ, post)))
        views = [view, live.Cue(service.ready)]
        if isinstance(source, Path):  # a recording waits for the player, or it would end at the first menu
            views.append(live.Cue(camera.start, when=lambda: tray.pages.top.catcher is not None))
        elif source != "none":
            views.append(live.Cue(camera.start))
        Loop(tray, views, inbox=inbox).run()
    if camera.running:
        _leave_now()
    return 0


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


def _leave_now() -> None:
    """All is saved and dark, but the camera hangs, and picamera2's exit hook would wait for it."""
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(0)
