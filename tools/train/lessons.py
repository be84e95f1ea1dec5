"""What one step of training is, for the finder and for the two face networks."""

from pathlib import Path

import cv2
import torch
from numpy.random import Generator
from torch import Tensor

from tools.train import batches, losses, weights
from tools.train.examples import Example
from vision.finder import Finder


class FinderLesson:
    SCENES = 12

    def __init__(self, start: Path | None, examples: list[Example]) -> None:
        self.models = {"finder": weights.load("finder", start)}
        self._examples = examples

    def losses(self, rng: Generator) -> dict[str, Tensor]:
        chosen = [self._examples[index] for index in rng.integers(len(self._examples), size=self.SCENES)]
        windows, hands, labels = batches.finder_batch(rng, chosen)
        return losses.finder_losses(*self.models["finder"](windows), hands, labels)


class FaceLesson:
    """Most dice are easy, so a step learns mainly from the crops that the quick network gets wrong."""

    SCENES, CROPS = 16, 128
    EASY = 0.25  # an easy crop's chance of being chosen, against a hard one's

    def __init__(self, start: Path | None, examples: list[Example]) -> None:
        self.models = {name: weights.load(name, start) for name in ("face", "quick")}
        self._examples, self._proposals = examples, {}
        self._finder = Finder(cv2.dnn.readNetFromONNX(str(start / "finder.onnx")) if start else None)

    def losses(self, rng: Generator) -> dict[str, Tensor]:
        crops = self._hard(self._crops(rng))
        said, quickly_said = (model(crops.inputs).flatten(1) for model in self.models.values())
        parts = {name: loss.mean() for name, loss in losses.face_losses(said, crops).items()}
        own = sum(losses.face_losses(quickly_said, crops).values()).mean()
        return parts | {"quick": own / 2 + losses.imitation(quickly_said, said.detach(), crops.under)}

    def _crops(self, rng: Generator) -> batches.Crops:
        indices = rng.integers(len(self._examples), size=self.SCENES).tolist()
        for index in set(indices) - self._proposals.keys():
            self._proposals[index] = batches.proposals(self._finder, self._examples[index])
        return batches.face_batch(
            rng, [self._examples[i] for i in indices], [self._proposals[i] for i in indices]
        )

    @torch.no_grad()
    def _hard(self, crops: batches.Crops) -> batches.Crops:
        wrongness = losses.face_losses(self.models["quick"](crops.inputs).flatten(1), crops)
        chances = (wrongness["kind"] + wrongness["cocked"]).mul(3).clamp(max=1) + self.EASY
        return crops.only(torch.multinomial(chances, min(self.CROPS, len(chances))))


LESSONS = {"finder": FinderLesson, "faces": FaceLesson}
