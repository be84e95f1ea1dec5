"""Cuts examples into the finder's batches, through the same code that cuts a picture for reading."""

import cmath
import math

import cv2
import numpy as np
import torch
from numpy.random import Generator

from tools.train.examples import ANGLE, HAND_STEP, SIZE, Example, unpacked
from vision import finder
from vision.arrays import Floats, to_grey
from vision.finder import Window
from vision.synthetic import colours
from vision.view import Layer, View, thumbnail

WINDOW = 192, 144  # what the finder learns from at a time
MOST_LABELS = 90
USUAL_SIZE = 40  # of a die, in the pixels of a scene that has none


def random_view(rng: Generator, example: Example) -> View:
    """The example in a random tone, with or without its colour, its dark frame and its empty tray."""
    gamma, lift = math.exp(rng.uniform(-0.3, 0.4)), 30 * rng.random() ** 4
    gain = rng.uniform(250, 275) if rng.random() < 0.85 else rng.uniform(190, 290)  # white mostly stays white
    tone = np.clip((np.arange(256) / 255) ** gamma * gain + lift, 0, 255).astype(np.uint8)
    lit, dark, empty = unpacked(example.lit), None, None
    if rng.random() < 0.06:
        lit = to_grey(lit)
    elif rng.random() < 0.3 and not example.hand.any():
        lit = cv2.transform(lit, rng.permutation(np.eye(3)))
    elif rng.random() < 0.3 and not example.under:  # or colour alone would pass for a hand
        flesh = colours.fleshy(rng)[:3, 0] ** (1 / colours.GAMMA)
        lit = cv2.transform(lit, flesh * colours.LUMA * 0.75 + np.eye(3) * 0.25)
    if example.dark and rng.random() < 0.42:
        dark = cv2.LUT(unpacked(example.dark), tone)
    if example.empty and rng.random() < 0.7:
        empty = thumbnail(cv2.imdecode(np.frombuffer(example.empty, np.uint8), cv2.IMREAD_GRAYSCALE))
    return View(cv2.LUT(lit, tone), dark, empty)


def die_size(example: Example) -> float:
    return float(np.median(example.labels[:, SIZE])) if len(example.labels) else USUAL_SIZE


def tensor(arrays: list[Floats]) -> torch.Tensor:
    return torch.from_numpy(np.concatenate(arrays)).contiguous(memory_format=torch.channels_last)


def random_window(rng: Generator, example: Example, view: View) -> Window:
    """A window at a random place and scale, perhaps upside down or mirrored."""
    scale = die_size(example) / finder.DIE * math.exp(rng.normal(0, 0.19 if rng.random() < 0.87 else 0.7))
    step = cmath.rect(scale, rng.normal(0, 0.02) + math.pi * rng.integers(2))
    slack = np.maximum(abs(np.array([view.width, view.height]) - np.multiply(WINDOW, scale)) / 2, 10)
    middle = complex(*(np.array([view.width, view.height]) / 2 + rng.uniform(-1, 1, 2) * slack))
    corner = middle - step * complex(*WINDOW) / 2
    matrix = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag], [0, 0, 1]])
    if rng.random() < 0.5:
        matrix = matrix @ np.array([[-1, 0, WINDOW[0] - 1], [0, 1, 0], [0, 0, 1]])
    return Window(matrix, *WINDOW)


def labels_in(window: Window, labels: Floats) -> Floats:
    """The labels in the window's own pixels, padded with rows of zeros."""
    inverse = np.linalg.inv(window.matrix[:2, :2]).T
    edges = labels[:, [SIZE]] * np.stack([np.cos(labels[:, ANGLE]), np.sin(labels[:, ANGLE])], 1)
    edges = edges @ inverse @ (1, 1j)
    moved = labels.copy()
    moved[:, :2] = (labels[:, :2] - window.matrix[:2, 2]) @ inverse
    moved[:, SIZE], moved[:, ANGLE] = abs(edges), np.angle(edges)
    return np.pad(moved, ((0, MOST_LABELS - len(moved)), (0, 0)))


def finder_batch(
    examples: list[Example], views: list[View], windows: list[Window]
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """What the windows show, the hands in them, and their labels."""
    inputs, hands, labels = [], [], []
    for example, view, window in zip(examples, views, windows, strict=True):
        inputs.append(view.window(window.matrix, *WINDOW))
        hand = Layer(example.hand, 1 / HAND_STEP).warp(window.matrix, WINDOW)
        hands.append(hand[None, None] / np.float32(255))
        labels.append(labels_in(window, example.labels))
    most = max(1, *(len(example.labels) for example in examples))
    return tensor(inputs), tensor(hands), torch.from_numpy(np.stack(labels)[:, :most])
