"""One step of training: for the finder, and for the two face networks together."""

from dataclasses import replace

import torch
from numpy.random import Generator
from torch import Tensor, nn

from tools.train import batches, crops, losses
from tools.train.crops import Crops, Stock
from tools.train.examples import Example
from vision import finder
from vision.networks import FOUND

SCENES, WINDOWS_A_SCENE = 6, 2  # in a step of the finder's
CROPS, USES, STOCK = 160, 4, 100_000  # in a step; how often each is learnt from; how many are kept
EASY = 0.08  # an easy crop's chance of being kept, against a hard one's
FAINTER = 1.5  # in log odds; the face networks also learn from what the finder only nearly proposes


class Lesson:
    networks: tuple[str, ...]  # those that it trains

    def __init__(self, models: nn.ModuleDict, examples: list[Example], bfloat16: bool) -> None:
        self._models, self._examples = models, examples
        self._precision = torch.autocast("cpu", torch.bfloat16, enabled=bfloat16)
        self._type = torch.bfloat16 if bfloat16 else torch.float32

    def losses(self, rng: Generator) -> dict[str, Tensor]:
        raise NotImplementedError

    def _some_examples(self, rng: Generator) -> list[Example]:
        return [self._examples[index] for index in rng.integers(len(self._examples), size=SCENES)]

    def _survey(self, inputs: Tensor) -> list[Tensor]:
        with self._precision:
            return [answer.float() for answer in self._models["finder"](inputs)]


class FinderLesson(Lesson):
    networks = ("finder",)

    def losses(self, rng: Generator) -> dict[str, Tensor]:
        examples = self._some_examples(rng)
        views = [batches.random_view(rng, example) for example in examples] * WINDOWS_A_SCENE
        examples *= WINDOWS_A_SCENE
        windows = [batches.random_window(rng, *pair) for pair in zip(examples, views, strict=True)]
        inputs, hands, labels = batches.finder_batch(examples, views, windows)
        return losses.finder_losses(*self._survey(inputs), hands, labels)


class FaceLesson(Lesson):
    networks = "face", "quick"

    def __init__(self, models: nn.ModuleDict, examples: list[Example], bfloat16: bool) -> None:
        super().__init__(models, examples, bfloat16)
        self._stock, self._wanted = Stock(STOCK), STOCK / 10

    def losses(self, rng: Generator) -> dict[str, Tensor]:
        self._wanted += CROPS / USES
        while self._stock.added < self._wanted:
            self._stock.add(self._hard(self._fresh_crops(rng)))
        batch = self._stock.draw(CROPS)
        said, quickly_said = self._answers("face", batch), self._answers("quick", batch)
        parts = losses.face_losses(said, batch)
        own = sum(losses.face_losses(quickly_said, batch).values())
        parts["quick"] = own / 2 + losses.imitation(quickly_said, said.detach(), batch.under) / 2
        # Where a die lies is learnt from all crops alike: only the chances need to be true to life.
        centre = parts.pop("centre").mean() / 4
        return {name: losses.mean(loss, batch.weights) for name, loss in parts.items()} | {"centre": centre}

    def _answers(self, network: str, batch: Crops) -> Tensor:
        with self._precision:
            inputs = batch.inputs.to(self._type, memory_format=torch.channels_last)
            return self._models[network](inputs).flatten(1).float()

    @torch.no_grad()
    def _fresh_crops(self, rng: Generator) -> Crops:
        examples = self._some_examples(rng)
        views = [batches.random_view(rng, example) for example in examples]
        windows = [batches.random_window(rng, *pair) for pair in zip(examples, views, strict=True)]
        cells, _ = self._survey(batches.finder_batch(examples, views, windows)[0])
        cells[:, FOUND] += FAINTER
        proposed = [finder.candidates(*pair) for pair in zip(cells.numpy(), windows, strict=True)]
        return crops.joined(
            [
                crops.crops_of(rng, example, view, [each.face for each in candidates])
                for example, view, candidates in zip(examples, views, proposed, strict=True)
            ]
        )

    @torch.no_grad()
    def _hard(self, fresh: Crops) -> Crops:
        """Mainly those that the quick network gets wrong. An easy one stands for those that are left out."""
        wrongness = losses.face_losses(self._answers("quick", fresh), fresh)
        chances = (wrongness["kind"] + wrongness["cocked"]).mul(2).clamp(EASY, 1)
        return replace(fresh, weights=1 / chances).only(torch.rand(len(chances)) < chances)
