"""What the tray says and offers when a game fails or the saved games are damaged."""

import logging
import traceback
from functools import partial

from firmware.app.lobby import Lobby
from firmware.app.pages import Item, Pages, menu
from firmware.errors import Refusal
from firmware.store.files import Damaged
from firmware.store.steps import Save
from firmware.store.store import Store

log = logging.getLogger(__name__)


class Recovery:
    def __init__(self, store: Store, pages: Pages, lobby: Lobby) -> None:
        self._store, self._pages, self._lobby = store, pages, lobby

    def recover(self, error: Exception) -> None:
        """Returns to the last saved step. If that fails too, waits for the player, so that nothing loops."""
        save, was_playing = self._lobby.save, self._lobby.table is not None
        self._lobby.home()
        if isinstance(error, Damaged):
            self._store.set_damaged_aside()
            self.report_damage()
        elif isinstance(error, Refusal):
            self._pages.read("Cannot go on", [str(error)])
        else:
            place = traceback.extract_tb(error.__traceback__)[-1]
            log.error("%r in %s, line %s", error, place.filename, place.lineno, extra={"error": error})
            if save and was_playing:
                self._reopen(save)
            elif save:
                self._offer_to_step_back(save)
            self._pages.notice = "Something went wrong. Back at the last saved step"

    def report_damage(self) -> None:
        if (damage := self._store.damage) is None:
            return
        items: list[Item] = [("Restore the backup", partial(self._settle, True))] if damage.has_backup else []
        items.append(("Start afresh", partial(self._settle, False)))
        page = menu("Saved games are damaged", items, note=[f"Kept in {damage.folder}"])
        page.must_answer = True
        self._pages.start(page)

    def _settle(self, restore: bool) -> None:
        self._store.settle_damage(restore)
        self._lobby.resume()

    def _reopen(self, save: Save) -> None:
        try:
            self._lobby.open(save)
        except Exception:
            self._lobby.home()
            self._offer_to_step_back(save)

    def _offer_to_step_back(self, save: Save) -> None:
        def step_back() -> None:
            self._store.journal(save).undo()
            self._lobby.open(save)

        items: list[Item] = [("Undo its last step", step_back), ("Leave it", self._lobby.leave)]
        self._pages.push(menu("Game stuck", items, note=["The game will not open."]))
