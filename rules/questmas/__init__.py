"""The Night Before Questmas, by Ursidice."""

from rules.core.game import Game
from rules.questmas.rolls import QUICK_ROLLS

GAME = Game("questmas", "Questmas", "Night Before Questmas", 1, QUICK_ROLLS)
