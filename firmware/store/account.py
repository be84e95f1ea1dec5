"""Works out from the journal's steps what became of each throw and each result.

History and the roll log both come from here, so they cannot disagree.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from firmware.store.steps import Kind, ShownResult, Step


@dataclass
class LoggedStep:
    step: Step
    result: ShownResult | None = None  # the one that this step brought to the screen
    overturned: bool = False  # a different result took its place before it was accepted
    put_right: bool = False  # by a later adjustment
    # For a throw:
    outcome: str = ""  # the last verdict on these dice
    rerolled: bool = False
    accepted_by: int | None = None


@dataclass
class _OpenRoll:
    """The throws and the result since the last acceptance."""

    throws: list[LoggedStep] = field(default_factory=list)
    showing: LoggedStep | None = None

    def throw(self, logged: LoggedStep) -> None:
        for earlier in self.throws:
            if earlier.outcome:  # one with no verdict yet is an earlier batch of this roll
                earlier.rerolled = True
        if self.showing:
            self.showing.overturned, self.showing = True, None
        self.throws.append(logged)

    def show(self, logged: LoggedStep, result: ShownResult) -> None:
        for throw in self.throws:
            if not throw.rerolled:
                throw.outcome = result.outcome
        if self.showing and self.showing.result and self.showing.result.outcome == result.outcome:
            self.showing.result = result
            return
        if self.showing:
            self.showing.overturned = True
        self.showing, logged.result = logged, result

    def accept_throws(self, step: Step) -> None:
        for throw in self.throws:
            throw.accepted_by = step.seq
        self.throws = []


def account_of(steps: Iterable[Step]) -> list[LoggedStep]:
    """Follows a run of steps that stand, oldest first."""
    account = {step.seq: LoggedStep(step) for step in steps}
    action, adjustment = _OpenRoll(), _OpenRoll()  # an adjustment may have rolls while the action's is open
    for logged in account.values():
        step = logged.step
        if step.kind is Kind.ADJUST:
            adjustment = _OpenRoll()
        elif step.corrects in account:
            account[step.corrects].put_right = True
        roll = adjustment if step.adjusting else action
        if step.settles:
            roll.accept_throws(step)
            roll.showing = None
        if step.roll:
            roll.throw(logged)
        if step.result:
            (adjustment if step.result.adjusting else action).show(logged, step.result)
        if step.snapshot:
            action.accept_throws(step)
            adjustment.accept_throws(step)
    return list(account.values())
