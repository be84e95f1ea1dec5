"""Fits the decision's weights to generated rolls that the networks have not learnt from."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tools.train import rolls
from tools.train.examples import COCKED, KIND, LEAN, TOKEN
from tools.train.mistakes import came_true, label_of, stands_for
from vision import networks as nets
from vision.arrays import Floats
from vision.decision import Decision
from vision.inspector import LOGO
from vision.risks import Cause, Risk, risks_in
from vision.search import Findings

WIDTH = 640
CAUTION = 0.1  # keeps a weight small where few rolls speak for it
ILLEGIBLE = 0.2  # the generator hides dice from any eye far more often than a household would put up with
ASKED_ANYWAY = 0.35  # with this much doubt about the rest of a roll, the players look at the tray
# A logo is sure only in a household whose dice have one, where fewer of those that are seen are false.
FALSE_LOGO = 0.25
DRAWN = Counter(rolls.KINDS)


@dataclass(frozen=True)
class KnownRisk:
    risk: Risk
    came_true: bool
    weight: float  # how much commoner its kind of roll is in life than among those drawn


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
    if label[KIND] == TOKEN:
        return False
    return not (label[KIND] == nets.ODD or label[LEAN] > COCKED) or stands_for(label, findings) is risk.find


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
