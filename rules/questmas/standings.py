"""The Skalds by glory, and whose turn it is."""

from rules.core.board import Piece
from rules.core.prompts import Prompt
from rules.questmas.state import HONOUR, QuestmasNight, Skald


def standings(night: QuestmasNight, prompt: Prompt) -> list[Piece]:
    counted = "glory" if HONOUR.of(night.rules) == "kept" else "glory earned"

    def piece(skald: Skald) -> Piece:
        hero = skald.hero
        lines = [f"{night.score(hero)} {counted}"] if hero else []
        if hero and night.story and night.story.teller == skald.seat:
            lines.append(f"fallout {hero.fallout}/{hero.limit}")
        return Piece(str(skald.seat), skald.name, "Skalds", lines=lines, active=skald.seat == _turn(night))

    ranked = sorted(night.playing, key=lambda skald: -night.score(skald.hero) if skald.hero else 0)
    return list(map(piece, ranked))


def _turn(night: QuestmasNight) -> int | None:
    """Return the seat that makes a hero, offers a story or tells one. The bidding is everyone's."""
    if night.unmade:
        return night.unmade[0]
    if night.story:
        return night.story.teller
    if night.resting or night.feasting:
        return None
    return next((skald.seat for skald in night.left_of(night.offerer) if skald.hero), None)
