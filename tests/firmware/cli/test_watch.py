import json

import pytest
from PIL import Image

from firmware.cli.main import main
from tests.vision.recorded import RECORDINGS
from tests.vision.staged import EMPTY, die, shot

CLIP = RECORDINGS / "o1/clip-1.mp4"


def watch(capfd, clip):
    status = main(["watch", str(clip), "--json"])
    out, err = capfd.readouterr()
    return status, [json.loads(line) for line in out.splitlines()], err


def test_prints_a_line_a_roll_with_no_calibration_and_any_file_name(capfd, tmp_path):
    truth = json.loads(CLIP.with_suffix(".json").read_text())
    clip = tmp_path / "jól %d \udcff.mp4"
    clip.write_bytes(CLIP.read_bytes())
    status, (line,), err = watch(capfd, clip)
    assert (status, err, line["sure"]) == (0, "", True)
    assert [sorted(die["value"] for die in line["dice"] if die["thrown"])] == truth["rolls"]
    assert -3 <= line["frame"] - truth["rest_frames"][0] <= 7


def test_a_folder_of_frames_in_counting_order_with_a_cocked_die(capfd, tmp_path):
    frames = [EMPTY] * 3 + [shot(die(4, 20, 0, lean=0.6))] * 17 + [shot(die(4, 20, 0))] * 6
    for index, frame in enumerate(frames):
        Image.fromarray(frame).save(tmp_path / f"frame{index}.bmp")
    (tmp_path / "notes.txt").write_text("not a frame")
    _, (cocked, flat), _ = watch(capfd, tmp_path)
    assert (cocked["sure"], cocked["problem"]) == (False, "cocked")
    assert (flat["sure"], flat["total"]) == (True, 4) and flat["frame"] > 20


@pytest.mark.parametrize("content", [None, b"", b"some words", CLIP.read_bytes()[:300]], ids=range(4))
def test_a_bad_clip_is_one_line(capfd, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.mp4").write_bytes(content)
    status, lines, err = watch(capfd, tmp_path / "bad.mp4")
    assert (status, lines, err.count("\n")) == (1, [], 1) and "bad.mp4" in err


@pytest.mark.parametrize("name", ["roll.jpg", "roll.png"])
def test_one_picture_is_sent_to_read(capfd, tmp_path, name):
    Image.fromarray(shot(die(4, 20, 0))).save(tmp_path / name)
    status, lines, err = watch(capfd, tmp_path / name)
    assert (status, lines, err.count("\n")) == (1, [], 1) and "yuletray read" in err


def test_a_folder_with_no_frames_is_one_line(capfd, tmp_path):
    status, _, err = watch(capfd, tmp_path)
    assert status == 1 and "no pictures" in err


def test_a_video_with_no_frames_while_the_dice_lie_still(capfd):
    status, lines, _ = watch(capfd, RECORDINGS / "misreads/still-frames-dropped.mp4")
    assert status == 0 and [[die["value"] for die in line["dice"]] for line in lines] == [
        [3, 4, 1],
        [5, 3, 6],
    ]
    assert [line["frame"] for line in lines] == pytest.approx([31, 92], abs=3)


def test_a_video_that_is_cut_short_gives_its_rolls_and_says_so(capfd):
    status, (line,), err = watch(capfd, RECORDINGS / "misreads/cut-short.mp4")
    assert (status, line["total"], err.count("\n")) == (1, 8, 1) and "ends early" in err
