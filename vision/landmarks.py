"""The tray's own edges, and whether the camera still sees them where it did."""

import cv2
import numpy as np

from vision.arrays import Floats, Grey, shrink

WIDTH, HEIGHT = 96, 72
REACH = 12  # the farthest knock that is measured, in these small pixels
LOG = np.log(np.arange(256, dtype=np.float32) + 16)

# The middle of the picture is the room, which changes; around it is the tray, lit by its own LEDs.
RIM = np.ones((HEIGHT, WIDTH, 2), np.float32)
RIM[HEIGHT // 6 : -HEIGHT // 6, WIDTH // 6 : -WIDTH // 6] = 0


NONE = bytes(WIDTH * HEIGHT)


def rim_of(empty: Grey, sample: Grey) -> bytes:
    """The empty tray, very small; or blank, if its rim has no edges that show in both pictures."""
    small = shrink(empty, WIDTH, HEIGHT)
    lasting = likeness(edges(small) * RIM, edges(shrink(sample, WIDTH, HEIGHT))) > 0.5
    return small.tobytes() if lasting else NONE


def edges(small: Grey) -> Floats:
    """Upright and level edges, strong or faint alike and of either sign, as the light may change."""
    light = cv2.LUT(small, LOG)
    slopes = abs(cv2.merge([cv2.Sobel(light, cv2.CV_32F, 1, 0), cv2.Sobel(light, cv2.CV_32F, 0, 1)]))
    strength = slopes / (slopes + 0.3)
    return np.asarray(strength - cv2.blur(strength, (7, 7)))


def likeness(known: Floats, seen: Floats) -> float:
    return cosine(known, seen * RIM)


def cosine(one: Floats, other: Floats) -> float:
    return float(np.vdot(one, other) / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))


class Landmarks:
    def __init__(self, empty: bytes) -> None:
        self._edges = edges(np.frombuffer(empty, np.uint8).reshape(HEIGHT, WIDTH)) * RIM * (empty != NONE)
        self._spectrum = cv2.dft(np.pad(self._edges, ((0, 2 * REACH), (0, 2 * REACH), (0, 0))))

    def moved(self, grey: Grey) -> bool:
        """Whether the edges are gone, or fit clearly better elsewhere. A poor fit may be just the light."""
        seen = edges(shrink(grey, WIDTH, HEIGHT))
        if not self._edges.any() or min(map(cosine, cv2.split(self._edges), cv2.split(seen * RIM))) > 0.58:
            return False
        here = likeness(self._edges, seen)
        best = max(self._best_fit(seen, *pose) for pose in ((0, 1), (4, 1), (-4, 1), (0, 1.07), (0, 0.93)))
        return here < 0.2 or best > max(0.35, here + 0.2)

    def _best_fit(self, seen: Floats, degrees: float, zoom: float) -> float:
        matrix = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), degrees, zoom)
        matrix[:, 2] += REACH
        wide = cv2.warpAffine(seen, matrix, (WIDTH + 2 * REACH, HEIGHT + 2 * REACH))
        # With the two planes as one complex picture, the real part is the sum of their correlations.
        fits = cv2.idft(cv2.mulSpectrums(cv2.dft(wide), self._spectrum, 0, conjB=True))
        x, y = cv2.minMaxLoc(fits[: 2 * REACH + 1, : 2 * REACH + 1, 0])[3]
        return likeness(self._edges, wide[y : y + HEIGHT, x : x + WIDTH])
