import subprocess
import sys

import numpy as np
import pytest

pytestmark = pytest.mark.real_camera

CAPTURE = """
import sys, numpy, picamera2
with picamera2.Picamera2() as camera:
    camera.configure(camera.create_video_configuration({"format": "RGB888", "size": (320, 240)}))
    camera.start()
    numpy.save(sys.argv[1], camera.capture_array())
"""


def test_a_new_python_sees_the_scene_through_the_real_picamera2(virtual_scene, tmp_path):
    scene = np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8)
    virtual_scene(scene)
    subprocess.run([sys.executable, "-I", "-c", CAPTURE, tmp_path / "seen.npy"], check=True, timeout=120)
    assert np.array_equal(np.load(tmp_path / "seen.npy"), scene)
