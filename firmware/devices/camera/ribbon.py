"""The Pi's ribbon camera, through picamera2, with its exposure, gain and focus fixed."""

import os
import time
from collections.abc import Callable
from typing import Any

from firmware.devices.camera.base import CameraTrouble, Optics, Picture, Source
from firmware.settings.sections import CameraSettings

# Left to itself, libcamera picks a cropped sensor mode for a small picture. These see the whole floor.
FULL_VIEW_MODES = {"imx219": (1640, 1232), "imx708": (2304, 1296), "ov5647": (1296, 972)}
BUFFERS = 4
LATE_FRAMES = BUFFERS + 3  # new controls ride on a recycled buffer, and the sensor lags too
STALL_SECONDS = 2.0


class RibbonCamera(Source):
    def __init__(self, settings: CameraSettings, clock: Callable[[], float] = time.monotonic) -> None:
        self._settings = settings
        self._clock = clock
        self._optics = Optics()
        self._camera: Any = None
        self._mapped: Any = None
        self._size = settings.width, settings.height
        self._stale = 0

    def start(self) -> None:
        try:
            if self._camera is None:
                self._open()
            else:
                self._camera.set_controls(self._controls())
            self._camera.start()
        except RuntimeError as error:
            line = f"the camera is busy ({error}); stop whatever is using it, such as the yuletray service"
            raise CameraTrouble("Another program has the camera. Type the dice meanwhile.", line) from None
        except OSError as error:
            line = f"the camera cannot start ({error.strerror}); reboot, or set a smaller width and height"
            raise CameraTrouble("The camera failed. Switch off and on.", line) from None
        self._stale = LATE_FRAMES  # the lights and the lens settle meanwhile

    def frame(self) -> tuple[Picture, float]:
        while self._stale:
            self._capture().release()
            self._stale -= 1
        request = self._capture()
        try:
            width, height = self._size
            with self._mapped(request, "main", write=False) as mapped:
                # The one copy: the watcher keeps frames, and this buffer is about to be filled again.
                return mapped.array[:height, :width].copy(), self._clock()
        finally:
            request.release()

    def adjust(self, optics: Optics) -> None:
        if optics != self._optics:
            self._optics = optics
            if self._camera is not None:
                self._camera.set_controls(self._controls())
                self._stale = LATE_FRAMES

    def pause(self) -> None:
        """Keeps the buffers, since allocating them again can fail until a reboot."""
        self._camera.stop()

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            camera.cancel_all_and_flush()  # a capture that timed out would block the stop
            camera.close()

    def _open(self) -> None:
        try:
            import libcamera
            import picamera2
        except (ImportError, ValueError) as error:  # ValueError: pip's NumPy hides the system's
            remedy = "install python3-picamera2 with apt, or use a webcam with --camera 0"
            raise CameraTrouble(
                "No Pi camera. Type the dice, or start with --camera 0.",
                f"picamera2 does not load ({error}); {remedy}",
                True,
            ) from None
        if not picamera2.Picamera2.global_camera_info():
            line = "no ribbon camera was found at boot; switch off and check its cable, or use --camera 0"
            raise CameraTrouble(
                "No camera. Type the dice, or switch off and check the cable.", line, lasting=True
            )
        self._mapped = picamera2.MappedArray
        self._camera = camera = _acquire(picamera2.Picamera2)
        self.exposable = "ExposureTime" in camera.camera_controls
        if lens := camera.camera_controls.get("LensPosition"):
            self.focus_range = lens[0], lens[1]
        model = camera.camera_properties["Model"].split("_")[0]
        full_view = FULL_VIEW_MODES.get(model) or camera.sensor_resolution
        configuration = camera.create_video_configuration(
            main={"format": "RGB888", "size": self._size},  # blue first, as OpenCV has it
            sensor={"output_size": full_view, "bit_depth": 10},
            colour_space=libcamera.ColorSpace.Sycc(),  # grey from 0 to 255, not 16 to 235
            buffer_count=BUFFERS,
            controls=self._controls(),
        )
        camera.configure(configuration)
        self._size = camera.camera_configuration()["main"]["size"]

    def _controls(self) -> dict[str, object]:
        frame_us = max(1_000_000 // self._settings.fps, self._optics.exposure_us)
        wanted = {
            "ExposureTime": self._optics.exposure_us,
            "AnalogueGain": self._optics.gain,
            "ColourGains": (1.8, 1.8),  # any fixed pair: a drifting white balance would look like motion
            "FrameDurationLimits": (frame_us, frame_us),
            "AfMode": 0,
            "LensPosition": self._optics.lens_position,
        }
        return {name: value for name, value in wanted.items() if name in self._camera.camera_controls}

    def _capture(self) -> Any:
        try:
            return self._camera.capture_request(wait=STALL_SECONDS)
        except TimeoutError:
            line = "the camera has stopped sending pictures; if this goes on, switch off and check its cable"
            raise CameraTrouble("The camera stalled. Type the dice meanwhile.", line) from None


def _acquire(kind: Any) -> Any:
    """Picamera2's constructor leaks a pipe when it fails, and we may retry a busy camera all evening."""
    camera = kind.__new__(kind)
    try:
        camera.__init__()
    except RuntimeError:
        if hasattr(camera, "notifyme_w") and not camera.is_open:
            os.close(camera.notifyme_w)
        raise
    return camera
