"""Reads and writes a network as an ONNX file, which is also its checkpoint. OpenCV 4.11 and 5 both run it."""

import warnings
from copy import deepcopy
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import nn

from tools.train.models import NETWORKS
from vision.networks import CROP
from vision.view import BORDER, PLANES

SIDE = CROP // 2 + BORDER
FACES = (1, PLANES + 2, SIDE, SIDE), ["face"], {0: "dice"}
PORTS = {  # the shape of the input, the outputs, and the axes of any length
    "finder": ((1, PLANES, 97, 129), ["dice", "hand"], {2: "height", 3: "width"}),
    "face": FACES,
    "quick": FACES,
}


def load(name: str, folder: Path | None) -> nn.Module:
    """With no folder, the network starts from random weights."""
    model = NETWORKS[name]()
    if folder:
        tensors = onnx.load(folder / f"{name}.onnx").graph.initializer
        model.load_state_dict({each.name: torch.tensor(numpy_helper.to_array(each)) for each in tensors})
    return model.to(memory_format=torch.channels_last)


def save(name: str, model: nn.Module, folder: Path) -> None:
    shape, outputs, free = PORTS[name]
    axes = {key: {axis: f"{key}_{label}" for axis, label in free.items()} for key in ("picture", *outputs)}
    folder.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            deepcopy(model).to(memory_format=torch.contiguous_format),
            torch.zeros(shape),
            folder / f"{name}.onnx",
            input_names=["picture"],
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=11,
            dynamo=False,
        )
