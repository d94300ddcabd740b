"""The graph network that both models are, its training, and its export to ONNX."""

import copy
import io
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from tablemill.jobs.training.tables.examples import UNKNOWN, Example

N_GROUPS = 2
SPARE_GROUPS = 16  # a small graph's groups may be numbered past its nodes
FINE, COARSE = 0.25, 4.0  # the sizes of feature that the two squashed copies tell apart best
BATCH_NODES = 3000
WEIGHT_DECAY = 0.05
WARM_UP_STEPS, REPORT_STEPS = 50, 500
OPSET = 18


class Layer(nn.Module):  # type: ignore[misc]
    """Updates each node from its neighbours, and from the means of its groups."""

    def __init__(self, width: int, message: int, n_neighbours: int) -> None:
        super().__init__()
        hidden = 3 * width // 2
        self.norm, self.send = nn.LayerNorm(width), nn.Linear(width, message, bias=False)
        self.own = nn.Linear(width, hidden)
        self.heard = nn.Linear(message * (n_neighbours + N_GROUPS), hidden, bias=False)
        self.out = nn.Linear(hidden, width, bias=False)

    def forward(self, state: Tensor, sources: Tensor, groups: Tensor, shares: Tensor) -> Tensor:
        normal = self.norm(state)
        sent = self.send(normal)
        zeros = shares.new_zeros(shares.shape[0], self.send.out_features)
        means = zeros.index_add(0, groups, torch.cat([sent.float()] * N_GROUPS)) * shares
        heard = torch.cat([sent, means.to(sent.dtype)]).index_select(0, sources)
        heard = heard.reshape(-1, self.heard.in_features)
        return state + self.out(torch.relu(self.own(normal) + self.heard(heard)))


class GraphNetwork(nn.Module):  # type: ignore[misc]
    def __init__(self, sample: Example, width: int, message: int, depth: int) -> None:
        super().__init__()
        n_features, n_neighbours = sample.graph.features.shape[1], sample.graph.neighbours.shape[1]
        self.embed = nn.Sequential(
            nn.Linear(2 * n_features, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        self.layers = nn.ModuleList(Layer(width, message, n_neighbours) for _ in range(depth))
        self.answer = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, sample.answers.shape[1]))

    def forward(self, features: Tensor, neighbours: Tensor, groups: Tensor) -> Tensor:
        size = features.abs()
        state = self.embed(torch.cat([features / (size + FINE), 2 * features / (size + COARSE)], 1))
        # A layer reads from one list: the nodes, the groups of each kind, and an empty group.
        n = features.shape[0]
        room = n + SPARE_GROUPS
        groups = groups + torch.arange(N_GROUPS) * room
        sources = torch.cat(
            [torch.where(neighbours < 0, n + N_GROUPS * room, neighbours), n + groups], 1
        )
        groups = groups.T.reshape(-1)
        counts = features.new_zeros(N_GROUPS * room + 1).scatter_add(
            0, groups, torch.ones_like(groups, dtype=features.dtype)
        )
        shares = 1 / counts.clamp(min=1)[:, None]
        for layer in self.layers:
            state = layer(state, sources.reshape(-1), groups, shares)
        return self.answer(state)


def batch(examples: Sequence[Example]) -> list[Tensor]:
    """One graph of all the examples: its features, neighbours, groups, answers and weights."""
    graphs, answers, weights = zip(*examples, strict=True)
    features, neighbours, groups = (np.concatenate(arrays) for arrays in zip(*graphs, strict=True))
    sizes = [len(graph.groups) for graph in graphs]
    firsts = np.repeat(np.cumsum([0, *sizes[:-1]]), sizes)[:, None]
    keys = groups + firsts * (np.iinfo(groups.dtype).max + 1)
    numbered = np.stack([np.unique(kind, return_inverse=True)[1] for kind in keys.T], axis=1)
    linked = np.where(neighbours < 0, -1, neighbours + firsts)
    tensors = map(
        torch.from_numpy, (features, linked, numbered, *map(np.concatenate, (answers, weights)))
    )
    return [tensor.float() if tensor.is_floating_point() else tensor for tensor in tensors]


