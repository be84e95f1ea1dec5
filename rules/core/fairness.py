"""Are these dice fair? Two tests of the counts of the six faces.

The chi-square p-value is right for one look, but anyone who keeps looking will see a small one sooner or
later. So the verdict rests on a likelihood ratio instead. For fair dice it is a martingale, which by Ville's
inequality ever reaches 100, however long it is watched, with a chance of at most 1 in 100.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.words import counted

PROOF = 100
PRIORS = (1, 30)  # Dirichlet weights a face: for a gross bias, and for one of a few points
ENOUGH = 2000  # throws that expose a face five points too likely, four times in five
ENOUGH_FOR_A_GLANCE = 120  # throws; with fewer, even a badly loaded die can pass
LEAST_FOR_CHI_SQUARE = 30


@dataclass(frozen=True)
class Fairness:
    counts: Sequence[int]

    @property
    def n(self) -> int:
        return sum(self.counts)

    @property
    def p_value(self) -> float:
        """Pearson's chi-square, whose tail has a closed form at five degrees of freedom."""
        if not self.n:
            return 1.0
        x = sum((6 * count - self.n) ** 2 for count in self.counts) / (6 * self.n)
        return min(
            1.0, math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
        )

    @property
    def biased(self) -> bool:
        return sum(math.exp(min(self._log_ratio(weight), 50)) for weight in PRIORS) / len(PRIORS) >= PROOF

    @property
    def more_needed(self) -> int:
        return 0 if self.biased else max(0, ENOUGH - self.n)

    @property
    def verdict(self) -> str:
        if self.biased:
            return f"Biased: too many {self.counts.index(max(self.counts)) + 1}s"
        if self.n < ENOUGH_FOR_A_GLANCE:
            return "Too few throws to tell"
        return "They look fair so far" if self.more_needed else "They look fair"

    @property
    def advice(self) -> str:
        """What the verdict comes to, for someone who wants no statistics."""
        if self.biased:
            return "Luck alone would hardly ever do this. Try other dice."
        if self.more_needed:
            return f"A slight bias could take {counted(self.more_needed, 'more throw')} to show."
        return "No face comes up more than luck allows."

    @property
    def explanation(self) -> list[str]:
        if self.n < LEAST_FOR_CHI_SQUARE:
            return [f"{self.n} thrown: too few for the p-value to mean much."]
        p = self.p_value
        if p < 0.001:
            lines = ["p < 0.001: fair dice hardly ever look this uneven."]
        elif p < 0.1:
            lines = [f"p = {p:.3f}: fair dice look this uneven about 1 time in {round(1 / p)}."]
        else:
            lines = [f"p = {p:.2f}: fair dice often look at least this uneven."]
        if p < 0.05 and not self.biased:
            lines.append("That is no proof: keep looking, and fair dice will do it some time.")
        return [*lines, f"{self.n} thrown."]

    @property
    def bars(self) -> list[tuple[str, int]]:
        return [(str(face), count) for face, count in enumerate(self.counts, 1)]

    def _log_ratio(self, weight: int) -> float:
        faces = sum(math.lgamma(weight + count) - math.lgamma(weight) for count in self.counts)
        return faces + math.lgamma(6 * weight) - math.lgamma(6 * weight + self.n) + self.n * math.log(6)
