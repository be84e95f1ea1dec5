"""The networks. OpenCV is quickest on widths that are a multiple of 16."""

import torch
from torch import nn


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, padding: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(width, width), *conv(width, width)[:2])

    def forward(self, x):
        return torch.relu(x + self.body(x))


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            conv(1, 16, 2, 4), conv(16, 32, 2), conv(32, 32), conv(32, 48, 2), Residual(48)
        )
        self.dice = nn.Sequential(conv(48, 64), nn.Conv2d(64, 12, 1))
        self.hand = nn.Sequential(conv(48, 32, 2), Residual(32), conv(32, 32), nn.Conv2d(32, 1, 1))

    def forward(self, x):
        features = self.trunk(x)
        return self.dice(features), self.hand(features)


def face_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 24, 2, 4),
        conv(24, 24),
        conv(24, 48, 2),
        Residual(48),
        conv(48, 64, 2),
        conv(64, 64),
        conv(64, 64, padding=0),
        conv(64, 112, padding=0),
        nn.Conv2d(112, 13, 1),
    )


def quick_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 32, 4, 4, padding=0),
        conv(32, 32, padding=0),
        conv(32, 64, 2),
        conv(64, 64),
        conv(64, 96, kernel=4, padding=0),
        nn.Conv2d(96, 13, 1),
    )
