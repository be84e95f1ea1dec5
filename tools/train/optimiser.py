"""Muon for the hidden layers, and Adam for the rest."""

import math

import torch
from torch import Tensor, nn

FORGETTING = 0.03  # the weights shrink by this share of the rate at each step
MOMENTUM = 0.95


def evened_out(matrix: Tensor) -> Tensor:
    """The matrix with every singular value near 1, by five Newton-Schulz steps."""
    if len(matrix) > matrix.shape[1]:
        return evened_out(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Muon:
    """For one kernel. PyTorch's own works in bfloat16, which takes most CPUs ten times as long."""

    def __init__(self, kernel: Tensor) -> None:
        self._kernel, self._momentum = kernel, torch.zeros_like(kernel)
        outputs, inputs = kernel.flatten(1).shape
        usual_weight = max(kernel.std().item(), inputs**-0.5)
        self._length = usual_weight * math.sqrt(max(outputs, inputs))

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self._momentum.lerp_(self._kernel.grad, 1 - MOMENTUM)
        ahead = self._kernel.grad.lerp(self._momentum, MOMENTUM)
        self._kernel *= 1 - rate * FORGETTING
        self._kernel -= rate * self._length * evened_out(ahead.flatten(1)).reshape(ahead.shape)


class Optimiser:
    """`rate` is a step's length as a share of a layer's usual weight."""

    def __init__(self, model: nn.Module, rate: float) -> None:
        layers = [layer for layer in model.modules() if isinstance(layer, nn.Conv2d)]
        hidden = [layer.weight for layer in layers if layer.kernel_size != (1, 1)]
        rest = [each for each in model.parameters() if all(each is not weight for weight in hidden)]
        self._model, self._rate = model, rate
        self._muons = [Muon(kernel) for kernel in hidden]
        self._adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)

    def step(self, pace: float) -> None:
        """Follows the gradients at this share of the full rate, and clears them."""
        nn.utils.clip_grad_norm_(self._model.parameters(), 5)
        for muon in self._muons:
            muon.step(self._rate * pace)
        self._adam.param_groups[0]["lr"] = self._rate * pace / 8
        self._adam.step()
        self._model.zero_grad()
