"""The menu behind holding OK."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware.app.history import details, history, line_of
from firmware.app.pages import Item, Page, Pages, menu
from firmware.app.table import Table
from firmware.store.account import LoggedStep
from rules.core.game import Sheet


def hold_menu(
    pages: Pages, table: Table | None, leave: Callable[[], None], tray_items: Sequence[Item]
) -> Page:
    if table is None:
        return menu("Menu", [*tray_items, ("Close", pages.pop)])
    session, journal = table.session, table.session.journal
    items: list[Item] = []
    if sheets := session.play.sheets(session.now.state):
        items.append(("Sheets", partial(_show_sheets, pages, sheets)))
    items.append(("History", partial(_list_history, pages, table)))
    if journal.undoable:
        items.append(("Undo", table.undo))
    if journal.redoable:
        items.append(("Redo", table.redo))
    if session.play.adjust and not session.now.adjusting:
        items.append(("Adjust", table.adjust))
    return menu("Menu", [*items, *tray_items, ("Save and leave", leave)])


def _list_history(pages: Pages, table: Table) -> None:
    steps: list[Item] = [
        (line_of(logged), partial(show_step, pages, table, logged))
        for logged in history(table.session.journal)
    ]
    pages.push(
        menu("History, latest first", [("Close", pages.pop), *steps], note=[] if steps else ["Nothing yet."])
    )


def show_step(pages: Pages, table: Table, logged: LoggedStep) -> None:
    session = table.session
    items: list[Item] = [("Close", pages.pop)]
    if session.play.adjust and not session.now.adjusting:
        items.append(("Put it right", partial(table.adjust, logged.step)))
    pages.push(menu("What it did", items, note=details(session, logged)))


def _show_sheets(pages: Pages, sheets: Sequence[Sheet]) -> None:
    if len(sheets) == 1:
        pages.read(sheets[0].title, sheets[0].lines)
    else:
        pages.push(
            menu("Sheets", [(sheet.title, partial(pages.read, sheet.title, sheet.lines)) for sheet in sheets])
        )
