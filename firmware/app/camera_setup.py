"""The screens that set a camera up: learning its mount, and calibrating."""

from collections.abc import Callable
from functools import partial

from firmware.app.pages import Item, Page, Pages, menu
from firmware.app.ports import CalibrationStep, Camera, StepReport
from firmware.store.steps import Source
from rules.core.dice import exactly
from rules.core.prompts import Option, Prompt, Throw
from vision.reading import Mount, Reading

INSTRUCTIONS = {
    CalibrationStep.EMPTY: "Empty the tray, and stand back.",
    CalibrationStep.SAMPLE: "Throw five dice, and move them well apart.",
    CalibrationStep.LEFT: "Leave one die only, against the wall on your left.",
}


class MountLesson:
    """Until this is over the camera reads as if from under, so that from over a 6 comes as a 1."""

    wanted = exactly(1)

    def __init__(self, pages: Pages, learned: Callable[[Mount], None]) -> None:
        self._pages, self._learned = pages, learned
        options = [Option(mount, f"Camera is {mount} the dice") for mount in Mount]
        note = ["One die, 6 up, so that the tray learns where its camera is."]
        prompt = Throw(
            "mount", "Camera set-up", self.wanted, headline="Put down a 6", note=note, options=options
        )
        self.page = Page(prompt, lambda mount: self._learn(Mount(mount)), self, must_answer=True)

    def land(self, reading: Reading, source: Source) -> None:
        values = [die.value for die in reading.dice if die.thrown]
        if reading.sure and values in ([6], [1]):
            self._learn(Mount.UNDER if values == [6] else Mount.OVER)
        else:
            self._pages.notice = "Just one die, with 6 up"

    def type_in(self, first: int) -> None:
        """A typed die says nothing about the camera."""

    def _learn(self, mount: Mount) -> None:
        self._pages.remove(self.page)
        self._pages.notice = f"Camera: {mount} the dice"
        self._learned(mount)


class Calibrator:
    def __init__(self, pages: Pages, camera: Camera, then: Callable[[], None]) -> None:
        self._pages, self._camera, self._then = pages, camera, then

    def ask(self, step: CalibrationStep = CalibrationStep.EMPTY, advice: tuple[str, ...] = ()) -> None:
        title = f"Calibrate: {step.value} of {len(CalibrationStep)}"
        items: list[Item] = [("Done: look now", partial(self._look, step))]
        self._pages.push(menu(title, items, note=[*advice, INSTRUCTIONS[step]]))

    def _look(self, step: CalibrationStep) -> None:
        waiting = Page(
            Prompt("looking", "Calibrate", headline="Looking", note=["Keep still."]), lambda _: None
        )
        self._pages.pop()
        self._pages.push(waiting)
        self._camera.calibrate(step, partial(self._looked, step, waiting))

    def _looked(self, step: CalibrationStep, waiting: Page, report: StepReport) -> None:
        if waiting not in self._pages:
            return
        self._pages.remove(waiting)
        if not report.done:
            self.ask(step, report.advice)
        elif step is not CalibrationStep.LEFT:
            self.ask(CalibrationStep(step.value + 1), report.advice)
        else:
            self._pages.push(
                menu("Calibrated", [("OK", self._then)], note=report.advice or ["The tray is ready."])
            )
