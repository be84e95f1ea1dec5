"""A video file or a folder of pictures, as grey frames with their times."""

import math
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2

from firmware.devices.pictures import load_picture
from firmware.errors import Refusal
from vision.arrays import Grey

USUAL_FPS = 30.0  # for a folder, and for a video that does not say
PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff"}

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # a bad file gets our one line, not the decoder's ten


def frames(path: Path | str) -> Iterator[tuple[Grey, float]]:
    path = Path(path)
    if not path.exists():
        raise Refusal(f"{path}: no such file or folder; give a video file or a folder of frames")
    return folder_frames(path) if path.is_dir() else video_frames(path)


def folder_frames(folder: Path) -> Iterator[tuple[Grey, float]]:
    files = [file for file in folder.iterdir() if file.suffix.lower() in PICTURES and file.name[0] != "."]
    if not files:
        raise Refusal(f"{folder}: no pictures in this folder; give a video file or a folder of frames")
    for index, file in enumerate(sorted(files, key=counting_order)):
        yield load_picture(file), index / USUAL_FPS


def counting_order(file: Path) -> str:
    """So that frame 10 follows frame 9."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), file.name)


def video_frames(path: Path) -> Iterator[tuple[Grey, float]]:
    # OpenCV is handed an open file, since it takes some names for patterns and crashes on others.
    with path.open("rb") as file:
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # silent; OpenCV 5 keeps it in `utils`
        video = cv2.VideoCapture(
            f"/dev/fd/{file.fileno()}" if os.name == "posix" else str(path), cv2.CAP_FFMPEG
        )
        try:
            fps = video.get(cv2.CAP_PROP_FPS)
            step, seconds = 1 / (fps if 0 < fps < 1000 else USUAL_FPS), -math.inf
            while (frame := video.read()[1]) is not None:
                stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
                seconds = stamp if stamp > seconds else seconds + step
                yield cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), seconds
        finally:
            video.release()
    if seconds == -math.inf:
        raise Refusal(
            f"{path}: not a video, or a damaged one; give an MP4 or AVI file, or a folder of frames"
        )


def write_clip(path: Path, timed: Iterable[tuple[Grey, float]]) -> None:
    """Motion JPEG at 30 frames a second; frames are repeated or left out to keep their times from 0."""
    video, written = cv2.VideoWriter(), 0
    try:
        for grey, seconds in timed:
            if not video.isOpened():
                video.open(str(path), cv2.VideoWriter.fourcc(*"MJPG"), USUAL_FPS, grey.shape[::-1])
            while written <= round(seconds * USUAL_FPS):
                video.write(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR))
                written += 1
    finally:
        video.release()
