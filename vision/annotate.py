"""Draws a reading on its picture."""

import cv2

from vision.arrays import Picture, to_colour
from vision.reading import Reading

Colour = tuple[int, int, int]
GREEN, AMBER, RED = (90, 220, 60), (0, 190, 255), (70, 70, 255)


def annotate(picture: Picture, reading: Reading) -> Picture:
    """In BGR: sure dice ringed in green, doubted ones in amber, and anything unexplained crossed in red."""
    canvas = to_colour(picture).copy()
    unit = max(picture.shape[:2]) / 640
    pen = max(1, round(2 * unit))
    for die in reading.dice:
        colour, radius = GREEN if die.sure else AMBER, die.size * 0.6
        cv2.circle(canvas, (round(die.x), round(die.y)), round(radius), colour, pen, cv2.LINE_AA)
    for die in reading.dice:
        text, colour = (str(die.value), GREEN) if die.sure else (f"{die.value}?", AMBER)
        label(canvas, text, die.x + die.size * 0.35, die.y - die.size * 0.35, unit, colour)
    for x, y in reading.unexplained:
        cv2.drawMarker(canvas, (round(x), round(y)), RED, cv2.MARKER_TILTED_CROSS, round(30 * unit), pen)
    verdict = f"total {reading.total}" if reading.sure else f"unsure: {reading.problem}"
    label(canvas, verdict, 8 * unit, 24 * unit, unit, GREEN if reading.sure else AMBER)
    return canvas


def label(canvas: Picture, text: str, x: float, y: float, unit: float, colour: Colour) -> None:
    font, scale, pen = cv2.FONT_HERSHEY_SIMPLEX, 0.6 * unit, max(1, round(1.5 * unit))
    (width, height), _ = cv2.getTextSize(text, font, scale, pen)
    left, base = min(round(x), canvas.shape[1] - width), max(round(y), height)
    cv2.rectangle(
        canvas, (left - pen, base - height - pen), (left + width + pen, base + 2 * pen), (0, 0, 0), -1
    )
    cv2.putText(canvas, text, (left, base), font, scale, colour, pen, cv2.LINE_AA)
