"""A die is sure only if all its checks agree."""

from dataclasses import replace
from functools import partial

from vision import pattern
from vision.arrays import Grey
from vision.evidence import Find
from vision.inspector import crop
from vision.sight import Face

SMALLEST_DIE = 14  # pixels
SURE = 0.95
BACKED = 0.7  # enough, where the only doubt is whether it is a die, and the finder and the fit both say so
FLAT = 0.3  # the most chance of being cocked that a sure die may have


def verdicts(grey: Grey, finds: list[Find]) -> tuple[Face, ...]:
    cuts = [crop(grey, find.opinion.face) for find in finds]
    return tuple(map(partial(verdict, grey), finds, cuts, pattern.fits(cuts).tolist()))


def verdict(grey: Grey, find: Find, cut: Grey, fits: list[float]) -> Face:
    face, cocked = find.opinion.face, find.opinion.cocked
    margin = min(face.x, face.y, grey.shape[1] - face.x, grey.shape[0] - face.y)
    fit = fits[face.pips - 1]
    agreed = find.belief > 0.98 * (1 - find.nothing) and fit > max(0.42, max(fits) - 0.01)
    checks = (
        find.belief > (BACKED if agreed and find.candidate.score > 0.5 else SURE),
        cocked < FLAT,
        find.candidate.odds[face.pips - 1] > 0.01,
        max(fits) < max(0.6, fit + 0.15),
        not (face.pips in (2, 4) and pattern.middle_burnt_out(cut)),
        face.size >= SMALLEST_DIE,
        margin > 0.35 * face.size,  # or a pip may be outside the picture
    )
    return replace(face, sure=all(checks), cocked=cocked > 0.5)
