"""Stands in for the Pi's dma_heap and image processor, between the real picamera2 and the real libcamera.

libcamera's virtual camera paces, stamps and recycles the frames, but gives only YUV from a fixed list of
files. So each buffer is painted over, in RGB888, from the folder that VIRTUAL_CAMERA_SCENE names:

    lit.npy    what the camera sees: rows of blue, green and red, as large as the stream
    dark.npy   optional: what it sees instead while the file `light` holds 0
"""

import mmap
import os
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import libcamera
import numpy as np
import picamera2.picamera2
from picamera2.allocators.allocator import Allocator

ROW_ALIGNMENT = 128  # in bytes, so that some widths are padded, as on a Pi


def stride(width: int) -> int:
    return -(-width * 3 // ROW_ALIGNMENT) * ROW_ALIGNMENT


class Scene:
    def __init__(self) -> None:
        self._loaded: dict[Path, tuple[tuple[int, int], np.ndarray]] = {}

    def now(self) -> np.ndarray:
        folder = Path(os.environ["VIRTUAL_CAMERA_SCENE"])
        light, dark = folder / "light", folder / "dark.npy"
        path = dark if dark.exists() and light.read_text().strip() == "0" else folder / "lit.npy"
        status = path.stat()
        version = status.st_ino, status.st_mtime_ns
        if path not in self._loaded or self._loaded[path][0] != version:
            self._loaded[path] = version, np.load(path, mmap_mode="r")
        return self._loaded[path][1]


class PaintedBuffers(Allocator):
    def __init__(self) -> None:
        self._scene = Scene()
        self._memory: dict[Any, mmap.mmap] = {}
        self.sync = lambda allocator, buffer, write: nullcontext(self._memory[buffer])

    def allocate(self, configuration: Any, use_case: str) -> None:
        main = configuration.at(0)
        self._width, self._height = main.size.width, main.size.height
        self._memory = dict(self._new_buffer() for _ in range(main.buffer_count))

    def buffers(self, stream: Any) -> list[Any]:
        return list(self._memory)

    def acquire(self, buffers: dict[Any, Any]) -> None:
        """picamera2 calls this once for each frame that libcamera has finished."""
        for buffer in buffers.values():
            shape, steps = (self._height, self._width, 3), (stride(self._width), 3, 1)
            np.ndarray(shape, np.uint8, self._memory[buffer], strides=steps)[:] = self._scene.now()

    def close(self) -> None:
        self._memory = {}

    def _new_buffer(self) -> tuple[Any, mmap.mmap]:
        pixels = self._width * self._height
        with os.fdopen(os.memfd_create("frame"), "r+b") as file:
            file.truncate(stride(self._width) * self._height)
            planes = []
            for offset, length in (0, pixels), (pixels, pixels // 2):  # for libcamera's own NV12
                plane = libcamera.FrameBuffer.Plane()
                plane.fd, plane.offset, plane.length = file.fileno(), offset, length
                planes.append(plane)
            return libcamera.FrameBuffer(planes), mmap.mmap(file.fileno(), 0)


def describe_stream(camera: Any, stream: dict[str, Any], given: Any) -> None:
    if stream["format"] != "RGB888":
        raise NotImplementedError(f"the adapter paints only RGB888, not {stream['format']}")
    width, height = given.size.width, given.size.height
    stream.update(size=(width, height), stride=stride(width), framesize=stride(width) * height)


def sensor_modes(camera: Any) -> list[dict[str, Any]]:
    """The virtual camera has no raw stream to ask."""
    return [{"format": "SRGGB10_CSI2P", "size": (1640, 1232)}]


def fit() -> None:
    # libcamera would complain twice a frame that these buffers are not dma_heap's.
    levels = os.environ.get("LIBCAMERA_LOG_LEVELS", "*:WARN")
    os.environ["LIBCAMERA_LOG_LEVELS"] = f"{levels},DmaBufAllocator:FATAL"
    picamera2.picamera2.DmaAllocator = PaintedBuffers
    picamera2.Picamera2._update_stream_config = describe_stream
    picamera2.Picamera2._get_raw_modes = sensor_modes
