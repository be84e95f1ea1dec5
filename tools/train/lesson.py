"""One step of training, for all three networks."""

import torch
from numpy.random import Generator
from torch import Tensor, nn

from tools.train import batches, losses
from tools.train.examples import Example

SCENES, CROPS = 12, 96
EASY = 0.2  # an easy crop's chance of being chosen, against a hard one's


class Lesson:
    """The finder learns from a window on each scene, and the face networks from what it proposes there."""

    def __init__(self, models: nn.ModuleDict, examples: list[Example], bfloat16: bool) -> None:
        self._models, self._examples = models, examples
        self._precision = torch.autocast("cpu", torch.bfloat16, enabled=bfloat16)

    def losses(self, rng: Generator) -> dict[str, Tensor]:
        examples = [self._examples[index] for index in rng.integers(len(self._examples), size=SCENES)]
        views = [batches.random_view(rng, example) for example in examples]
        windows = [batches.random_window(rng, *pair) for pair in zip(examples, views, strict=True)]
        inputs, hands, labels = batches.finder_batch(examples, views, windows)
        with self._precision:
            cells, hand = (answer.float() for answer in self._models["finder"](inputs))
        proposed = [batches.proposals(*pair) for pair in zip(cells.detach().numpy(), windows, strict=True)]
        crops = self._hard(batches.face_batch(rng, examples, views, proposed))
        return losses.finder_losses(cells, hand, hands, labels) | self._face_losses(crops)

    def _face_losses(self, crops: batches.Crops) -> dict[str, Tensor]:
        said, quickly_said = self._answers("face", crops), self._answers("quick", crops)
        parts = {name: loss.mean() for name, loss in losses.face_losses(said, crops).items()}
        own = sum(losses.face_losses(quickly_said, crops).values()).mean()
        return parts | {"quick": own / 2 + losses.imitation(quickly_said, said.detach(), crops.under)}

    def _answers(self, network: str, crops: batches.Crops) -> Tensor:
        with self._precision:
            return self._models[network](crops.inputs).flatten(1).float()

    @torch.no_grad()
    def _hard(self, crops: batches.Crops) -> batches.Crops:
        """Most dice are easy, so a step learns mainly from the crops that the quick network gets wrong."""
        wrongness = losses.face_losses(self._answers("quick", crops), crops)
        chances = (wrongness["kind"] + wrongness["cocked"]).mul(3).clamp(max=1) + EASY
        return crops.only(torch.multinomial(chances, min(CROPS, len(chances))))
