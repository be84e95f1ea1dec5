"""The networks. OpenCV is quickest on widths that are a multiple of 16."""

import torch
from torch import nn

from vision.networks import SIZE
from vision.view import PLANES

ANSWERS = SIZE + 1


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, padding: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding)
    nn.init.kaiming_normal_(convolution.weight)
    return nn.Sequential(convolution, nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(width, width), nn.Conv2d(width, width, 3, padding=1))

    def forward(self, x):
        return torch.relu(x + self.body(x))


class FinderNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            conv(PLANES, 16, kernel=2, padding=0),
            conv(16, 32, 2),
            conv(32, 32),
            conv(32, 48, 2),
            Residual(48),
        )
        self.dice = nn.Sequential(conv(48, 64), nn.Conv2d(64, 6, 1))
        self.hand = nn.Sequential(conv(48, 32, 2), Residual(32), conv(32, 32), nn.Conv2d(32, 1, 1))

    def forward(self, x):
        features = self.trunk(x)
        return self.dice(features), self.hand(features)


def face_network() -> nn.Module:
    return nn.Sequential(
        conv(PLANES + 2, 32, kernel=2, padding=0),
        conv(32, 24),
        conv(24, 48, 2),
        Residual(48),
        conv(48, 80, 2),
        conv(80, 80),
        Residual(80),
        conv(80, 96, padding=0),
        conv(96, 160, padding=0),
        nn.Conv2d(160, ANSWERS, 1),
    )


def quick_network() -> nn.Module:
    return nn.Sequential(
        conv(PLANES + 2, 32, 2, padding=0),
        conv(32, 32, padding=0),
        conv(32, 64, 2),
        conv(64, 64),
        conv(64, 96, kernel=4, padding=0),
        nn.Conv2d(96, ANSWERS, 1),
    )


NETWORKS = {"finder": FinderNetwork, "face": face_network, "quick": quick_network}
