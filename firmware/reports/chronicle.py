"""A game as a Markdown chronicle."""

import re
from collections.abc import Iterable, Iterator, Sequence

from firmware.app.conversation import state_from
from firmware.errors import Refusal
from firmware.store.archive import Archive
from firmware.store.steps import Save
from rules.core.game import Game


def as_markdown(archive: Archive, games: Sequence[Game], save_id: int | None = None) -> Iterator[str]:
    """Writes the chronicle of that save, or else of the last game that has anything to tell."""
    by_id = {game.id: game for game in games}
    saves = [save for save in archive.games() if save.game in by_id and save_id in (None, save.id)]
    if not saves and save_id is not None:
        raise Refusal(f"there is no saved game {save_id}; 'yuletray export --list' shows them")
    if not saves:
        return iter(
            ["# Yuletray\n\nNo whole game has been played yet. Quick rolls are in the JSON and the CSV.\n"]
        )
    save = next((save for save in saves if any(archive.tales(save))), saves[0])
    return _chronicle(archive, by_id[save.game], save)


def _chronicle(archive: Archive, game: Game, save: Save) -> Iterator[str]:
    assert game.whole
    play = game.whole()
    sheets = play.chronicle(state_from(play, archive.snapshot(save)))
    yield f"# {game.title}\n\n*{_text(save.summary)}*\n"
    for sheet in sheets:
        yield from _section(sheet.title, sheet.lines)
    yield from _section("As it happened", archive.tales(save))


def _section(title: str, lines: Iterable[str]) -> Iterator[str]:
    for place, line in enumerate(lines):
        if place == 0:
            yield f"\n## {_text(title)}\n\n"
        yield f"- {_text(line)}\n"


def _text(words: str) -> str:
    """Escapes whatever Markdown or HTML would act on, so that a name stays a name."""
    words = re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", words)
    return re.sub(r"^(\d*)([-+]|(?<=\d)[.)])", r"\1\\\2", words)
