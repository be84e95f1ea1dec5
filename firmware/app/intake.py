"""From what landed to dice that a game may use. Whatever is in doubt becomes a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Unpack

from firmware.app.dice_entry import ask_face, correct_die, type_dice
from firmware.app.pages import Item, Page, Pages, menu
from firmware.store.steps import Source, Toss
from rules.core import ask
from rules.core.dice import MOST_DICE, Dice, exactly
from rules.core.prompts import ChooseSeveral, Option
from rules.core.words import dice_count
from vision.reading import Problem, Reading

HINDRANCES = {
    Problem.COCKED: ("Cocked die", "Set it flat, or throw again."),
    Problem.OBSTRUCTED: ("In the way", "Leave only dice in the tray."),
}


def spots_of(reading: Reading) -> tuple[tuple[float, float], ...]:
    return tuple((spot.across, spot.down) for spot in reading.trouble)


@dataclass
class Intake:
    pages: Pages
    needed: range  # to finish the roll
    at_hand: int
    deliver: Callable[[Toss], None]
    sort: Callable[[Toss], None] | None = None  # asks what the dice are for, before they are counted

    @property
    def wanted(self) -> range:
        if len(self.needed) == 1:
            return exactly(min(self.needed[0], self.at_hand))
        return self.needed

    def land(self, reading: Reading, source: Source) -> None:
        thrown = [die for die in reading.dice if die.thrown]
        if not thrown and reading.sure:
            return
        self.pages.close_all()
        toss = Toss(tuple(die.value for die in thrown), source)
        doubted = [place for place, die in enumerate(thrown) if not die.sure]
        if reading.problem in HINDRANCES:
            self.pages.push(hindrance_page(self.pages, reading))
        elif reading.sure:
            self._known(toss)
        elif doubted and len(reading.trouble) <= len(doubted) and reading.problem is Problem.UNCLEAR:
            self._ask_about(toss, doubted, spots_of(reading))
        else:
            self._ask_about_all(toss, reading)

    def type_in(self, first: int | None = None) -> None:
        if self.needed:
            so_far = () if first is None else (first,)
            type_dice(self.pages, self.needed, lambda dice: self.deliver(Toss(dice, Source.TYPED)), so_far)

    def count(self, toss: Toss) -> None:
        """Delivers the dice if they are as many as were asked for, and asks otherwise."""
        seen = len(toss.dice)
        if seen in self.wanted:
            return self.deliver(toss)
        items = self._ways_out()
        if seen in self.needed:
            items.insert(0, ("Use these", partial(self.deliver, toss)))
        elif seen > self.needed[-1]:
            items.append(("Pick which count", partial(self._pick, toss)))
        elif seen:
            items.append((f"Keep, and throw {self.needed[0] - seen} more", partial(self.deliver, toss)))
        page = menu(
            f"Saw {dice_count(seen)}; need {dice_count(self.wanted)}", items, dice=toss.dice[:MOST_DICE]
        )
        page.catcher = self
        return self.pages.push(page)

    def _known(self, toss: Toss) -> None:
        (self.sort or self.count)(toss)

    def _ask_about(self, toss: Toss, doubted: Sequence[int], spots: tuple[tuple[float, float], ...]) -> None:
        if not doubted:
            return self._known(toss)
        place, *rest = doubted

        def carry_on(dice: Dice) -> None:
            gone = len(toss.dice) - len(dice)
            self._ask_about(_changed(toss, dice), [later - gone for later in rest], spots[1:])

        items: list[Item] = [
            ("Yes", partial(carry_on, toss.dice)),
            ("No", partial(ask_face, self.pages, toss.dice, place, carry_on)),
            ("Not a die", partial(carry_on, toss.dice[:place] + toss.dice[place + 1 :])),
        ]
        title = f"Is this die a {toss.dice[place]}?"
        return self._question(title, items, spots[:1], dice=toss.dice[:MOST_DICE], marked=[place])

    def _ask_about_all(self, toss: Toss, reading: Reading) -> None:
        def show(dice: Dice) -> None:
            self.pages.close_all()
            self._ask_about_all(_changed(toss, dice), reading)

        items: list[Item] = [
            ("Yes", partial(self._known, toss)),
            ("Correct a die", partial(correct_die, self.pages, toss.dice, show)),
        ]
        moved = ["The camera has moved: calibrate from the menu."] if reading.problem is Problem.MOVED else []
        if toss.dice:
            self._question(
                "Are these the dice?", items, spots_of(reading), dice=toss.dice[:MOST_DICE], note=moved
            )
        else:
            self._question("No dice made out", [], spots_of(reading), note=moved)
            self.pages.top.catcher = self

    def _question(
        self,
        title: str,
        items: list[Item],
        spots: tuple[tuple[float, float], ...],
        **extras: Unpack[ask.Extras],
    ) -> None:
        page = menu(title, items + self._ways_out(), **extras)
        page.spots = spots
        self.pages.push(page)

    def _ways_out(self) -> list[Item]:
        typing: list[Item] = [("Type it in", self.type_in)] if self.needed else []
        return [("Throw again", self.pages.close_all), *typing]

    def _pick(self, toss: Toss) -> None:
        dice = toss.dice[:MOST_DICE]
        options = [Option(str(place), f"Die {place + 1}: {value}") for place, value in enumerate(dice)]
        first = [option.id for option in options[: self.needed[-1]]]
        prompt = ChooseSeveral("pick-dice", "Which dice count?", options, first, self.needed, dice=dice)

        def picked(ids: list[str]) -> None:
            self.deliver(_changed(toss, tuple(dice[place] for place in sorted(map(int, ids)))))

        self.pages.push(Page(prompt, picked))


def hindrance_page(pages: Pages, reading: Reading) -> Page:
    """Shows where the trouble is, and hands any throw on to the page beneath."""
    title, remedy = HINDRANCES.get(reading.problem or Problem.OBSTRUCTED, HINDRANCES[Problem.OBSTRUCTED])
    page = menu(title, [("OK", pages.pop)], note=[remedy])
    page.catcher, page.spots = pages.top.catcher, spots_of(reading)
    return page


def _changed(toss: Toss, dice: Dice) -> Toss:
    return toss if dice == toss.dice else replace(toss, dice=dice, first_read=toss.first_read or toss.dice)
