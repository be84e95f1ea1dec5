"""Writes a network as an ONNX file that OpenCV 4.11 and 5 can both run."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from vision.networks import CROP

FACES = (1, 3, CROP, CROP), ["face"], {0: "dice"}
PORTS = {  # the shape of the input, the outputs, and the axes of any length
    "finder": ((1, 1, 192, 256), ["dice", "hand"], {2: "height", 3: "width"}),
    "face": FACES,
    "quick": FACES,
}


def export(name: str, model: nn.Module, folder: Path) -> None:
    file, (shape, outputs, free) = folder / f"{name}.onnx", PORTS[name]
    axes = {key: {axis: f"{key}_{label}" for axis, label in free.items()} for key in ("picture", *outputs)}
    torch.onnx.export(
        model.cpu().eval().to(memory_format=torch.contiguous_format),
        torch.zeros(shape),
        file,
        input_names=["picture"],
        output_names=outputs,
        dynamic_axes=axes,
        opset_version=11,
        dynamo=False,
    )
    if name == "finder":
        stack_first_layer(file)


def stack_first_layer(file: Path) -> None:
    """The same sums, on 2x2 pixels stacked as four planes: OpenCV 5 pads a lone plane out to eight."""
    model = onnx.load(file)
    graph = model.graph
    first = next(node for node in graph.node if "picture" in node.input)
    kernel = next(tensor for tensor in graph.initializer if tensor.name == first.input[1])
    stacked = torch.pixel_unshuffle(torch.tensor(numpy_helper.to_array(kernel)), 2)
    kernel.CopyFrom(numpy_helper.from_array(stacked.numpy(), kernel.name))
    graph.initializer.append(numpy_helper.from_array(np.array([0, 0, 1, 1] * 2), "border"))
    first.CopyFrom(helper.make_node("Conv", ["stacked", *first.input[1:]], first.output, kernel_shape=[2, 2]))
    graph.node.insert(0, helper.make_node("SpaceToDepth", ["padded"], ["stacked"], blocksize=2))
    graph.node.insert(0, helper.make_node("Pad", ["picture", "border"], ["padded"]))
    onnx.save(model, file)
