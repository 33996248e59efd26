"""Large matrices as small integers: the one copy of the weights that Keras and the fast path share."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

SCALE = ".scale"


def quantize(arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    stored = {}
    for name, array in arrays.items():
        if name == "encoder.words.embeddings":
            axis, limit = 1, 127
        elif name.startswith("encoder.blocks.") and name.endswith(".kernel"):
            # Seven bits: without VNNI, x86 sums two 8-bit products in 16 bits, and would overflow.
            axis, limit = 0, 63
        else:
            stored[name] = array.astype(np.float16 if array.ndim == 2 else np.float32)
            continue
        scale = np.maximum(np.abs(array).max(axis, keepdims=True), 1e-8) / limit
        stored[name] = np.round(array / scale).astype(np.int8)
        stored[name + SCALE] = scale.astype(np.float32)
    return {name: np.ascontiguousarray(array) for name, array in stored.items()}


def as_floats(stored: Mapping[str, np.ndarray], name: str) -> np.ndarray:
    return stored[name].astype(np.float32) * stored.get(name + SCALE, np.float32(1))


def dequantize(stored: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {name: as_floats(stored, name) for name in stored if not name.endswith(SCALE)}
