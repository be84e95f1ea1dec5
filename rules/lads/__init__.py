"""Yule Lads, whose author is not named."""

from rules.core.game import Game
from rules.lads.rolls import QUICK_ROLLS

GAME = Game("lads", "Lads", "Yule Lads", 3, QUICK_ROLLS)
