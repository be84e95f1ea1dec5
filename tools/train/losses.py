"""One batch's losses. Nothing here waits for the GPU, so that a whole step can be replayed as a graph."""

import math

import torch
import torch.nn.functional as F

from tools.train.examples import ANGLE, HEIGHT, LEAN, PIPS, SIZE, WIDTH, X, Y
from vision import networks as nets

COCKED = 15  # degrees; no example leans between 8 and 18
TRUE_CROPS, STRAY_CROPS, FOOLED_CROPS = 9, 1, 4  # from each picture


def between(low, high, *shape, like):
    return low + (high - low) * torch.rand(shape, device=like.device)


def mean(values, weights):
    return (values * weights).sum() / (weights.sum() + 1e-3)


def bce(scores, targets):
    return F.binary_cross_entropy_with_logits(scores, targets.float(), reduction="none")


def pick(rows, index):
    return rows.gather(1, index[..., None].expand(-1, -1, rows.shape[2]))


def normalise(grey):
    light = torch.log(grey + nets.BLACK)
    deviation, middle = torch.std_mean(light, (2, 3), keepdim=True)
    return (light - middle) / (deviation + nets.LEAST_CONTRAST)


def vary(pictures, hands, dice):
    """Mirrors the examples, and changes their tone and noise."""
    count, dice = len(pictures), dice.clone()
    for axis, column, extent in ((3, X, WIDTH), (2, Y, HEIGHT)):
        flip = between(0, 1, count, 1, like=dice) < 0.5
        pictures, hands = (torch.where(flip[..., None, None], a.flip(axis), a) for a in (pictures, hands))
        dice[..., column] = torch.where(flip, extent - 1 - dice[..., column], dice[..., column])
        dice[..., ANGLE] = torch.where(flip, -dice[..., ANGLE], dice[..., ANGLE])
    return retoned(pictures), hands / 255, dice


def retoned(pictures):
    gamma, gain, lift, noise = between(0, 1, 4, len(pictures), 1, 1, 1, like=pictures)
    grey = (pictures / 255) ** torch.exp(gamma * 0.8 - 0.3) * (190 + 100 * gain) + 30 * lift**4
    return (grey + torch.randn_like(grey) * 4 * noise**3).clamp(0, 255)


def nearest(dice, x, y):
    """For each point, the nearest die's label and how far it is, in dice."""
    gaps = torch.hypot(x[..., None] - dice[:, None, :, X], y[..., None] - dice[:, None, :, Y])
    gap, index = ((gaps + 1e-3) / (dice[:, None, :, SIZE] + 1e-9)).min(2)
    return pick(dice, index), gap


