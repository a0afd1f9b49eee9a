"""Whether a model's fast graph may be used: it carries a stamp of what it was made from."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from .config import ModelConfig


def stamp(config: ModelConfig, weights: Sequence[Path], version: int | None = None) -> str:
    digest = " ".join(hashlib.sha256(file.read_bytes()).hexdigest() for file in weights)
    version = version or config.family.graph_version
    return f"version {version}, {config.network.heads} heads, weights {digest}"


def is_current(
    graph: Path, stamped: str | None, config: ModelConfig, weights: Sequence[Path]
) -> bool:
    if stamped == stamp(config, weights):
        return True
    return stamped == stamp(config, weights, version=1) and _ignores_its_batch(graph)


def file_is_current(graph: Path, config: ModelConfig, weights: Sequence[Path]) -> bool:
    """Without opening it: a graph holds its stamp as plain text."""
    return graph.is_file() and stamp(config, weights).encode() in graph.read_bytes()


def _ignores_its_batch(graph: Path) -> bool:
    """Some graphs of version 1 take the logarithm of the length once for each slot. A vector's last
    few round differently, so there a sample depends on its batch. The others equal version 2."""
    import onnx

    nodes = onnx.load(graph, load_external_data=False).graph.node
    operations = {output: node.op_type for node in nodes for output in node.output}
    return all(operations.get(n.input[0]) == "ReduceSum" for n in nodes if n.op_type == "Log")
