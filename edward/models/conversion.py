"""Turns a BERT or RoBERTa safetensors checkpoint into an int8 ONNX graph, without PyTorch."""

from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from edward.errors import BadInput
from edward.models.catalogue import BRANCH_FILE, LOWER_FILE, UPPER_FILE, Model

Array = NDArray[Any]

LOWER_LAYERS = 5  # these are shared by the rest of a model and its branch
BRANCH_LAYERS = 5
_FUSED = "com.microsoft"
# Without VNNI, x86 adds pairs of byte products in 16 bits. Weights of 7 bits keep that sum from saturating.
_WEIGHT_RANGE = 63
# Only the word table is this large. In a file of its own it is mapped, so unused words take no memory.
_EXTERNAL_BYTES = 8_000_000


def convert(checkpoint: Path, config: Mapping[str, Any], model: Model, folder: Path) -> None:
    """Writes the first layers as a graph of their own, so that a branch can share them.

    The lower graph takes the `ids` and `types` of one text's tokens, and gives their states. The upper one
    takes those `states` and gives the output of the head, and the branch gives other states.
    """
    if config.get("model_type") not in ("bert", "roberta", "xlm-roberta") or config["hidden_act"] != "gelu":
        raise BadInput(f"{checkpoint} is not a BERT or RoBERTa checkpoint.")
    layers = [f"encoder.layer.{layer}" for layer in range(config["num_hidden_layers"])]
    tokens = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in ("ids", "types")]
    states = helper.make_tensor_value_info("states", TensorProto.FLOAT, [1, "n", "width"])
    with safe_open(checkpoint, "np") as tensors:
        graph = _Graph(tensors, config, model.tuning)
        lower = reduce(graph.layer, layers[:LOWER_LAYERS], graph.embeddings())
        _save(graph, tokens, lower, folder / LOWER_FILE)
        graph = _Graph(tensors, config, model.tuning)
        upper = graph.head(reduce(graph.layer, layers[LOWER_LAYERS:], "states"))
        _save(graph, [states], upper, folder / UPPER_FILE)
        if model.branch:
            graph = _Graph(tensors, config, model.branch)
            branch = reduce(graph.layer, layers[LOWER_LAYERS:][:BRANCH_LAYERS], "states")
            _save(graph, [states], branch, folder / BRANCH_FILE)


def _save(graph: "_Graph", inputs: list[onnx.ValueInfoProto], output: str, target: Path) -> None:
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    onnx.save(model, target, save_as_external_data=True, location="words.bin", size_threshold=_EXTERNAL_BYTES)


def _quantized(weights: Array, axis: int, limit: int) -> tuple[Array, Array]:
    scales = np.maximum(np.maximum(weights.max(axis, keepdims=True), -weights.min(axis, keepdims=True)), 1e-9)
    scales /= limit
    scaled = weights / scales
    return np.rint(scaled, out=scaled).astype(np.int8), scales


class _Graph:
    """Each method adds nodes, and returns the name of their result.

    `tuning` holds tensors that replace the checkpoint's, and pairs NAME.up and NAME.down whose product is
    added to NAME.
    """

    def __init__(self, tensors: Any, config: Mapping[str, Any], tuning: Path | None) -> None:
        self._tensors, self._config = tensors, config
        changes = np.load(tuning) if tuning else {}
        self._tuning: dict[str, Array] = {name: each.astype(np.float32) for name, each in changes.items()}
        stored = tensors.keys()
        self._names = {name.removeprefix("bert.").removeprefix("roberta."): name for name in stored}
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def embeddings(self) -> str:
        words, scales = _quantized(self._tensor("embeddings.word_embeddings.weight"), 1, 127)
        rows = self._node("Cast", self._node("Gather", words, "ids"), to=TensorProto.FLOAT)
        rows = self._node("Mul", rows, self._node("Gather", scales, "ids"))
        types = self._node("Gather", self._tensor("embeddings.token_type_embeddings.weight"), "types")
        # RoBERTa numbers its positions from just after the padding token's id.
        first = 0 if self._config["model_type"] == "bert" else self._config["pad_token_id"] + 1
        positions = self._tensor("embeddings.position_embeddings.weight")[first:]
        used = self._node("Slice", positions, np.zeros(1, np.int64), self._node("Shape", "ids", start=1))
        return self._normalized(rows, self._node("Add", types, used), "embeddings")

    def layer(self, states: str, name: str) -> str:
        parts = [self._dense(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        heads = self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", *parts, domain=_FUSED, num_heads=heads)
        attended = self._dense(attended, f"{name}.attention.output.dense")
        states = self._normalized(attended, states, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(states, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._normalized(self._dense(wide, f"{name}.output.dense"), states, f"{name}.output")

    def head(self, states: str) -> str:
        architecture = self._config["architectures"][0]
        if architecture.endswith("QuestionAnswering"):
            return self._exact_dense(states, "qa_outputs")
        if architecture.endswith("TokenClassification"):
            return self._exact_dense(states, "classifier")
        if architecture.endswith("SequenceClassification"):
            is_bert = self._config["model_type"] == "bert"
            pooler, last = (
                ("pooler.dense", "classifier") if is_bert else ("classifier.dense", "classifier.out_proj")
            )
            first = self._node("Gather", states, np.array(0, np.int64), axis=1)
            return self._exact_dense(self._node("Tanh", self._exact_dense(first, pooler)), last)
        return self._node("Identity", states)

    def _dense(self, given: str, name: str) -> str:
        weights, scales = _quantized(self._tensor(f"{name}.weight").T, 0, _WEIGHT_RANGE)
        bias = self._tensor(f"{name}.bias")
        return self._node("DynamicQuantizeMatMul", given, weights, scales[0], "", bias, domain=_FUSED)

    def _exact_dense(self, given: str, name: str) -> str:
        product = self._node("MatMul", given, self._tensor(f"{name}.weight").T)
        return self._node("Add", product, self._tensor(f"{name}.bias"))

    def _normalized(self, given: str, skipped: str, name: str) -> str:
        gain, bias = self._tensor(f"{name}.LayerNorm.weight"), self._tensor(f"{name}.LayerNorm.bias")
        epsilon = self._config["layer_norm_eps"]
        # On ONNX Runtime these two take a third of the time of the fused SkipLayerNormalization.
        return self._node(
            "LayerNormalization", self._node("Add", given, skipped), gain, bias, epsilon=epsilon
        )

    def _tensor(self, name: str) -> Array:
        if name in self._tuning:
            return self._tuning[name]
        tensor = np.asarray(self._tensors.get_tensor(self._names[name]), np.float32)
        if f"{name}.up" in self._tuning:
            tensor = tensor + self._tuning[f"{name}.up"] @ self._tuning[f"{name}.down"]
        return tensor

    def _node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, value: Array) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name
