"""A video file or a folder of pictures, as frames with their times."""

import math
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2

from firmware.errors import Refusal
from firmware.media.pictures import load_picture
from vision.arrays import Picture, to_colour

USUAL_FPS = 30.0  # for a folder, and for a video that does not say
PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif", ".avif", ".heic", ".heif"}
LEAST_GAP = 0.25  # seconds; a video that waits longer for its next frame has left out still ones
LONGEST_HOLD = 5.0  # seconds for which such a frame is worth showing again
CUT_SHORT = 0.3  # seconds that may be missing at the end, since a container's length is often an estimate

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # a bad file gets our one line, not the decoder's ten


def frames(path: Path | str) -> Iterator[tuple[Picture, float]]:
    path = Path(path)
    if not path.exists():
        raise Refusal(f"{path}: no such file or folder; give a video file or a folder of frames")
    return folder_frames(path) if path.is_dir() else video_frames(path)


def folder_frames(folder: Path) -> Iterator[tuple[Picture, float]]:
    files = [file for file in folder.iterdir() if file.suffix.lower() in PICTURES and file.name[0] != "."]
    if not files:
        raise Refusal(f"{folder}: no pictures in this folder; give a video file or a folder of frames")
    for index, file in enumerate(sorted(files, key=counting_order)):
        yield load_picture(file), index / USUAL_FPS


def counting_order(file: Path) -> str:
    """So that frame 10 follows frame 9."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), file.name)


def video_frames(path: Path) -> Iterator[tuple[Picture, float]]:
    # OpenCV is handed an open file, since it takes some names for patterns and crashes on others.
    with path.open("rb") as file:
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # silent; OpenCV 5 keeps it in `utils`
        video = cv2.VideoCapture(
            f"/dev/fd/{file.fileno()}" if os.name == "posix" else str(path), cv2.CAP_FFMPEG
        )
        try:
            fps = video.get(cv2.CAP_PROP_FPS)
            step, seconds = 1 / (fps if 0 < fps < 1000 else USUAL_FPS), -math.inf
            promised, count = video.get(cv2.CAP_PROP_FRAME_COUNT), 0
            while (frame := video.read()[1]) is not None:
                stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
                seconds = stamp if stamp > seconds else seconds + step
                count += 1
                yield frame, seconds
        finally:
            video.release()
    if seconds == -math.inf:
        raise Refusal(
            f"{path}: not a video, or a damaged one; give an MP4 or AVI file, or a folder of frames"
        )
    if count == 1 and promised <= 1:
        raise Refusal(f"{path}: one picture, and no video; read it with 'yuletray read'")
    if count < promised and seconds + step < promised * step - CUT_SHORT:
        ending = f"ends early, at {seconds:.1f} s of {promised * step:.1f}"
        raise Refusal(f"{path}: the video {ending}, so later rolls are missing; copy it again")


def as_filmed(timed: Iterable[tuple[Picture, float]]) -> Iterator[tuple[int, Picture, float]]:
    """Numbers the frames, and repeats one that a variable-rate video holds while nothing moves."""
    last, briefest, longest = None, math.inf, 0.0
    for index, (frame, seconds) in enumerate(timed):
        if last:
            gap = seconds - last[2]
            briefest, longest = min(briefest, gap), max(longest, gap)
            if is_a_pause(gap, briefest):
                yield from held(*last, min(gap, LONGEST_HOLD))
        yield (last := (index, frame, seconds))
    if last and is_a_pause(longest, briefest):  # such a video also leaves out its still end
        yield from held(*last, LONGEST_HOLD)


def is_a_pause(gap: float, usual: float) -> bool:
    return gap > max(LEAST_GAP, 3 * usual)


def held(index: int, frame: Picture, seconds: float, duration: float) -> Iterator[tuple[int, Picture, float]]:
    return ((index, frame, seconds + tick / USUAL_FPS) for tick in range(1, round(duration * USUAL_FPS)))


def write_clip(path: Path, timed: Iterable[tuple[Picture, float]]) -> None:
    """Motion JPEG at 30 frames a second; frames are repeated or left out to keep their times from 0."""
    video, written = cv2.VideoWriter(), 0
    try:
        for frame, seconds in timed:
            if not video.isOpened():
                video.open(str(path), cv2.VideoWriter.fourcc(*"MJPG"), USUAL_FPS, frame.shape[1::-1])
            while written <= round(seconds * USUAL_FPS):
                video.write(to_colour(frame))
                written += 1
    finally:
        video.release()
