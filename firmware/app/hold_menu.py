"""The menu behind holding OK."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from firmware.app.pages import Item, Page, Pages, menu
from firmware.app.table import Table
from firmware.store.journal import Journal
from firmware.store.steps import Kind
from rules.core.game import Sheet
from rules.core.prompts import ACCEPT

HISTORY_STEPS = 100


def hold_menu(
    pages: Pages, table: Table | None, leave: Callable[[], None], tray_items: Sequence[Item]
) -> Page:
    if table is None:
        return menu("Menu", [*tray_items, ("Close", pages.pop)])
    session, journal = table.session, table.session.journal
    items: list[Item] = []
    if sheets := session.play.sheets(session.now.state):
        items.append(("Sheets", partial(_show_sheets, pages, sheets)))
    items.append(
        ("History", lambda: pages.read("History, latest first", history(journal) or ["Nothing yet."]))
    )
    if journal.undoable:
        items.append(("Undo", table.undo))
    if journal.redoable:
        items.append(("Redo", table.redo))
    if session.play.adjust and not session.now.adjusting:
        items.append(("Adjust", table.adjust))
    return menu("Menu", [*items, *tray_items, ("Save and leave", leave)])


def history(journal: Journal) -> list[str]:
    lines = []
    for step in islice(journal.steps(), HISTORY_STEPS):
        if step.kind is Kind.ANSWER and not (step.settles and step.answer == ACCEPT):
            outcome = f" - {step.outcome}" if step.outcome and step.roll else ""
            lines.append(("Adjusted " if step.adjusting else "") + step.label + outcome)
    return lines


def _show_sheets(pages: Pages, sheets: Sequence[Sheet]) -> None:
    if len(sheets) == 1:
        pages.read(sheets[0].title, sheets[0].lines)
    else:
        pages.push(
            menu("Sheets", [(sheet.title, partial(pages.read, sheet.title, sheet.lines)) for sheet in sheets])
        )
