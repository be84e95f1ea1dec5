"""The histogram of faces on the tray's own screen."""

from firmware.app.dialogue import Dialogue, GoBack, choice
from firmware.store.store import Store
from rules.core.fairness import Fairness
from rules.core.prompts import Prompt


def show_fairness(store: Store) -> Dialogue[None]:
    span = yield choice("Are the dice fair?", ["Tonight", "All time"])
    fairness = Fairness(store.face_counts(tonight=span == "Tonight"))
    yield Prompt("fairness", span, bars=fairness.bars, note=[fairness.verdict, *fairness.explanation])
    raise GoBack
