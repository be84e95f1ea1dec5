"""The settings, and where they are found.

A section is a frozen dataclass and a field of `Settings`. Its annotations say what is allowed (see `schema`),
and `settings.toml`, beside this file, lists it for the builder.
"""

import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from firmware.app.preferences import Preferences
from firmware.devices.schema import Between, Document
from firmware.errors import Refusal
from vision.reading import Mount

Pin = Annotated[int, Between(0, 27)]


@dataclass(frozen=True)
class CameraSettings:
    """`None` leaves a value to the calibration."""

    source: Literal["pi", "none"] | Annotated[int, Between(0, 99)] = "pi"
    mount: Mount | None = None
    width: Annotated[int, Between(320, 2304)] = 1024
    height: Annotated[int, Between(240, 1296)] = 768
    fps: Annotated[int, Between(10, 40)] = 30
    exposure_us: Annotated[int, Between(100, 100_000)] | None = None
    gain: Annotated[float, Between(1, 16)] | None = None
    focus_mm: Annotated[float, Between(30, 2000)] | None = None


@dataclass(frozen=True)
class ScreenSettings:
    kind: Literal["oled", "terminal"] = "oled"
    chip: Literal["ssd1306", "sh1106", "ssd1309"] = "ssd1306"
    bus: Literal["i2c", "spi"] = "i2c"
    flip: bool = False
    brightness: Annotated[int, Between(0, 255)] = 207
    i2c_port: Annotated[int, Between(0, 99)] = 1
    address: Annotated[int, Between(0x03, 0x77)] = 0x3C
    spi_port: Annotated[int, Between(0, 10)] = 0
    spi_device: Annotated[int, Between(0, 2)] = 0
    dc_pin: Pin = 24
    reset_pin: Pin = 25


@dataclass(frozen=True)
class ButtonSettings:
    up: Pin = 17
    down: Pin = 27
    ok: Pin = 22
    back: Pin = 23


@dataclass(frozen=True)
class LightSettings:
    pin: Pin | Literal["none"] = 18


@dataclass(frozen=True)
class WebSettings:
    enabled: bool = False
    network: bool = False
    port: Annotated[int, Between(1024, 65535)] = 1225


@dataclass(frozen=True)
class Settings:
    table: Preferences = field(default_factory=Preferences)
    camera: CameraSettings = CameraSettings()
    screen: ScreenSettings = ScreenSettings()
    buttons: ButtonSettings = ButtonSettings()
    light: LightSettings = LightSettings()
    web: WebSettings = WebSettings()


# The app declares its preferences with plain types, so their limits are here.
TABLE_LIMITS = {
    "table.dice_at_hand": Annotated[int, Between(1, 30)],
    "table.dim_after": Annotated[float, Between(1, 604_800)],
    "table.sleep_after": Annotated[float, Between(1, 604_800)],
}


def load_settings(path: Path | None) -> Settings:
    """From `path`, or with `None` from the first of the usual places; raises Refusal."""
    path = path or find_settings()
    if path is None:
        return Settings()
    if not path.exists():
        raise Refusal(f"{path}: no such settings file; check the path")
    document = Document(path)
    settings = document.build(Settings, TABLE_LIMITS)
    _check_pins(settings, document)
    return settings


def find_settings() -> Path | None:
    if named := os.environ.get("YULETRAY_CONFIG"):
        return Path(named)
    folders = _xdg("XDG_CONFIG_HOME", ".config"), Path("/etc/yuletray")
    # Unlike Path's, this `exists` does not raise in a home that the service may not enter.
    places = (folder / "settings.toml" for folder in folders)
    return next((place for place in places if os.path.exists(place)), None)  # noqa: PTH110


def default_data_dir() -> Path:
    if state := os.environ.get("STATE_DIRECTORY"):
        return Path(state.split(":")[0])
    return _xdg("XDG_DATA_HOME", ".local/share")


def _xdg(variable: str, fallback: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / fallback) / "yuletray"


def _check_pins(settings: Settings, document: Document) -> None:
    screen = settings.screen
    wanted = {f"buttons.{name}": pin for name, pin in asdict(settings.buttons).items()}
    wanted["light.pin"] = settings.light.pin
    if screen.bus == "spi":
        wanted |= {"screen.dc_pin": screen.dc_pin, "screen.reset_pin": screen.reset_pin}
        bus_pins = range(7, 12) if screen.spi_port == 0 else range(0)
    else:
        bus_pins = range(2, 4) if screen.i2c_port == 1 else range(0)
    taken = dict.fromkeys(bus_pins, f"the screen's {screen.bus.upper()} bus")
    for key in sorted(wanted, key=document.line_of):  # defaults first: the blame goes to a line in the file
        pin = wanted[key]
        if pin in taken:
            raise document.broken(key, f"{key} = {pin} is already used by {taken[pin]}; choose a free pin")
        taken[pin] = key
