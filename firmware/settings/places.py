"""Where the settings file and the data folder are, when no flag says."""

import os
from pathlib import Path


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
