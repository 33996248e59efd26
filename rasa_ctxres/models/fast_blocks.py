"""Runs transformer blocks in ONNX Runtime, in a graph built from the stored weights when a model loads."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper

from rasa_ctxres.models.quantization import SCALE, as_floats
from rasa_ctxres.models.sizes import LAYER_NORM_EPSILON

_FUSED = "com.microsoft"


class FastBlocks:
    """The twin of a stack of `encoder.Block`, for one row of tokens. `then` names a dense layer after it."""

    def __init__(
        self, stored: Mapping[str, np.ndarray], prefixes: Sequence[str], heads: int, then: str | None = None
    ) -> None:
        graph = _Graph(stored)
        states = "states"
        for prefix in prefixes:
            states = graph.block(prefix, states, heads)
        self._session = graph.session(
            ["states", "bias"], graph.dense(then, states) if then else states, min(2, _usable_cores())
        )

    def __call__(self, states: np.ndarray, bias: np.ndarray) -> np.ndarray:
        """states: [tokens, hidden]. bias: [tokens, tokens], added to the attention scores."""
        return self._session.run(None, {"states": states[None], "bias": bias})[0][0]


class FastDense:
    """One dense layer over [tokens, width], without numpy's BLAS threads."""

    def __init__(self, stored: Mapping[str, np.ndarray], name: str) -> None:
        graph = _Graph(stored)
        self._session = graph.session(["values"], graph.dense(name, "values"), threads=1)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        return self._session.run(None, {"values": values})[0]


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Graph:
    def __init__(self, stored: Mapping[str, np.ndarray]) -> None:
        self._stored = stored
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._weights: dict[str, Any] = {}

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        if array.ndim < 2:
            self._constants.append(helper.make_tensor(name, kind, array.shape, array.tobytes(), raw=True))
        else:  # handed over as it is, to save the memory of copies in protobuf
            tensor = TensorProto(
                name=name, data_type=kind, dims=array.shape, data_location=TensorProto.EXTERNAL
            )
            tensor.external_data.add(key="location", value=name)
            self._constants.append(tensor)
            self._weights[name] = onnxruntime.OrtValue.ortvalue_from_numpy(array)
        return name

    def _node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def dense(self, name: str, values: str) -> str:
        kernel, bias = f"{name}.kernel", self._stored[f"{name}.bias"]
        if kernel + SCALE not in self._stored:
            return self._node("Add", self._node("MatMul", values, as_floats(self._stored, kernel)), bias)
        weights, scale = self._stored[kernel], self._stored[kernel + SCALE][0]
        return self._node("DynamicQuantizeMatMul", values, weights, scale, "", bias, domain=_FUSED)

    def _add_and_norm(self, name: str, values: str, residual: str) -> str:
        gamma, beta = self._stored[f"{name}.gamma"], self._stored[f"{name}.beta"]
        summed = self._node("Add", values, residual)
        return self._node("LayerNormalization", summed, gamma, beta, epsilon=LAYER_NORM_EPSILON)

    def block(self, prefix: str, states: str, heads: int) -> str:
        head_size = len(self._stored[f"{prefix}.query.bias"]) // heads

        def by_head(name: str, order: list[int]) -> str:
            shape = np.array([-1, heads, head_size], dtype=np.int64)
            split = self._node("Reshape", self.dense(f"{prefix}.{name}", states), shape)
            return self._node("Transpose", split, perm=order)

        query, key, value = (
            by_head("query", [1, 0, 2]),
            by_head("key", [1, 2, 0]),
            by_head("value", [1, 0, 2]),
        )
        scores = self._node("Mul", self._node("MatMul", query, key), np.array(head_size**-0.5, np.float32))
        weights = self._node("Softmax", self._node("Add", scores, "bias"), axis=-1)
        mixed = self._node("Transpose", self._node("MatMul", weights, value), perm=[1, 0, 2])
        mixed = self._node("Reshape", mixed, np.array([1, -1, heads * head_size], dtype=np.int64))
        states = self._add_and_norm(f"{prefix}.mix_norm", self.dense(f"{prefix}.mix", mixed), states)
        inner = self._node("Gelu", self.dense(f"{prefix}.expand", states), domain=_FUSED)
        return self._add_and_norm(f"{prefix}.contract_norm", self.dense(f"{prefix}.contract", inner), states)

    def session(self, inputs: Sequence[str], output: str, threads: int) -> onnxruntime.InferenceSession:
        *given, result = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in (*inputs, output)
        )
        graph = helper.make_graph(self._nodes, "blocks", given, [result], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        options = onnxruntime.SessionOptions()
        options.add_external_initializers(list(self._weights), list(self._weights.values()))
        options.intra_op_num_threads = threads
        # Threads that spin between messages would take the CPU from the rest of the bot.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False  # it keeps a plan for every length that it has seen
        options.log_severity_level = 3
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
