"""Finds the built-in games: every other module or package here, but for `core`, has a `GAME`."""

import importlib
import pkgutil

import rules
from rules.core.game import Game


def game_ids() -> list[str]:
    return [
        each.name for each in pkgutil.iter_modules(rules.__path__) if each.name not in ("catalogue", "core")
    ]


def game(game_id: str) -> Game:
    found: Game = importlib.import_module(f"rules.{game_id}").GAME
    return found


def games() -> tuple[Game, ...]:
    return tuple(sorted(map(game, game_ids()), key=lambda each: each.place))
