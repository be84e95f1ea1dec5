"""Stable ids: what a save holds in place of any wording."""

import re
from typing import TypeVar

T = TypeVar("T")


def register(registry: dict[str, T], id: str, entry: T) -> None:
    """Add an entry under its id, which no other entry may have."""
    if id in registry:
        raise ValueError(f"two entries have the id {id!r}; give the new one another")
    registry[id] = entry


def id_from_old_name(name: str) -> str:
    """Turn a name in a version 1 save into its id: "Santa's IOU" becomes "santas-iou"."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-")
