"""Rewrite a recognition model so that its large products are taken in bytes, at twice the speed.

Weights get a scale for each channel, and a layer's input gets one as it runs. So no sample data is
needed, and a line that is run alone always gives the same result. onnxruntime's own tool is no use
here: it turns a convolution into `ConvInteger`, and only the product of matrices has fast kernels.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto
from onnx.helper import make_node, make_opsetid
from onnx.numpy_helper import from_array, to_array

DOMAIN = "com.microsoft"  # of onnxruntime's own operators
MAX_WEIGHT = 63  # with larger ones, sums overflow on processors that lack VNNI
MIN_WEIGHTS = 18_000  # a smaller layer gains little
MAX_WIDENING = 2  # a convolution that changes its channels more is a gate, with one pixel to read
MIN_CLASSES = 1000  # the one product outside the convolutions that is worth it gives the classes

Weights = NDArray[np.float32]


def quantised(file: Path) -> bytes:
    model = onnx.load(file)
    graph = model.graph
    constants = {tensor.name: tensor for tensor in graph.initializer}
    nodes: list[NodeProto] = []
    for node in graph.node:
        if nodes and is_costly_layer(nodes[-1], node, constants):
            nodes += layer_in_bytes(nodes.pop(), node, constants)
        else:
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    del graph.node[:], graph.initializer[:]
    graph.node.extend(nodes)
    graph.initializer.extend(tensor for name, tensor in constants.items() if name in used)
    model.opset_import.append(make_opsetid(DOMAIN, 1))
    return bytes(model.SerializeToString())


def is_costly_layer(product: NodeProto, bias: NodeProto, constants: dict[str, TensorProto]) -> bool:
    """Whether these nodes multiply each pixel by a large matrix, and add a bias."""
    if product.op_type not in ("Conv", "MatMul") or bias.op_type != "Add":
        return False
    if bias.input[0] != product.output[0] or product.input[1] not in constants:
        return False
    height, width, *kernel = constants[product.input[1]].dims
    if product.op_type == "MatMul":
        return bool(width >= MIN_CLASSES)
    is_gate = max(height, width) > MAX_WIDENING * min(height, width)
    return kernel == [1, 1] and height * width >= MIN_WEIGHTS and not is_gate


def layer_in_bytes(
    product: NodeProto, bias: NodeProto, constants: dict[str, TensorProto]
) -> Iterator[NodeProto]:
    """onnxruntime cancels the transpositions between one such layer and the next."""
    source, target = product.input[0], bias.output[0]
    weights, offsets = (to_array(constants[node.input[1]]) for node in (product, bias))
    if product.op_type == "MatMul":
        yield from product_in_bytes(source, target, weights, offsets)
    else:
        pixels, result = f"{target}.pixels", f"{target}.result"
        yield make_node("Transpose", [source], [pixels], perm=[0, 2, 3, 1])
        yield from product_in_bytes(pixels, result, weights[:, :, 0, 0].T, offsets)
        yield make_node("Transpose", [result], [target], perm=[0, 3, 1, 2])


def product_in_bytes(
    source: str, target: str, weights: Weights, offsets: Weights
) -> Iterator[NodeProto]:
    scales = np.abs(weights).max(axis=0).clip(min=1e-12) / MAX_WEIGHT
    arrays = {
        f"{target}.weights": np.rint(weights / scales).astype(np.int8),
        f"{target}.scales": scales,
        f"{target}.zeros": np.zeros(len(scales), np.int8),
        f"{target}.offsets": offsets.ravel(),
    }
    for name, array in arrays.items():
        yield make_node("Constant", [], [name], value=from_array(array))
    yield make_node("DynamicQuantizeMatMul", [source, *arrays], [target], domain=DOMAIN)