def loss_of(network: GraphNetwork, examples: Sequence[Example]) -> Tensor:
    features, neighbours, groups, answers, weights = batch(examples)
    with torch.autocast("cpu", torch.bfloat16):
        odds = network(features, neighbours, groups)
    losses = nn.functional.binary_cross_entropy_with_logits(
        odds.float(), answers.clamp(min=0).float(), reduction="none"
    )
    return (losses * (answers != UNKNOWN) * weights[:, None]).sum() / len(features)


def fit(
    network: GraphNetwork,
    examples: Sequence[Example],
    n_steps: int,
    rate: float,
    report: Callable[[str], None],
) -> None:
    """Muon for the hidden matrices, which learns in a fraction of Adam's steps."""
    matrices = [p for name, p in network.named_parameters() if p.ndim == 2 and "answer" not in name]
    others = [p for name, p in network.named_parameters() if p.ndim != 2 or "answer" in name]
    optimisers = [
        torch.optim.Muon(matrices, rate, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, rate, weight_decay=0, fused=True),
    ]
    losses = []
    for step, chosen in zip(range(n_steps), batches(examples), strict=False):
        loss = loss_of(network, chosen)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimiser in optimisers:
            share = min((step + 1) / WARM_UP_STEPS, 1, 1.5 * (1 - step / n_steps))
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.item())
        if (step + 1) % REPORT_STEPS == 0:
            report(f"step {step + 1} of {n_steps}: loss {np.mean(losses[-REPORT_STEPS:]):.4f}")


def mean_of(networks: Sequence[GraphNetwork]) -> GraphNetwork:
    """Average the weights of networks that went on from the same start."""
    mean, states = copy.deepcopy(networks[0]), [network.state_dict() for network in networks]
    mean.load_state_dict({key: sum(own[key] for own in states) / len(states) for key in states[0]})
    return mean


def load_weights(network: GraphNetwork, model: bytes) -> None:
    """From the network's export, in which a layer without a bias is known only by its node."""
    graph = onnx.load_from_string(model).graph
    weights = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMul":
            layer = ".".join(node.name.split("/")[1:-1])
            weights[f"{layer}.weight"] = weights.pop(node.input[1]).T
    network.load_state_dict(weights)


def batches(examples: Sequence[Example]) -> Iterator[list[Example]]:
    rng, chosen, n_nodes = np.random.default_rng(0), [], 0
    while True:
        for i in rng.permutation(len(examples)):
            chosen.append(examples[i])
            n_nodes += len(examples[i].answers)
            if n_nodes >= BATCH_NODES:
                yield chosen
                chosen, n_nodes = [], 0


def export_index_add(graph: Any, sums: Any, _axis: Any, index: Any, rows: Any, _scale: Any) -> Any:
    """Add whole rows. PyTorch's own export adds each number alone, which is far slower."""
    places = graph.op("Unsqueeze", index, graph.op("Constant", value_t=torch.tensor([1])))
    return graph.op("ScatterND", sums, places, rows, reduction_s="add")


def as_onnx(
    network: GraphNetwork, sample: Example, features: Sequence[str], outputs: Sequence[str]
) -> bytes:
    inputs, names, file = batch([sample])[:3], list(sample.graph._fields), io.BytesIO()
    torch.onnx.register_custom_op_symbolic("aten::index_add", export_index_add, OPSET)
    torch.onnx.export(
        network.eval(),
        tuple(inputs),
        file,
        input_names=names,
        output_names=["odds"],
        dynamic_axes={name: {0: "nodes"} for name in [*names, "odds"]},
        opset_version=OPSET,
        dynamo=False,
    )
    model = onnx.load_from_string(file.getvalue())
    model.metadata_props.add(key="features", value=" ".join(features))
    model.metadata_props.add(key="outputs", value=" ".join(outputs))
    return bytes(model.SerializeToString())
