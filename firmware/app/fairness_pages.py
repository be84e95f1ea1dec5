"""The histogram of faces on the tray's own screen."""

from functools import partial

from firmware.app.pages import Page, Pages, menu
from firmware.store.store import Store
from rules.core.fairness import Fairness
from rules.core.prompts import Prompt


def ask_fairness(pages: Pages, store: Store) -> None:
    def show(title: str, tonight: bool) -> None:
        fairness = Fairness(store.face_counts(tonight))
        prompt = Prompt("fairness", title, bars=fairness.bars, note=[fairness.verdict, *fairness.explanation])
        pages.push(Page(prompt, lambda _: pages.pop()))

    spans = {"Tonight": True, "All time": False}
    pages.push(
        menu("Are the dice fair?", [(span, partial(show, span, tonight)) for span, tonight in spans.items()])
    )
