"""Derive the fast CPU graph from the PyTorch module: ONNX, with the blocks' products in int8.

Activation scales are fixed here, once, from sample flows. Scales measured at run time would
depend on the other layouts in the batch, and so would a seed's result.
"""

import copy
import logging
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.onnx.ops import symbolic

from ..flow.paths import PATHS
from ..flow.solvers import SOLVERS
from ..layout.cuts import structure_of
from ..layout.relations import IMPLIED, PLACES, Relations
from .config import ModelConfig
from .encoding import decode_boxes, known_entries
from .magnet import Attention, MagnetNetwork
from .network import Network

WEIGHT_LEVELS = 63  # 7 bits: with 8, sums of two products overflow on processors without VNNI
DAMPING = 0.01  # of the inputs' mean square, which keeps their moments invertible
CALIBRATION_LENGTHS, CALIBRATION_SLOTS = (2, 5, 9, 14, 20, 32), 96
OUTLIER_SHARE = 1e-5  # of activations, clipped to keep the steps fine


Call = tuple[Tensor, Tensor, Tensor]  # x, known, t


class Int8Linear(nn.Module):
    """Stands in for a linear layer, fitted to a sample of its inputs. It can only be exported."""

    def __init__(self, layer: nn.Linear, inputs: Tensor) -> None:
        super().__init__()
        values, rank = inputs.flatten(), 1 + int(OUTLIER_SHARE * inputs.numel())
        low = values.topk(rank, largest=False).values[-1].clamp(max=0)
        high = values.topk(rank).values[-1].clamp(min=1e-6)
        step = (high - low) / 255
        weight_step = layer.weight.abs().amax(1).clamp(min=1e-12) / WEIGHT_LEVELS
        self.step = nn.Buffer(step)
        self.zero = nn.Buffer((-low / step).round().to(torch.uint8))
        self.weight = nn.Buffer(_round_weights(layer.weight / weight_step[:, None], inputs))
        self.weight_step = nn.Buffer(weight_step)
        self.bias = None if layer.bias is None else nn.Buffer(layer.bias.detach())

    def forward(self, h: Tensor) -> Tensor:
        rounded = symbolic(
            "QuantizeLinear", (h, self.step, self.zero), dtype=torch.uint8, shape=h.shape
        )
        return symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (rounded, self.weight, self.step, self.weight_step, self.zero, None, self.bias),
            dtype=h.dtype,
            shape=(*h.shape[:-1], len(self.weight_step)),
            version=1,
        )


def _round_weights(weight: Tensor, inputs: Tensor) -> Tensor:
    """Round input by input, letting the weights still unrounded make up each error (GPTQ)."""
    moments = (inputs.T @ inputs).double()
    moments += torch.eye(len(moments)) * (DAMPING * moments.diagonal().mean() + 1e-12)
    spread = torch.linalg.cholesky(moments.inverse(), upper=True).float()
    by_input = weight.T.clone()
    for i, exact in enumerate(by_input):
        rounded = exact.round().clamp(-WEIGHT_LEVELS, WEIGHT_LEVELS)
        by_input[i + 1 :] -= torch.outer(spread[i, i + 1 :] / spread[i, i], exact - rounded)
        by_input[i] = rounded
    return by_input.to(torch.int8).contiguous()


class FusedAttention(Attention):
    """The same attention as one ONNX Runtime operator."""

    def forward(self, qkv: Tensor, together: Tensor | None, bias: Tensor | None) -> Tensor:
        q, k, v = qkv.chunk(3, -1)
        return symbolic(
            "com.microsoft::MultiHeadAttention",
            (q, k, v) if bias is None else (q, k, v, None, None, bias),
            {"num_heads": self.heads},
            dtype=q.dtype,
            shape=q.shape,
            version=1,
        )


