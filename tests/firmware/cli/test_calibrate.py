import json
import shutil

from PIL import Image

from firmware.cli.main import main
from tests.vision.recorded import RECORDINGS, picture, values_of

RIG = RECORDINGS / "o1"


def calibrate(out, *words, empty=RIG / "empty.jpg", sample=RIG / "sample.jpg"):
    return main(["calibrate", *map(str, ("--empty", empty, "--sample", sample, "--out", out, *words))])


def values_read(capsys, *words):
    capsys.readouterr()
    main(["read", str(RIG / "001.jpg"), "--json", *map(str, words)])
    return [die["value"] for die in json.loads(capsys.readouterr().out)["dice"]]


def test_the_mount_is_the_flags_else_the_calibrations(capsys, tmp_path):
    file, under = tmp_path / "new/tray.json", values_of("o1/001.jpg")
    assert calibrate(file, "--mount", "over") == 0
    assert sorted(values_read(capsys, "--calibration", file)) == sorted(7 - value for value in under)
    assert values_read(capsys, "--calibration", file, "--mount", "under") == under


def test_says_what_to_fix(capsys, tmp_path):
    for name in ("empty", "sample"):
        Image.fromarray(picture(f"o1/{name}.jpg") // 4).save(tmp_path / f"{name}.bmp")
    assert (
        calibrate(tmp_path / "tray.json", empty=tmp_path / "empty.bmp", sample=tmp_path / "sample.bmp") == 0
    )
    assert "too dark" in capsys.readouterr().out


def test_a_sample_with_no_dice_saves_nothing(capsys, tmp_path):
    assert calibrate(tmp_path / "tray.json", sample=RIG / "empty.jpg") == 1
    assert "no dice" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_picture_is_not_overwritten(tmp_path):
    sample = shutil.copyfile(RIG / "sample.jpg", tmp_path / "sample.jpg")
    assert calibrate(sample, sample=sample) == 1
    assert sample.read_bytes() == (RIG / "sample.jpg").read_bytes()
