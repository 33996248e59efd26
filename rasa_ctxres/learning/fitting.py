"""The loss, and gradient steps on the Keras network."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow import keras

from rasa_ctxres.dialogue import USER, Turn
from rasa_ctxres.learning.batches import Batch, grow_trees, make_batch
from rasa_ctxres.learning.examples import Dialogue, Example
from rasa_ctxres.models.network import Network, named_variables
from rasa_ctxres.models.sizes import MASKED, Sizes
from rasa_ctxres.models.vocabulary import Vocabulary

_LOSS_WEIGHTS = {"gaps": 1.0, "spans": 1.0, "labels": 0.3, "gate": 0.2}
# The heads start from nothing, and need larger steps than the pretrained encoder.
_HEAD_RATE_FACTOR = 4.0


def _sample_batch(vocabulary: Vocabulary) -> Batch:
    dialogue = Dialogue("", [Turn(USER, "a")], [Example(1, "b", "a b", "ellipsis")])
    return make_batch(vocabulary, [list(grow_trees(vocabulary, dialogue))], random.Random(0))


def build_network(sizes: Sizes, vocabulary: Vocabulary, arrays: Mapping[str, np.ndarray]) -> Network:
    """A network whose weights are `arrays`, and random where those leave some out."""
    network = Network(sizes)
    network(_sample_batch(vocabulary))
    network.assign(arrays)
    return network


def _losses(network: Network, batch: Batch) -> dict[str, tf.Tensor]:
    """Negative log likelihoods, per example."""
    parts: dict[str, list[tf.Tensor]] = {name: [] for name in _LOSS_WEIGHTS}
    for group, scores in zip(batch["groups"], network(batch), strict=True):
        parts["gaps"].append(-tf.gather(scores["gaps"], group["right_gap"], batch_dims=1))
        right = tf.reshape(group["right_spans"], tf.shape(scores["spans"]))
        parts["spans"].append(-tf.reduce_logsumexp(tf.where(right, scores["spans"], MASKED), axis=1))
        for column, logits in enumerate(tf.split(scores["labels"], network.sizes.labels, axis=1)):
            labels = group["labels"][:, column]
            parts["labels"].append(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))
        parts["gate"].append(tf.nn.sigmoid_cross_entropy_with_logits(group["needs_rewrite"], scores["gate"]))
    examples = tf.cast(tf.size(tf.concat(parts["gate"], 0)), tf.float32)
    return {name: tf.reduce_sum(tf.concat(values, 0)) / examples for name, values in parts.items()}


class Fitter:
    """Trains all but the embeddings and the first `frozen_layers` blocks, which cost no backward pass."""

    def __init__(
        self, network: Network, vocabulary: Vocabulary, frozen_layers: int, label_weight: float = 0.3
    ) -> None:
        self.network, self._weights = network, _LOSS_WEIGHTS | {"labels": label_weight}
        blocks = network.encoder.blocks[frozen_layers:]
        self._pretrained = [variable for block in blocks for variable in block.weights]
        self._fresh = [v for name, v in named_variables(network) if not name.startswith("encoder.")]
        # The legacy Adam is one fused kernel, and several times faster on a CPU.
        self._optimizers = [keras.optimizers.legacy.Adam(beta_2=0.99, epsilon=1e-7) for _ in range(2)]
        self.checkpoint = tf.train.Checkpoint(network=network, optimizers=self._optimizers)
        signature = tf.nest.map_structure(_loose_spec, _sample_batch(vocabulary))
        self._step = tf.function(self._apply, input_signature=[signature, tf.TensorSpec([])], autograph=False)

    def step(self, batch: Batch, rate: float) -> dict[str, float]:
        return {name: float(loss) for name, loss in self._step(batch, rate).items()}

    def _apply(self, batch: Batch, rate: tf.Tensor) -> dict[str, tf.Tensor]:
        variables = self._pretrained + self._fresh
        with tf.GradientTape(watch_accessed_variables=False) as tape:
            tape.watch(variables)
            losses = _losses(self.network, batch)
            total = sum(self._weights[name] * loss for name, loss in losses.items())
        gradients = [tf.convert_to_tensor(gradient) for gradient in tape.gradient(total, variables)]
        pairs = list(zip(tf.clip_by_global_norm(gradients, 5.0)[0], variables, strict=True))
        split = len(self._pretrained)
        for optimizer, own, factor in zip(
            self._optimizers, (pairs[:split], pairs[split:]), (1.0, _HEAD_RATE_FACTOR), strict=True
        ):
            optimizer.learning_rate.assign(rate * factor)
            optimizer.apply_gradients(own)
        return losses


def _loose_spec(array: Any) -> tf.TensorSpec:
    return tf.TensorSpec([None] * array.ndim, tf.as_dtype(array.dtype))
