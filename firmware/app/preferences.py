from dataclasses import dataclass


@dataclass(frozen=True)
class Preferences:
    """How this table likes to play."""

    dice_at_hand: int = 10
    confirm_throws: bool = False
    show_odds: bool = True
    dim_after: float = 300
    sleep_after: float = 3600
