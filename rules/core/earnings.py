"""Points that the table gives by hand, in a game that honours whoever earned the most."""

from rules.core import ask
from rules.core.prompts import Flow, Option

AWARD, REFUND = Option("award", "Newly earned"), Option("refund", "Spent, and handed back")


def newly_earned(change: int, spent: int) -> Flow[int]:
    """Return how much of a change counts as earned, asking whenever it could be a refund."""
    if change <= 0 or spent <= 0:
        return change
    answer = yield from ask.choose("why", "Why the extra?", [AWARD, REFUND])
    return max(0, change - spent) if answer == REFUND.id else change
