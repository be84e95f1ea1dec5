"""Whether an eye could read a drawn die, judged from the finished picture."""

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.synthetic import cubes
from vision.synthetic.camera import CameraModel
from vision.synthetic.cubes import Cube

LEAST_CONTRAST = 9  # grey levels between a mark and the face round it, in the colour that differs most
SAMPLES = 21  # across a face
# Places just outside a face and just inside it, in dice from its middle.
AROUND, WITHIN = (
    np.outer(1j ** np.arange(4), np.linspace(-along, along, 7) + out * 1j).ravel()
    for along, out in ((0.6, 0.66), (0.33, 0.39))
)


def is_legible(picture: Picture, cube: Cube, camera: CameraModel) -> bool:
    """Whether each pip, or each part of a numeral, stands out from the face round it."""
    steps = np.linspace(-0.82, 0.82, SAMPLES, dtype=np.float32)
    x, y = np.meshgrid(steps, steps)
    points = np.stack([x.ravel(), y.ravel(), np.full(x.size, -1 if camera.under else 1, np.float32)])
    ink = cubes.pips_at(cube, points, 0.15).cover.reshape(x.shape)
    places = camera.project(cube.points(points.T)).astype(np.float32).reshape(*x.shape, 2)
    face = cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR).astype(float)
    count, marks = cv2.connectedComponents((ink > 0.9).astype(np.uint8), connectivity=4)
    for mark in (marks == number for number in range(1, count)):
        around = (cv2.dilate(mark.astype(np.uint8), np.ones((5, 5), np.uint8)) > 0) & (ink < 0.1)
        if around.any() and abs(face[mark].mean(0) - face[around].mean(0)).max() < LEAST_CONTRAST:
            return False
    return True


def outline_contrasts(picture: Picture, faces: Floats) -> Floats:
    """Grey levels between each face and what lies round it, other dice apart. Rows are x, y, size, angle."""
    if not len(faces):
        return np.zeros(0)
    middles, edges = faces[:, 0] + 1j * faces[:, 1], faces[:, 2] * np.exp(1j * faces[:, 3])
    around, within = (middles[:, None] + edges[:, None] * places for places in (AROUND, WITHIN))
    smooth = cv2.blur(picture, (3, 3))
    body = np.median(colours_at(smooth, within), 1, keepdims=True)
    contrasts = abs(colours_at(smooth, around) - body).max(2)
    offsets = (around[..., None] - middles) / edges
    bare = (np.maximum(abs(offsets.real), abs(offsets.imag)) > 0.58).all(2)
    # A die that is hemmed in by others is found by them.
    return np.array(
        [
            np.percentile(row[free], 60) if free.mean() > 0.25 else 255
            for row, free in zip(contrasts, bare, strict=True)
        ]
    )


def colours_at(picture: Picture, places: Floats) -> Floats:
    x, y = places.real.astype(np.float32), places.imag.astype(np.float32)
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(float)