class _Predict(nn.Module):
    def __init__(self, network: MagnetNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(
        self,
        x: Tensor,
        known: Tensor,
        t: Tensor,
        modulations: Tensor,
        pairs: Tensor | None = None,
        places: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        relations = None if pairs is None else Relations(pairs, places)
        return self.network.predict(x, known, t, relations, modulations)


def _sample_calls(network: MagnetNetwork, bits: int) -> Iterator[Call]:
    """Calls like those of real use: along paths to the model's own samples, some parts known."""
    random, path = torch.Generator().manual_seed(0), PATHS["linear"]
    times = SOLVERS["multistep"].times(12)[:-1]
    for count in CALIBRATION_LENGTHS:
        shape = (CALIBRATION_SLOTS // count, count, 4 + bits)
        noise = torch.randn(shape, generator=random)
        clean, nothing = noise, torch.zeros((*shape[:2], 5), dtype=torch.bool)
        for t in times:
            call = path.point(noise, clean, t), nothing, torch.tensor([t])
            clean = network.predict(*call)[0]
            yield call
        for t in times:
            share = torch.rand((shape[0], 1, 5), generator=random)
            known = torch.rand(nothing.shape, generator=random) < share
            x = torch.where(known_entries(known, bits), clean, path.point(noise, clean, t))
            yield x, known, torch.tensor([t])


def _with_own_structure(network: MagnetNetwork, call: Call, columns_first: bool) -> Relations:
    """That of the layout which the call heads for."""
    return structure_of(decode_boxes(network.predict(*call)[0]), columns_first)


@torch.no_grad()
def _quantise(network: MagnetNetwork, config: ModelConfig, told: bool) -> None:
    calls = [
        (*call, _with_own_structure(network, call, config.columns_first) if told else None)
        for call in _sample_calls(network, config.bits)
    ]
    inputs = defaultdict(list)
    for layer in network.large_layers() + (
        network.adapter.large_layers() if network.adapter else []
    ):
        layer.register_forward_pre_hook(
            lambda layer, args: inputs[layer].append(args[0].flatten(0, 1))
        )
    for call in calls:
        network.predict(*call)
    for name, layer in list(network.named_modules()):
        if layer in inputs:
            network.set_submodule(name, Int8Linear(layer, torch.cat(inputs.pop(layer))))


def export(module: Network, config: ModelConfig, path: Path, stamp: str, told: bool) -> None:
    """Write the graph, stamped so that a loader can tell which weights it was made from.

    A graph either is `told` relations or has no adapter, so that bags pay nothing for them.
    """
    assert isinstance(module, MagnetNetwork), "only this family has a fast graph"
    network = copy.deepcopy(module).cpu().eval()
    network.block_dtype = None
    _quantise(network, config, told)
    for block in network.blocks:
        block.attention = FusedAttention(config.network.heads)

    t, batch = torch.zeros(1), {0: "layouts", 1: "elements"}
    # Each input, with an example and the axes whose sizes vary.
    inputs: dict[str, tuple[Tensor, dict[int, str] | None]] = {
        "x": (torch.zeros(3, 7, 4 + config.bits), batch),
        "known": (torch.zeros(3, 7, 5).bool(), batch),
        "t": (t, None),
        "modulations": (network.modulations(t), None),
    }
    if told:
        square = {0: "layouts", 2: "elements", 3: "elements"}
        inputs["pairs"] = torch.zeros(3, IMPLIED, 7, 7).bool(), square
        inputs["places"] = torch.zeros(3, 7, PLACES).bool(), batch
    example, axes = zip(*inputs.values(), strict=True)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _Predict(network).eval(),
            example,
            input_names=list(inputs),
            dynamic_shapes=axes,
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    graph = program.model.graph
    for item in (graph, *graph, *graph.inputs, *(out for node in graph for out in node.outputs)):
        item.metadata_props.clear()  # stack traces, with the exporting machine's paths
    program.model.metadata_props["stamp"] = stamp
    program.save(path, external_data=False)
