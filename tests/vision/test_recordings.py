import pytest

from tests.vision.recorded import RECORDINGS, check

LABELLED = sorted(
    file for file in RECORDINGS.rglob("*.*") if file.suffix != ".json" and file.with_suffix(".json").exists()
)


@pytest.mark.parametrize("recording", LABELLED, ids=lambda file: file.relative_to(RECORDINGS).as_posix())
def test_is_read_as_its_truth_file_says(recording):
    check(recording)


def test_no_truth_file_lacks_its_recording():
    assert LABELLED
    assert {file.with_suffix(".json") for file in LABELLED} == set(RECORDINGS.rglob("*.json"))
