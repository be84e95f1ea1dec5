"""The game on the screen: its prompt, with what the tray adds to every throw and every result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from display.layout import fits_beside
from firmware.app.dice_entry import correct_die
from firmware.app.intake import Intake
from firmware.app.pages import Item, Page, Pages, menu
from firmware.app.preferences import Preferences
from firmware.app.results import shows_result
from firmware.app.session import Session
from firmware.store.steps import Save, Step, Toss
from rules.core.dice import MOST_DICE, Dice
from rules.core.prompts import ACCEPT, End, Mend, Option, Result, Throw
from rules.core.words import dice_count

TYPE = Option("tray:type", "Type it in")
READY = Option("tray:ready", "Ready to throw")
CORRECT = Option("tray:correct", "Correct a die")


class Table:
    def __init__(
        self,
        save: Save,
        session: Session,
        pages: Pages,
        preferences: Preferences,
        faults: Mapping[str, str],
        leave: Callable[[], None],
    ) -> None:
        self.save, self.session = save, session
        self._pages, self._preferences, self._faults, self._leave = pages, preferences, faults, leave
        self._held: Toss | None = None  # a re-roll that landed before it was asked for

    def show(self) -> None:
        prompt = self.session.prompt
        if isinstance(prompt, Throw):
            page = self._throw_page(prompt, ready=not self._preferences.confirm_throws)
        elif isinstance(prompt, Result):
            page = self._result_page(prompt)
        elif isinstance(prompt, End):
            page = Page(prompt, lambda _: self._leave(), footer="OK: leave the game")
        else:
            page = Page(prompt, self._answer)
        self._start(page)
        self._pages.notice = self.session.notice
        if self._held and isinstance(prompt, Throw | Result):
            held, self._held = self._held, None
            if isinstance(prompt, Throw):
                self._intake(self.session.now.wanted).count(held)

    def undo(self) -> None:
        self._held = None
        if self.session.journal.undoable is None:
            self._pages.notice = "Nothing to undo"
        else:
            self.session.undo()
            self.show()

    def redo(self) -> None:
        self.session.redo()
        self.show()

    def adjust(self, mistake: Step | None = None) -> None:
        self.session.adjust(mistake)
        self.show()

    def _start(self, page: Page) -> None:
        page.on_back, page.shows_result = self._back, shows_result(self.session.prompt)
        self._pages.start(page)

    def _back(self) -> None:
        """Steps back within the action. Only a hold goes further, so that idle presses cost nothing."""
        session = self.session
        leaving_a_run = self.save.quick and isinstance(session.prompt, Result) and session.last_jump
        if session.steps and not leaving_a_run:
            self.undo()
        elif self.save.quick or session.journal.undoable is None:
            self._leave()
        else:
            self._pages.notice = "Hold Back: undo. Hold OK: menu"

    def _answer(self, answer: object) -> None:
        self.session.answer(answer)
        self.show()

    def _deliver(self, toss: Toss) -> None:
        self.session.throw(toss)
        self.show()

    def _intake(self, needed: range) -> Intake:
        return Intake(self._pages, needed, self._preferences.dice_at_hand, self._deliver)

    def _throw_page(self, prompt: Throw, ready: bool) -> Page:
        intake, gathered = self._intake(self.session.now.wanted), self.session.now.gathered

        def answered(answer: str) -> None:
            if answer == TYPE.id:
                intake.type_in()
            elif answer == READY.id:
                self._start(self._throw_page(prompt, ready=True))
            else:
                self._answer(answer)

        shown = _worded(prompt, intake.wanted, gathered)
        offers = () if gathered else prompt.options
        shown = replace(shown, note=[self._faults.get("camera", ""), *shown.note], options=[TYPE, *offers])
        if ready:
            return Page(shown, answered, intake)
        return Page(replace(shown, options=[READY, *shown.options], headline="OK, then throw"), answered)

    def _result_page(self, prompt: Result) -> Page:
        throws = self.session.throws if prompt.dice else []
        accept = [] if prompt.option(ACCEPT) else [Option(ACCEPT, "OK")]
        offers = list(map(_with_chance, prompt.options)) if self._preferences.show_odds else prompt.options
        shown = replace(prompt, options=[*accept, *offers, *[CORRECT] * bool(throws)])
        page = Page(
            shown, lambda answer: self._correct(throws) if answer == CORRECT.id else self._answer(answer)
        )
        mends = [offer for offer in offers if isinstance(offer, Mend)]
        wanted = [offer for offer in mends if offer.reroll or offer.helps]
        needed, next_title = (range(0), "") if self._preferences.confirm_throws else self._next_throw()
        intake = self._intake(needed)
        if wanted and not self._preferences.confirm_throws:
            intake.sort = partial(self._reroll_or_next, intake, wanted)
        if intake.needed or intake.sort:
            page.catcher = intake
        if wanted or (mends and not intake.needed):
            page.footer = f"↓ {(wanted or mends)[0].text}" + "…" * (len(mends) > 1)
        elif intake.needed:
            page.footer = _invitation(intake.wanted, "" if next_title == prompt.title else next_title)
        return page

    def _next_throw(self) -> tuple[range, str]:
        """How many dice the next prompt wants, if any, and its title."""
        try:
            then = self.session.after_accepting()
        except Exception:  # the game's fault is reported if the result is really accepted
            return range(0), ""
        return then.wanted, then.prompt.title

    def _reroll_or_next(self, intake: Intake, mends: Sequence[Mend], toss: Toss) -> None:
        def mend(offer: Mend) -> None:
            self._held = toss if offer.reroll else None
            self._answer(offer.id)

        fitting = [offer for offer in mends if offer.helps or 0 < len(toss.dice) <= offer.reroll]
        items: list[Item] = [("The next roll", partial(intake.count, toss))] if intake.needed else []
        items += [(offer.text, partial(mend, offer)) for offer in fitting]
        items.append(("Ignore them", self._pages.close_all))
        self._pages.push(menu("What are these for?", items, dice=toss.dice[:MOST_DICE]))

    def _correct(self, throws: Sequence[Step]) -> None:
        throw, *earlier = throws

        def corrected(dice: Dice) -> None:
            if list(dice) != throw.answer:
                self.session.correct(throw, dice)
            self.show()

        more = ("An earlier throw", partial(self._correct, earlier)) if earlier else None
        correct_die(self._pages, tuple(throw.answer), corrected, more)


def _invitation(wanted: range, title: str) -> str:
    """Says whose throw comes next, where there is room beside OK."""
    count = wanted[0] if len(wanted) == 1 else "again"
    titled = [f"throw {count}: {title}", f"next: {title}"] if title else []
    return next((text for text in titled if fits_beside(text, "OK")), f"or throw {count}")


def _with_chance(offer: Option) -> Option:
    return (
        replace(offer, text=f"{offer.text} {offer.odds}") if isinstance(offer, Mend) and offer.odds else offer
    )


def _worded(prompt: Throw, wanted: range, gathered: Dice) -> Throw:
    """Says how many dice to throw now, and draws a blank for each whose owner matters."""
    call = (
        "Throw any dice" if len(wanted) == MOST_DICE else f"Throw {dice_count(wanted).replace(' to ', '-')}"
    )
    note = list(prompt.note)
    if gathered:
        of = f" of {prompt.count[0]}" if len(prompt.count) == 1 else " thrown"
        note = [f"{len(gathered)}{of}, {sum(gathered)} so far"]
        call = f"Throw {wanted[0]} more" if len(wanted) == 1 else "Throw the rest"
    elif wanted[-1] < prompt.count[0]:
        note.insert(0, f"The first of {prompt.count[0]}")
    if prompt.labels and not prompt.dice:
        prompt = replace(prompt, dice=(0,) * wanted[0], labels=prompt.labels[len(gathered) :])
    if prompt.headline:
        return replace(prompt, note=note if prompt.default else [*note, call])  # with a default, OK will do
    return replace(prompt, headline=call, note=note)
