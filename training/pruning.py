"""Narrows the pretrained encoder without any gradient step, so that more layers fit the time budget.

Block by block, it drops the heads and feed-forward units that the others can best stand in for. It then
refits the output matrix by least squares, so that the narrow block gives what the full model gives there.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import tensorflow as tf
from tqdm import tqdm

from rasa_ctxres.learning.batches import Batch
from rasa_ctxres.models.encoder import Block, Encoder, attention_bias
from rasa_ctxres.models.network import named_variables
from rasa_ctxres.models.sizes import Sizes

_DAMPING = 0.003


def full_encoder(sizes: Sizes, arrays: Mapping[str, np.ndarray]) -> Encoder:
    """The Keras encoder at the pretrained model's own width."""
    heads = sizes.hidden // sizes.head_size
    encoder = Encoder(replace(sizes, heads=heads, feed_forward=len(arrays["blocks.0.expand.bias"])))
    encoder(np.zeros((1, 1, 3), dtype=np.int32), np.ones((1, 1, 1), dtype=bool))
    for name, variable in named_variables(encoder):
        variable.assign(arrays[name])
    return encoder


def prune(sizes: Sizes, arrays: Mapping[str, np.ndarray], sample: Batch) -> dict[str, np.ndarray]:
    """The weights of an encoder of `sizes`, fitted on the text of `sample`."""
    encoder = full_encoder(sizes, arrays)
    pruned = dict(arrays)
    bias = attention_bias(sample["visible"])
    full = narrow = encoder.embed(sample["tokens"])
    for layer, block in enumerate(progress := tqdm(encoder.blocks, desc="pruning")):
        weights, full, narrow = _prune_block(sizes, block, bias, full, narrow)
        pruned.update({f"blocks.{layer}.{name}": array for name, array in weights.items()})
        lost = tf.reduce_mean(tf.square(full - narrow)) / tf.reduce_mean(tf.math.reduce_variance(full, 0))
        progress.set_postfix(variance_lost=f"{lost:.2f}")
    return pruned


def _prune_block(
    sizes: Sizes, block: Block, bias: tf.Tensor, full: tf.Tensor, narrow: tf.Tensor
) -> tuple[dict[str, np.ndarray], tf.Tensor, tf.Tensor]:
    attend: Callable[[tf.Tensor], tf.Tensor] = partial(block.attend, bias=bias)
    halves = [
        (attend, ("query", "key", "value"), "mix", sizes.head_size, sizes.heads),
        (block.expand, ("expand",), "contract", 1, sizes.feed_forward),
    ]
    weights = {}
    for inner, inputs, output, unit, count in halves:
        norm = getattr(block, f"{output}_norm")
        wanted = full + getattr(block, output)(inner(full))
        activations = inner(narrow).numpy()
        kept, kernel, offset = _select(
            activations, (wanted - narrow).numpy(), norm.gamma.numpy(), unit, count
        )
        for name in inputs:
            weights[f"{name}.kernel"] = getattr(block, name).kernel.numpy()[:, kept]
            weights[f"{name}.bias"] = getattr(block, name).bias.numpy()[kept]
        weights[f"{output}.kernel"], weights[f"{output}.bias"] = kernel, offset
        full, narrow = norm(wanted), norm(narrow + activations[:, kept] @ kernel + offset)
    return weights, full, narrow


def _select(
    activations: np.ndarray, wanted: np.ndarray, importance: np.ndarray, unit: int, count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Keeps `count` groups of `unit` columns. Returns them, and the kernel and bias that give `wanted`."""
    mean = activations.mean(0)
    centred = activations - mean
    gram, cross = centred.T @ centred, centred.T @ (wanted - wanted.mean(0))
    gram[np.diag_indices_from(gram)] += _DAMPING * np.trace(gram) / len(gram)
    kept = np.arange(len(gram))
    while True:
        inverse = np.linalg.inv(gram[np.ix_(kept, kept)])
        kernel = inverse @ cross[kept]
        groups = len(kept) // unit
        if groups <= count:
            return kept, kernel, wanted.mean(0) - mean[kept] @ kernel
        # The squared error that dropping a group adds once the others are refitted (Optimal Brain Surgeon).
        own = np.einsum("gigj->gij", inverse.reshape(groups, unit, groups, unit))
        rows = (kernel * importance).reshape(groups, unit, -1)
        damage = (rows * np.linalg.solve(own, rows)).sum((1, 2))
        dropped = min(groups - count, max(1, groups // 8))
        kept = kept.reshape(groups, unit)[np.sort(np.argsort(damage)[dropped:])].ravel()
