"""Dice by hand: typing a roll, and correcting a die."""

from collections.abc import Callable
from functools import partial

from firmware.app.pages import Item, Page, Pages, menu
from rules.core.dice import FACES, Dice
from rules.core.prompts import Number

DONE = 0
TYPING = "type-die"


def type_dice(pages: Pages, count: range, then: Callable[[Dice], None], so_far: Dice = ()) -> None:
    """One page a die, so that Back steps back through them."""
    if len(so_far) == count[-1]:
        return then(so_far)

    def typed(value: int) -> None:
        if value == DONE:
            then(so_far)
        else:
            type_dice(pages, count, then, (*so_far, value))

    enough = len(so_far) in count
    prompt = Number(
        TYPING,
        f"Type die {len(so_far) + 1}" + (f" of {count[0]}" if len(count) == 1 else ""),
        DONE if enough else FACES[0],
        FACES[-1],
        DONE if enough else 3,
        dice=so_far + (0,) * max(1, count[0] - len(so_far)),
        marked=[len(so_far)],
        words={DONE: "Done"},
        wraps=True,
    )
    return pages.push(Page(prompt, typed))


def ask_face(pages: Pages, dice: Dice, place: int, then: Callable[[Dice], None]) -> None:
    prompt = Number(
        "face", f"Die {place + 1} shows", 1, 6, dice[place], dice=dice, marked=[place], wraps=True
    )
    pages.push(Page(prompt, lambda value: then((*dice[:place], value, *dice[place + 1 :]))))


def correct_die(pages: Pages, dice: Dice, then: Callable[[Dice], None], more: Item | None = None) -> None:
    """Asks which die, then what it shows. `more` is a last entry, leading to other dice."""
    items: list[Item] = [
        (f"Die {place + 1}: {value}", partial(ask_face, pages, dice, place, then))
        for place, value in enumerate(dice)
    ]
    if more:
        items.append(more)
    if len(items) == 1:
        items[0][1]()
    else:
        pages.push(menu("Which die is wrong?", items, dice=dice))