def finder_losses(finder, grey, hands, dice, width):
    """Also gives the places where the finder is most fooled, for the face network to learn from."""
    scale, shape = width / WIDTH, (width * 3 // 4, width)
    small = F.interpolate(F.avg_pool2d(grey, 2) if scale < 0.5 else grey, shape, mode="bilinear")
    with torch.autocast(grey.device.type, torch.bfloat16, enabled=grey.is_cuda, cache_enabled=False):
        cells, hand = finder(normalise(small).contiguous(memory_format=torch.channels_last))
    rows, columns = (torch.arange(n, device=grey.device) + 0.5 for n in cells.shape[2:])
    step = nets.CELL / scale
    y, x = (
        a.flatten().expand(len(grey), -1) * step - 0.5 for a in torch.meshgrid(rows, columns, indexing="ij")
    )
    cells = cells.float().flatten(2).transpose(1, 2)
    die, gap = nearest(dice, x, y)
    size = (die[..., SIZE] * scale).clamp(min=1)
    inside = (abs(die[..., X] - WIDTH / 2) < WIDTH / 2) & (abs(die[..., Y] - HEIGHT / 2) < HEIGHT / 2)
    known = (size > 8.5) & (size < 44) & inside
    tilted = die[..., LEAN] > COCKED
    on = known & (gap < (5.7 / size).clamp(min=0.3))
    off = (gap > (7 / size).clamp(min=0.5) + 0.4 * tilted) | (size > 58)
    near = known & ~off
    found = cells[..., nets.FOUND]
    wrongness = (found.sigmoid() - on.float()).abs().detach() + 0.05
    shift = torch.stack([die[..., X] - x, die[..., Y] - y], 2) / step
    turned = torch.stack([torch.cos(4 * die[..., ANGLE]), torch.sin(4 * die[..., ANGLE])], 2)
    weight = (on + 0.3 * near) * (1 - 0.7 * tilted) / size
    pips = F.cross_entropy(
        cells[..., nets.FOUND_PIPS].transpose(1, 2), (die[..., PIPS].long() - 1).clamp(0, 5), reduction="none"
    )
    covered = F.adaptive_avg_pool2d(hands, hand.shape[2:])
    losses = {
        "found": 4 * (bce(found, on) * wrongness * (on * (19 / size) * 1.5 + off)).sum() / (on.sum() + 1),
        "shift": 12 * mean((cells[..., nets.FOUND_SHIFT] - shift).abs().mean(2) * nets.CELL / size, weight),
        "size": 3 * mean((cells[..., nets.FOUND_SIZE] - torch.log(size / nets.USUAL_DIE)).abs(), weight),
        "angle": mean((cells[..., nets.FOUND_ANGLE] - turned).square().mean(2), weight),
        "pips": 0.5 * mean(pips, on * (die[..., PIPS] < nets.ODD) * ~tilted),
        "hand": 8 * bce(hand.float(), covered).mean(),
    }
    cells = cells.detach()
    guesses = torch.stack(
        [
            x + cells[..., nets.FOUND_SHIFT][..., 0] * step,
            y + cells[..., nets.FOUND_SHIFT][..., 1] * step,
            torch.exp(cells[..., nets.FOUND_SIZE].clamp(-1, 1)) * nets.USUAL_DIE / scale,
            torch.atan2(cells[..., nets.FOUND_ANGLE][..., 1], cells[..., nets.FOUND_ANGLE][..., 0]) / 4,
        ],
        2,
    )
    fooled = cells[..., nets.FOUND] - 99 * ~off + torch.randn_like(found) * 0.7
    return losses, pick(guesses, fooled.topk(FOOLED_CROPS).indices)


def aim(dice, count, miss, stretch):
    """Crops of random dice, as x, y, size and angle, off by about `miss` dice and `stretch` octaves."""
    present = (dice[..., SIZE] > 0).sum(1, keepdim=True)
    chosen = pick(
        dice, (between(0, 1, len(dice), count, like=dice) * present).long().clamp(max=dice.shape[1] - 1)
    )
    x, y, size, angle = chosen[..., :4].unbind(2)
    size = size.clamp(min=20)
    dx, dy, grow, twist = torch.randn(4, *x.shape, device=x.device) * between(0.4, 1.6, *x.shape, like=x)
    twist = twist * torch.where(torch.rand_like(x) < 0.15, 0.8, 0.07)
    return torch.stack(
        [x + dx * miss * size, y + dy * miss * size, size * torch.exp2(grow * stretch), angle + twist], 2
    )


def face_losses(face, grey, dice, under, fooled):
    places = torch.cat([aim(dice, TRUE_CROPS, 0.06, 0.13), aim(dice, STRAY_CROPS, 0.4, 0.6), fooled], 1)
    x, y, size, angle = places.unbind(2)
    angle = angle + torch.floor(torch.rand_like(x) * 4) * math.pi / 2
    turn = torch.complex(torch.cos(angle), torch.sin(angle))
    line = ((torch.arange(2 * nets.CROP, device=x.device) + 0.5) / (2 * nets.CROP) - 0.5) * nets.CROP_SPAN
    square = torch.complex(*torch.meshgrid(line, line, indexing="xy"))
    points = torch.complex(x, y)[..., None, None] + (turn * size)[..., None, None] * square
    grid = torch.stack([(points.real + 0.5) / WIDTH, (points.imag + 0.5) / HEIGHT], 4) * 2 - 1
    crops = F.grid_sample(grey, grid.flatten(1, 2), padding_mode="border", align_corners=False)
    crops = normalise(F.avg_pool2d(crops.view(-1, 1, 2 * nets.CROP, 2 * nets.CROP), 2))
    # The way from the middle of the picture; a cropped picture does not tell it.
    outward = torch.complex(x - WIDTH / 2, y - HEIGHT / 2) / turn / (WIDTH / 2)
    outward = torch.view_as_real(outward).reshape(-1, 2, 1, 1)
    outward = torch.where(
        torch.rand_like(outward[:, :1]) < 0.04, torch.rand_like(outward) * 1.6 - 0.8, outward
    )
    inputs = torch.cat([crops, outward.expand(-1, -1, nets.CROP, nets.CROP)], 1)
    with torch.autocast(grey.device.type, torch.bfloat16, enabled=grey.is_cuda, cache_enabled=False):
        said = face(inputs.contiguous(memory_format=torch.channels_last))
    said = said.float().view(*x.shape, -1)
    die, gap = nearest(dice, x, y)
    grow = torch.log(die[..., SIZE].clamp(min=1) / size)
    tilted = die[..., LEAN] > COCKED
    on = (gap < 0.26) & (abs(grow) < 0.36)
    off = (gap > 0.42 + 0.5 * tilted) | (abs(grow) > 0.62)
    kind = (die[..., PIPS] * on).long()
    shift = torch.view_as_real(torch.complex(die[..., X] - x, die[..., Y] - y) / turn / size)
    lean = torch.where(under[:, None], said[..., nets.COCKED_UNDER], said[..., nets.COCKED_OVER])
    kinds = F.cross_entropy(said[..., nets.KIND].transpose(1, 2), kind, reduction="none")
    return {
        "kind": 3 * mean(kinds, (on | off) * (1 - 0.7 * (tilted & on))),
        "cocked": 2 * mean(bce(lean, tilted), ~off),
        "centre": 3
        * mean((said[..., nets.SHIFT] - shift).abs().mean(2) + (said[..., nets.SIZE] - grow).abs() / 2, ~off),
        "misread": mean((said[..., nets.KIND].argmax(2) != kind).float(), on & ~tilted).detach(),
    }
