"""From recorded pixels and presses on pins, through the real loop, to the bytes on the OLED's bus."""

from functools import partial
from pathlib import Path

from firmware.devices.camera.sources import Clip
from firmware.media.pictures import load_picture
from tests.appliance import Appliance

RECORDED = Path(__file__).parents[1] / "recordings/o1"


def test_a_clip_becomes_a_total_on_the_panel(tmp_path, monkeypatch):
    monkeypatch.setattr("firmware.devices.camera.sources.Clip", partial(Clip, sleep=lambda seconds: None))
    with Appliance(tmp_path) as box:
        box.start("--camera", str(RECORDED / "clip-3.mp4")).choose("Free roll")
        box.until(lambda: any(face.value for face in box.tray.screen.faces))
        assert sorted(face.value for face in box.on_panel().faces) == [2, 4]
        assert "6" in box.on_panel().text


def test_a_picture_becomes_a_verdict_on_the_panel(tmp_path):
    with Appliance(tmp_path, settings="") as box:
        box.rig.scene = load_picture(RECORDED / "empty.jpg")
        box.start("--mount", "under").choose("Questmas", "hallenge")
        box.rig.wait_frames(20)
        box.rig.scene = load_picture(RECORDED / "001.jpg")
        box.until(lambda: box.tray.screen.total)
        screen = box.on_panel()
    assert ([face.value for face in screen.faces], screen.total) == ([3, 2, 1, 5, 2], 13)
    assert "expertly" in screen.text.lower()
