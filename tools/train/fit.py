"""Fits the decision's weights to generated rolls that the networks have not learnt from."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tools.train import rolls
from tools.train.examples import COCKED, KIND, LEAN
from vision import networks as nets
from vision.arrays import Floats
from vision.decision import Decision
from vision.inspector import LOGO, NOTHING, Find
from vision.reading import Mount
from vision.risks import Cause, Risk, risks_in
from vision.search import Findings, shows_a_face

WIDTH = 640
CAUTION = 0.1  # keeps a weight small where few rolls speak for it
ILLEGIBLE = 0.2  # the generator hides dice from any eye far more often than a household would put up with
PLAIN_LEAN = {Mount.UNDER: 22, Mount.OVER: 38}  # degrees; less is no error, unless it changes the number
ASKED_ANYWAY = 0.35  # with this much doubt about the rest of a roll, the players look at the tray
FALSE_LOGO = (
    0.25  # a logo is sure only where the dice have one, and so where true logos are this much commoner
)
DRAWN = Counter(rolls.KINDS)


@dataclass(frozen=True)
class KnownRisk:
    risk: Risk
    came_true: bool
    weight: float  # how much commoner its kind of roll is in life than among those drawn


def came_true(risk: Risk, findings: Findings, roll: rolls.GeneratedRoll) -> bool:
    if risk.cause is Cause.HAND:
        return roll.kind == "hand"
    if risk.cause is Cause.UNSEEN:
        dice = roll.labels if roll.kind != "token" else roll.labels[roll.labels[:, KIND] != nets.ODD]
        return any(stands_for(die, findings) is None for die in dice)
    label = label_of(risk.find, roll.labels)
    if risk.cause is Cause.MISSED:
        return label is not None and stands_for(label, findings) is risk.find
    if label is None:
        return risk.cause in (Cause.MIRRORED, Cause.PHANTOM)
    return risk.cause is fault_in(risk.find, label, findings.mount)


def label_of(find: Find, labels: Floats) -> Floats | None:
    """A die that leans is seen farther from the middle of its lowest face than a flat one."""
    x, y = find.face.x, find.face.y
    for candidates, reach in (labels, 0.5), (labels[labels[:, LEAN] > COCKED], 1.3), (labels, 0.8):
        if (label := rolls.label_at(candidates, x, y, reach)) is not None:
            return label
    return None


def fault_in(find: Find, label: Floats, mount: Mount) -> Cause | None:
    """What is wrong with a die as it was read, if anything."""
    if label[KIND] == nets.ODD:
        return Cause.NO_D6
    right = label[KIND] == nets.LOGO if find.kind == LOGO else rolls.number_of(label) == find.face.number
    if label[LEAN] > (PLAIN_LEAN[mount] if right else COCKED):
        return Cause.COCKED
    if label[LEAN] < COCKED and rolls.label_at(label[None], find.face.x, find.face.y) is None:
        return Cause.PHANTOM
    return None if right else Cause.MISREAD


def stands_for(label: Floats, findings: Findings) -> Find | None:
    """The one find that should draw a question to this thing. The others are only glimpses of its edges."""
    near = [find for find in findings.finds if label_of(find, label[None]) is not None]
    return max(near, key=lambda find: (shows_a_face(find), -find.chances[NOTHING]), default=None)


def bears_on_the_roll(risk: Risk, findings: Findings, roll: rolls.GeneratedRoll) -> bool:
    if roll.kind == "hand":  # what it half hides is asked about with it
        return risk.cause is Cause.HAND
    if risk.cause not in (Cause.MISSED, Cause.UNSEEN):
        return True
    if sum(find.doubt for find in findings.finds if find is not risk.find) > ASKED_ANYWAY:
        return False
    if risk.find is None or (label := label_of(risk.find, roll.labels)) is None:
        return True
    # A coin may be passed over, and a second glimpse of a cocked die or an odd piece is no false alarm.
    odd = label[KIND] == nets.ODD
    if odd and roll.kind == "token":
        return False
    return not (odd or label[LEAN] > COCKED) or stands_for(label, findings) is risk.find


def outcomes_of(findings: Findings, roll: rolls.GeneratedRoll, commonness: float = 1) -> list[KnownRisk]:
    in_life = rolls.HOW_COMMON[roll.kind] / sum(rolls.HOW_COMMON.values())
    weight = commonness * in_life / (DRAWN[roll.kind] / DRAWN.total())
    if not roll.legible:
        weight *= ILLEGIBLE
    known = []
    for risk in risks_in(findings):
        if bears_on_the_roll(risk, findings, roll):
            happened = came_true(risk, findings, roll)
            false_logo = happened and risk.cause is Cause.MISREAD and risk.find.kind == LOGO
            known.append(KnownRisk(risk, happened, weight * (FALSE_LOGO if false_logo else 1)))
    return known


def outcomes(folder: Path, seed: int) -> list[KnownRisk]:
    """For one evening's rolls, read with their dark frames and without."""
    evening = rolls.kept_evening(folder, seed, WIDTH)
    reader, every = evening.reader(), []
    for roll in evening.rolls:
        lit, dark = roll.pictures()
        for twin in [None] if dark is None or not evening.calibrated else [None, dark]:
            findings, moved = reader.search(lit, twin)
            # A hand that a matte floor has blurred away is no error, and a knock is a question anyway.
            if not moved and (evening.build, roll.kind) != ("matte", "hand"):
                every += outcomes_of(findings, roll, evening.commonness)
    return every


def logistic_weights(features: Floats, happened: Floats, counts: Floats) -> Floats:
    """Logistic regression, by Newton's method."""
    weights, penalty = np.zeros(features.shape[1]), np.diag([0] + [CAUTION] * (features.shape[1] - 1))
    for _ in range(40):
        chances = nets.sigmoid(features @ weights)
        curvature = features.T * (counts * chances * (1 - chances)) @ features + penalty
        weights += 0.7 * np.linalg.solve(
            curvature, features.T @ (counts * (happened - chances)) - penalty @ weights
        )
    return weights


def weights_for(known: list[KnownRisk]) -> dict[str, float]:
    features = np.array([[1, *outcome.risk.features.values()] for outcome in known], float)
    happened = np.array([outcome.came_true for outcome in known], float)
    counts = np.array([outcome.weight for outcome in known])
    fitted = logistic_weights(features, happened, counts / counts.mean())
    return dict(zip(["bias", *known[0].risk.features], fitted.round(3).tolist(), strict=True))


def fit(known: list[KnownRisk]) -> Decision:
    return Decision(
        {cause: weights_for([each for each in known if each.risk.cause is cause]) for cause in Cause}
    )
