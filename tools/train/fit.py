"""Fits the decision's weights and threshold to generated rolls that the networks have not learnt from."""

import math
from collections import defaultdict
from pathlib import Path

import numpy as np

from tools.train import rolls
from tools.train.examples import COCKED, KIND, LEAN
from vision import networks as nets
from vision.arrays import Floats
from vision.decision import Cause, Decision, Risk, risks_in
from vision.inspector import LOGO, NOTHING
from vision.search import Findings

WIDTH = 640
ERROR_RATE = 0.03  # of the rolls that are called sure, the share that may be expected to be wrong
# In a tray, more dice lean and more hands linger than in generated rolls, so each counts as this many.
UPSETS = 4
CAUTION = 0.3  # keeps a weight small where few rolls speak for it

Outcomes = list[tuple[Risk, bool]]  # one roll's risks, and whether each came true


def came_true(risk: Risk, findings: Findings, roll: rolls.GeneratedRoll) -> bool:
    if risk.cause is Cause.HAND:
        return roll.kind == "hand"
    if risk.cause is Cause.UNSEEN:
        dice = roll.labels if roll.kind != "token" else roll.labels[roll.labels[:, KIND] != nets.ODD]
        places = [(find.face.x, find.face.y) for find in findings.finds]
        return any(all(rolls.label_at(die[None], *place, 0.8) is None for place in places) for die in dice)
    face = risk.find.face
    label = rolls.label_at(roll.labels, face.x, face.y, 0.8)
    if label is None:
        return risk.cause is Cause.MISREAD
    cocked = bool(label[LEAN] > COCKED)
    if risk.cause is Cause.COCKED:
        return cocked
    if risk.cause is Cause.MISSED:
        others = [
            find.face
            for find in findings.finds
            if find.kind != NOTHING and not find.crowded_out and find is not risk.find
        ]
        return all(
            rolls.label_at(label[None], other.x, other.y, 0.8 if cocked else 0.5) is None for other in others
        )
    if cocked:  # its number means nothing
        return False
    if risk.find.kind == LOGO:
        return label[KIND] != nets.LOGO
    return rolls.number_of(label) != face.number or rolls.label_at(label[None], face.x, face.y) is None


def is_about_a_token(risk: Risk, roll: rolls.GeneratedRoll) -> bool:
    """Whether the risk is that of missing a coin or a button, which would leave the roll right."""
    if roll.kind != "token" or risk.cause is not Cause.MISSED:
        return False
    label = rolls.label_at(roll.labels, risk.find.face.x, risk.find.face.y, 0.8)
    return label is not None and label[KIND] == nets.ODD


def outcomes(folder: Path, seed: int) -> list[Outcomes]:
    """For each roll of one evening, read with its dark frame and without."""
    evening = rolls.kept_evening(folder, seed, WIDTH)
    reader, every = evening.reader(), []
    for roll in evening.rolls:
        lit, dark = roll.pictures()
        for twin in [None] if dark is None else [None, dark]:
            findings, _ = reader.search(lit, twin)
            risks = [risk for risk in risks_in(findings) if not is_about_a_token(risk, roll)]
            every.append([(risk, came_true(risk, findings, roll)) for risk in risks])
    return every


def logistic_weights(features: Floats, happened: Floats, counts: Floats) -> Floats:
    """Logistic regression, by Newton's method."""
    weights, penalty = np.zeros(features.shape[1]), CAUTION * np.eye(features.shape[1])
    for _ in range(40):
        chances = nets.sigmoid(features @ weights)
        curvature = features.T * (counts * chances * (1 - chances)) @ features + penalty
        weights += 0.7 * np.linalg.solve(
            curvature, features.T @ (counts * (happened - chances)) - penalty @ weights
        )
    return weights


def fit(every: list[Outcomes]) -> Decision:
    by_cause = defaultdict(list)
    for risk, happened in (pair for roll in every for pair in roll):
        by_cause[risk.cause].append((risk.features, happened))
    weights = {}
    for cause, pairs in by_cause.items():
        features = np.array([list(features.values()) for features, _ in pairs])
        happened = np.array([happened for _, happened in pairs], float)
        counts = np.ones(len(pairs))
        if cause in (Cause.COCKED, Cause.HAND):
            counts[[came and not features["over"] for features, came in pairs]] = UPSETS
        fitted = logistic_weights(features, happened, counts)
        weights[cause] = dict(zip(pairs[0][0], fitted.round(3).tolist(), strict=True))
    chance = Decision(weights, 0).chance
    doubts = np.sort([1 - math.prod(1 - chance(risk) for risk, _ in roll) for roll in every])
    expected = np.cumsum(doubts) / np.arange(1, len(doubts) + 1)
    return Decision(weights, round(float(doubts[max(0, np.count_nonzero(expected <= ERROR_RATE) - 1)]), 4))
