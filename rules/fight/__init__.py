"""The Fight Before Xmas, by Adam N."""

from rules.core.game import Game
from rules.fight.rolls import QUICK_ROLLS

GAME = Game("fight", "Fight", "The Fight Before Xmas", 2, QUICK_ROLLS)
