"""Builds an int8 ONNX graph from a BERT model's safetensors, without PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import SafetensorError, safe_open

from turnout.errors import ConfigError

_RUNTIME_OPERATORS = "com.microsoft"
_ROWS_AT_ONCE = 8192  # Keeps a large vocabulary from being held in memory as floats.


def convert(folder: Path, target: Path, weights_name: str) -> None:
    """Writes `target`, with the weights in a file beside it, which the runtime maps instead of copying."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
        if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
            raise ValueError("it is not a BERT model, so it needs its own onnx/model.onnx")
        with safe_open(folder / "model.safetensors", "numpy") as weights:
            model = _Builder(weights, config).model()
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        raise ConfigError(f"routing.encoder: {folder} cannot be converted: {error}") from error
    onnx.save_model(model, target, save_as_external_data=True, location=weights_name)


def _quantize(rows: NDArray[Any], levels: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    rows = rows.astype(np.float32)
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-9) / np.float32(levels)
    return np.rint(rows / scales).astype(np.int8), scales


class _Builder:
    def __init__(self, weights: Any, config: dict[str, Any]) -> None:
        self._weights = weights
        self._config = config
        self._prefix = "bert." if any(name.startswith("bert.") for name in weights.keys()) else ""  # noqa: SIM118
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        mask = self._node("Cast", "attention_mask", to=TensorProto.INT32)
        states = self._embeddings()
        for layer in range(self._config["num_hidden_layers"]):
            states = self._layer(f"encoder.layer.{layer}", states, mask)
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, ["texts", "tokens"])
            for name in ("input_ids", "attention_mask")
        ]
        output = helper.make_tensor_value_info(states, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "bert", inputs, [output], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_OPERATORS, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _embeddings(self) -> str:
        table = self._weights.get_slice(f"{self._prefix}embeddings.word_embeddings.weight")
        size = table.get_shape()[0]
        parts = [_quantize(table[at : min(at + _ROWS_AT_ONCE, size)], 127) for at in range(0, size, _ROWS_AT_ONCE)]
        values, scales = (self._node("Gather", np.concatenate(part), "input_ids") for part in zip(*parts, strict=True))
        words = self._node("Mul", self._node("Cast", values, to=TensorProto.FLOAT), scales)
        places = self._get("embeddings.position_embeddings.weight")
        places += self._get("embeddings.token_type_embeddings.weight")[0]
        used = self._node("Slice", places, np.zeros(1, np.int64), self._node("Shape", "input_ids", start=1))
        return self._normalized("embeddings", words, used)

    def _layer(self, name: str, states: str, mask: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        packed, bias = self._linear(states, *parts)
        split = [f"{packed}.{part}" for part in parts]
        self._nodes.append(helper.make_node("Split", [packed], split, axis=-1))
        attended = self._fused("MultiHeadAttention", *split, bias, mask, num_heads=self._config["num_attention_heads"])
        states = self._added(f"{name}.attention.output", attended, states)
        wide = self._fused("BiasGelu", *self._linear(states, f"{name}.intermediate.dense"))
        return self._added(f"{name}.output", wide, states)

    def _added(self, name: str, states: str, residual: str) -> str:
        product, bias = self._linear(states, f"{name}.dense")
        return self._normalized(name, self._node("Add", product, bias), residual)

    def _linear(self, states: str, *names: str) -> tuple[str, NDArray[np.float32]]:
        """The product with these layers' weights side by side, and their bias, which the next operator adds."""
        # Each token gets its own scale. The usual one scale for a batch lets a text change its neighbours' vectors.
        peak = self._node("ReduceMax", self._node("Abs", states), axes=[-1])
        step, middle = np.array(1 / 127, np.float32), np.array(128, np.uint8)
        rounded = self._node("QuantizeLinear", self._node("Div", states, peak), step, middle)
        # Seven bits, because processors without VNNI add pairs of products in 16 bits, which eight would overflow.
        values, scales = _quantize(np.concatenate([self._get(f"{name}.weight") for name in names]), 63)
        product = self._fused("MatMulIntegerToFloat", rounded, values.T, step, scales.ravel(), middle)
        return self._node("Mul", product, peak), np.concatenate([self._get(f"{name}.bias") for name in names])

    def _normalized(self, name: str, one: str, other: str) -> str:
        gain, bias = self._get(f"{name}.LayerNorm.weight"), self._get(f"{name}.LayerNorm.bias")
        epsilon = self._config["layer_norm_eps"]
        return self._node("LayerNormalization", self._node("Add", one, other), gain, bias, epsilon=epsilon)

    def _fused(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self._node(operator, *inputs, domain=_RUNTIME_OPERATORS, **attributes)

    def _get(self, name: str) -> NDArray[np.float32]:
        return np.array(self._weights.get_tensor(self._prefix + name), np.float32)

    def _node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, values: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(values, f"constant{len(self._constants)}"))
        return self._constants[-1].name
