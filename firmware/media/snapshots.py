"""A picture with its reading drawn on it, for the web page."""

import cv2

from firmware.app.ports import Seen
from vision.annotate import annotate
from vision.arrays import Picture
from vision.reading import Reading

LONGEST_SIDE = 1280


def snapshot(frame: Picture, reading: Reading, mirrored: bool = False) -> Seen:
    height, width = frame.shape[:2]
    picture = annotate(frame, reading)
    if (scale := LONGEST_SIDE / max(width, height)) < 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])
    places = tuple((1 - die.x / width if mirrored else die.x / width, die.y / height) for die in reading.dice)
    return Seen(reading, jpeg.tobytes(), places)
