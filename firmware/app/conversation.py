"""A game in progress: its state and the action that is waiting for an answer. Nothing here is saved."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from firmware.errors import Refusal
from firmware.store.steps import Kind, Snapshot, Step, Toss
from rules.core.dice import Dice
from rules.core.game import Play
from rules.core.prompts import Flow, Prompt, Result, Throw

MOST_SILENT_ACTIONS = 10_000


def snapshot_of(play: Play[Any], state: object) -> Snapshot:
    return Snapshot(play.version, msgspec.json.encode(state))


def state_from(play: Play[Any], snapshot: Snapshot) -> Any:
    if snapshot.version > play.version:
        raise Refusal("This game was saved by a newer yuletray. Upgrade to open it.")
    if snapshot.version == play.version:
        return msgspec.json.decode(snapshot.state, type=play.state_type)
    data = json.loads(snapshot.state)
    for migrate in play.migrations[snapshot.version - 1 :]:
        migrate(data)
    return msgspec.convert(data, play.state_type, str_keys=True)


class Conversation:
    gathered: Dice  # the batches so far of the throw that is asked for
    _set_down: Dice  # those of an action that waits for an adjustment
    _waiting: list[tuple[Flow[None], Prompt]]  # the action, and any adjustment on top of it
    _adjustment: Flow[None] | None

    def __init__(self, play: Play[Any], start: Snapshot, steps: Sequence[Step] = ()) -> None:
        """Replays the steps that followed the snapshot, and stops at the first that no longer fits."""
        self._play = play
        self.replayed: list[Step] = []
        self._load(start)
        self._next_action()
        for step in steps:
            if not self._replay(step):
                break
            self.replayed.append(step)

    @property
    def prompt(self) -> Prompt:
        return self._waiting[-1][1]

    @property
    def adjusting(self) -> bool:
        return self._adjustment is not None

    @property
    def wanted(self) -> range:
        """How many more dice the prompt needs."""
        if not isinstance(self.prompt, Throw):
            return range(0)
        count, had = self.prompt.count, len(self.gathered)
        return range(max(1, count.start - had), count.stop - had)

    def accepts(self, answer: object) -> bool:
        """A throw may come in batches."""
        if isinstance(self.prompt, Throw) and isinstance(answer, list | tuple):
            return replace(self.prompt, count=range(1, self.wanted.stop)).accepts(answer)
        return self.prompt.accepts(answer)

    def answer(self, answer: Any) -> Step:
        prompt, adjusting = self.prompt, self.adjusting
        step = Step(
            Kind.ANSWER, f"{prompt.title}: {prompt.name_of(answer)}", prompt.key, answer, adjusting=adjusting
        )
        if isinstance(prompt, Result) and prompt.settled_by(answer):
            step.settles, step.tale = True, prompt.tale
        self._untouched = False
        if isinstance(prompt, Throw) and not isinstance(answer, str):
            answer = self.gathered = (*self.gathered, *answer)
            if len(answer) not in prompt.count:
                return step
        self.gathered = ()
        step.snapshot = self._send(answer)
        if isinstance(self.prompt, Result):
            step.outcome = self.prompt.headline
        return step

    def throw(self, toss: Toss) -> Step:
        action = self.prompt.title
        step = self.answer(list(toss.dice))
        step.toss, step.action, step.corrected = toss, action, toss.first_read is not None
        return step

    def adjust(self) -> Step:
        """Before an action's first answer, the action starts again afterwards; later, it waits as it is."""
        assert self._play.adjust
        if self._untouched:
            self._load(self._start)
        self._adjustment = self._play.adjust(self.state)
        self._set_down, self.gathered, self._untouched = self.gathered, (), False
        self._waiting.append((self._adjustment, Prompt("", "")))
        return Step(Kind.ADJUST, "Adjust", adjusting=True, snapshot=self._send(None))

    def _replay(self, step: Step) -> bool:
        if step.kind is Kind.ADJUST:
            if self._play.adjust is None or self.adjusting:
                return False
            self.adjust()
            return True
        key, answer = step.key, step.answer
        if not self._fits(key, answer):
            key, answer = self._play.migrate_answer(self.state, self.prompt, key, answer)
        if not self._fits(key, answer):
            return False
        self.answer(answer)
        return True

    def _fits(self, key: str, answer: object) -> bool:
        return key == self.prompt.key and self.accepts(answer)

    def _load(self, start: Snapshot) -> None:
        self._start = start
        self.state = state_from(self._play, start)
        self.gathered, self._set_down, self._waiting, self._adjustment = (), (), [], None

    def _send(self, answer: object) -> Snapshot | None:
        """Returns the state, if this answer ended the action."""
        flow, _ = self._waiting.pop()
        try:
            self._waiting.append((flow, flow.send(answer)))
        except StopIteration:
            if flow is self._adjustment:
                self._adjustment, self.gathered = None, self._set_down
            if not self._waiting:
                self._start = snapshot_of(self._play, self.state)
                self._next_action()
                return self._start
        return None

    def _next_action(self) -> None:
        self._untouched = True
        for _ in range(MOST_SILENT_ACTIONS):
            flow = self._play.act(self.state)
            if (prompt := next(flow, None)) is not None:
                self._waiting = [(flow, prompt)]
                return
        raise RuntimeError("the game asks nothing, and never ends")
