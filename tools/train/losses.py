"""One batch's losses, by name."""

import torch
import torch.nn.functional as F
from torch import Tensor

from tools.train.batches import WINDOW
from tools.train.crops import Crops
from tools.train.examples import ANGLE, COCKED, KIND, LEAN, SIZE, TOKEN, WEIGHT, X, Y
from vision import networks as nets

SOFTNESS = 2  # a teacher's doubts are easier to learn from odds that are less extreme


def mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 1e-3)


def bce(scores: Tensor, targets: Tensor) -> Tensor:
    return F.binary_cross_entropy_with_logits(scores, targets.float(), reduction="none")


def is_odd(kinds: Tensor) -> Tensor:
    return (kinds == nets.ODD) | (kinds == TOKEN)


def nearest(dice: Tensor, x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    """For each point, the nearest die's label and how far it is, in dice."""
    gaps = torch.hypot(x[..., None] - dice[:, None, :, X], y[..., None] - dice[:, None, :, Y])
    gap, index = ((gaps + 1e-3) / (dice[:, None, :, SIZE] + 1e-9)).min(2)
    return dice.gather(1, index[..., None].expand(-1, -1, dice.shape[2])), gap


def finder_losses(cells: Tensor, hand: Tensor, true_hand: Tensor, dice: Tensor) -> dict[str, Tensor]:
    rows, columns = ((torch.arange(n) + 0.5) * nets.CELL - 0.5 for n in cells.shape[2:])
    y, x = (grid.flatten().expand(len(dice), -1) for grid in torch.meshgrid(rows, columns, indexing="ij"))
    cells = cells.flatten(2).transpose(1, 2)
    die, gap = nearest(dice, x, y)
    size = die[..., SIZE].clamp(min=1)
    inside = (die[..., X] > 0) & (die[..., X] < WINDOW[0]) & (die[..., Y] > 0) & (die[..., Y] < WINDOW[1])
    known = (size > 8) & (size < 40) & inside
    tilted, odd = die[..., LEAN] > COCKED, is_odd(die[..., KIND])
    on = known & (gap < (5.7 / size).clamp(min=0.3))
    off = (gap > (7 / size).clamp(min=0.5) + 0.4 * odd + 0.8 * tilted) | (size > 54)
    found, worth = cells[..., nets.FOUND], die[..., WEIGHT].sqrt()
    wrongness = (found.sigmoid() - on.float()).abs().detach() + 0.05
    shift = torch.stack([die[..., X] - x, die[..., Y] - y], 2) / nets.CELL
    turned = torch.stack([torch.cos(4 * die[..., ANGLE]), torch.sin(4 * die[..., ANGLE])], 2)
    covered = F.adaptive_avg_pool2d(true_hand, hand.shape[2:])
    weight = (on + 0.3 * (known & ~off)) * (1 - 0.7 * (tilted | odd)) / size
    return {
        # Missing a die is worse than proposing one too many, which the face network can dismiss.
        "found": 4
        * (bce(found, on) * wrongness * (on * (1 - 0.5 * odd) * worth * 28 / size + off)).sum()
        / (on.sum() + 1),
        "shift": 12 * mean((cells[..., nets.FOUND_SHIFT] - shift).abs().mean(2) * nets.CELL / size, weight),
        "size": 3 * mean((cells[..., nets.FOUND_SIZE] - torch.log(size / nets.UNIT)).abs(), weight),
        "angle": mean((cells[..., nets.FOUND_ANGLE] - turned).square().mean(2), weight * ~odd),
        "hand": 30 * (bce(hand, covered) * ((hand.sigmoid() - covered).abs().detach() + 0.15)).mean(),
    }


def lean_scores(said: Tensor, under: Tensor) -> Tensor:
    return torch.where(under, said[:, nets.COCKED_UNDER], said[:, nets.COCKED_OVER])


def face_losses(said: Tensor, crops: Crops) -> dict[str, Tensor]:
    """A loss for each crop. One that is neither on a die nor clear of it teaches only where the die is."""
    die = crops.labels
    gap, grow = torch.hypot(die[:, X], die[:, Y]) / die[:, SIZE], torch.log(die[:, SIZE])
    tilted, odd = die[:, LEAN] > COCKED, is_odd(die[:, KIND])
    on = (gap < 0.26 + 0.12 * odd) & (abs(grow) < 0.36 + 0.2 * odd)
    off = (gap > 0.42 + 0.5 * tilted + 0.2 * odd) | (abs(grow) > 0.62 + 0.3 * odd)
    # A die that leans far shows no one face, and is seen beside its place. It must not pass for nothing.
    askew = tilted & ~odd & ~on & (gap < 1.05) & (abs(grow) < 0.5)
    beside = tilted & ~on & ~askew & (gap < 1.45)
    leans = tilted & (on | askew)
    # A coin may be passed over or asked about, and so may whatever is just beside an odd thing.
    either = odd & torch.where(on, die[:, KIND] == TOKEN, gap < 0.8)
    allowed = F.one_hot((die[:, KIND] * (on & ~either)).long(), nets.KINDS.stop).bool()
    allowed[askew] = ~allowed[askew]
    allowed[either, nets.NOTHING] = allowed[either, nets.ODD] = True
    kinds = -said[:, nets.KINDS].log_softmax(1).masked_fill(~allowed, -torch.inf).logsumexp(1)
    aim = (said[:, nets.SHIFT] - die[:, :2]).abs().mean(1) + (said[:, nets.SIZE] - grow).abs() / 2
    return {
        "kind": 3 * kinds * ((off & ~beside) + (on | askew) * die[:, WEIGHT] * (1 - 0.5 * tilted)),
        "cocked": 2.5 * bce(lean_scores(said, crops.under), leans) * (1 + leans) * ~(odd | beside),
        "centre": 3 * aim * ~off,
    }


def imitation(said: Tensor, taught: Tensor, under: Tensor) -> Tensor:
    """How far the quick network's answer to each crop is from the face network's."""
    wanted = (taught[:, nets.KINDS] / SOFTNESS).softmax(1)
    kinds = F.cross_entropy(said[:, nets.KINDS] / SOFTNESS, wanted, reduction="none")
    lean = bce(lean_scores(said, under) / SOFTNESS, (lean_scores(taught, under) / SOFTNESS).sigmoid())
    return 3 * kinds + 2 * lean
