import pytest

from tests.vision.recorded import RECORDINGS, check
from tests.vision.shortfalls import still_asked

LABELLED = sorted(
    file for file in RECORDINGS.rglob("*.*") if file.suffix != ".json" and file.with_suffix(".json").exists()
)
STILL_ASKED = {
    "o4/004.jpg": "a black 1 in a block of black dice",
    "o5/001.jpg": "a wide lens, on a flat die",
    "o5/019.jpg": "the camera's own reflection, with no blink",
    "o6/006.jpg": "clear dice in glare, with no blink",
}


@pytest.mark.parametrize("recording", LABELLED, ids=lambda file: file.relative_to(RECORDINGS).as_posix())
def test_is_read_as_its_truth_file_says(recording, request):
    if reason := STILL_ASKED.get(recording.relative_to(RECORDINGS).as_posix()):
        request.applymarker(still_asked(reason))
    check(recording)


def test_no_truth_file_lacks_its_recording():
    assert LABELLED
    assert {file.with_suffix(".json") for file in LABELLED} == set(RECORDINGS.rglob("*.json"))
