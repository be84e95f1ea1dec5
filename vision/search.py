"""Finds light dice on a darker ground by their outlines, and counts the holes in them."""

import math

import cv2

from vision.arrays import Grey
from vision.reading import Mount
from vision.sight import Face, Sight


def search(grey: Grey, mount: Mount, size: float | None) -> Sight:
    smooth = cv2.GaussianBlur(grey, (0, 0), 1)
    bright = cv2.threshold(smooth, 140, 255, cv2.THRESH_BINARY)[1]
    outlines, family = cv2.findContours(bright, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    faces = []
    for index, outline in enumerate(outlines):
        holes = [cv2.minAreaRect(outlines[i]) for i in range(len(outlines)) if family[0][i][3] == index]
        edge = math.sqrt(cv2.contourArea(outline))
        pips = [at for at, sides, _ in holes if min(sides) > max(0.12 * edge, 0.75 * max(sides))]
        if pips and edge > 15:
            x, y = (sum(at[i] for at in pips) / len(pips) for i in (0, 1))
            faces.append(Face(x, y, edge, 0, min(6, len(pips)), sure=len(pips) <= 6))
    return Sight(grey.shape[1], grey.shape[0], tuple(faces))
