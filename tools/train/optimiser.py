"""Muon for the hidden layers, and Adam for the rest."""

import torch
from torch import Tensor, nn

FORGETTING = 0.03  # the weights shrink by this share of the rate at each step


class Optimiser:
    """`rate` is a step's length as a share of a layer's usual weight."""

    def __init__(self, model: nn.Module, rate: float) -> None:
        layers = [layer for layer in model.modules() if isinstance(layer, nn.Conv2d)]
        hidden = [layer.weight for layer in layers if layer.kernel_size != (1, 1)]
        rest = [each for each in model.parameters() if all(each is not weight for weight in hidden)]
        # PyTorch's Muon takes only matrices, so it is given each kernel's own memory in that shape.
        self._kernels = [(kernel, as_matrix(kernel.data)) for kernel in hidden]
        groups = [muon_group(matrix, rate) for _, matrix in self._kernels]
        self._parts = torch.optim.Muon(groups), torch.optim.Adam(rest, rate / 8, (0.9, 0.99), fused=True)
        self._model = model
        self._rates = [(group, group["lr"]) for part in self._parts for group in part.param_groups]

    def step(self, pace: float) -> None:
        """Follows the gradients at this share of the full rate, and clears them."""
        nn.utils.clip_grad_norm_(self._model.parameters(), 5)
        for kernel, matrix in self._kernels:
            matrix.grad = as_matrix(kernel.grad)
        for group, rate in self._rates:
            group["lr"] = rate * pace
        for part in self._parts:
            part.step()
        self._model.zero_grad()


def as_matrix(kernel: Tensor) -> Tensor:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def muon_group(matrix: Tensor, rate: float) -> dict:
    usual = max(matrix.std().item(), matrix.shape[1] ** -0.5)
    length = 5 * usual  # Muon's steps, matched to Adam's, are a fifth of its rate
    return {
        "params": [matrix],
        "lr": rate * length,
        "weight_decay": FORGETTING / length,
        "adjust_lr_fn": "match_rms_adamw",
    }
