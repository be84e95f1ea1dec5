import os
import sys

import numpy as np
import pytest

from firmware.devices.camera.base import CameraTrouble, Optics
from firmware.devices.camera.ribbon import RibbonCamera
from firmware.settings.sections import CameraSettings
from tests.firmware.devices.fake_picamera2 import Rig

SCENE = np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8)
SMALL = CameraSettings(width=320, height=240)  # a width that needs padding


@pytest.fixture
def rig(monkeypatch):
    return Rig(SCENE).install(monkeypatch)


@pytest.mark.parametrize("model", ["imx219", "imx708", "imx708_wide"])
def test_frames_are_the_whole_view_in_full_range_and_outlive_their_buffers(rig, model):
    rig.model = model
    with RibbonCamera(SMALL) as camera:
        frames = [camera.frame()[0] for _ in range(10)]
        assert (camera.focus_range is None) == (model == "imx219")
    assert all(np.array_equal(frame, SCENE) for frame in frames)
    assert not rig.cameras[0].is_open


def test_the_frame_after_an_adjustment_already_has_it(rig):
    with RibbonCamera(SMALL) as camera:
        before, _ = camera.frame()
        camera.adjust(Optics(exposure_us=1000))
        assert camera.frame()[0].mean() < before.mean() / 2


def test_a_pause_keeps_the_buffers(rig):
    with RibbonCamera(SMALL) as camera:
        pool = rig.cameras[0].pool
        camera.pause()
        assert not rig.cameras[0].started
        camera.start()
        assert np.array_equal(camera.frame()[0], SCENE)
    assert [opened.pool is pool for opened in rig.cameras] == [True]


@pytest.mark.parametrize(
    ("change", "words", "lasting"),
    [
        ({"model": None}, "switch off and check its cable", True),
        ({"model": None, "no_camera_error": RuntimeError}, "switch off and check its cable", True),
        ({"busy": True}, "busy", False),
        ({"stalled": True}, "stopped sending", False),
        ({"out_of_memory": True}, "reboot", False),
    ],
)
def test_each_failure_is_named_and_leaks_nothing(rig, change, words, lasting):
    vars(rig).update(change)
    files = len(os.listdir("/dev/fd"))  # noqa: PTH208
    with pytest.raises(CameraTrouble, match=words) as caught, RibbonCamera(SMALL) as camera:
        camera.frame()
    assert caught.value.lasting == lasting
    assert len(os.listdir("/dev/fd")) <= files  # noqa: PTH208


def test_without_picamera2_it_points_to_a_webcam(monkeypatch):
    monkeypatch.setitem(sys.modules, "libcamera", None)
    with pytest.raises(CameraTrouble, match="--camera 0"):
        RibbonCamera(SMALL).start()
