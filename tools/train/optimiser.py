import torch
from torch import nn


class Optimiser:
    """Orthogonalised momentum (Muon) for the inner convolutions, and Adam for the rest."""

    def __init__(self, models: nn.Module, device: str) -> None:
        self.rate = torch.zeros((), device=device)
        self.precision = torch.bfloat16 if device == "cuda" else torch.float32
        inner = [p for p in models.parameters() if p.ndim == 4 and min(p.shape[:2]) >= 16]
        self.momenta = {p: torch.zeros_like(p) for p in inner}
        rest = [p for p in models.parameters() if p not in self.momenta]
        self.adam = torch.optim.Adam(rest, self.rate, (0.9, 0.99), fused=True, capturable=device == "cuda")

    def pace(self, rate: float, done: float) -> None:
        """Warms up quickly, holds the rate, and lets it fall for most of the run."""
        self.rate.fill_(rate * min(done / 0.03, 1, (1.005 - done) / 0.7))

    @torch.no_grad()
    def step(self) -> None:
        self.adam.step()
        for weights, momentum in self.momenta.items():
            momentum.lerp_(weights.grad, 0.05)
            x = weights.grad.lerp(momentum, 0.95).reshape(len(weights), -1).to(self.precision)
            x = x / (x.norm() + 1e-7)
            for _ in range(5):
                gram = x @ x.T
                x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
            weights -= self.rate * (3 * x.view(weights.shape) + 0.04 * weights)
