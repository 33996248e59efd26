"""The default network in Keras. This is its definition; `fast` runs the same weights without TensorFlow."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow import keras

from rasa_ctxres.models.encoder import Block, Encoder, LayerNorm, attention_bias
from rasa_ctxres.models.heads import Detector, Ranker
from rasa_ctxres.models.layout import FEATURE_SIZES
from rasa_ctxres.models.sizes import Sizes

Tensors = Mapping[str, Any]


class Network(keras.Model):
    """Encoder, joint layers, detector and ranker.

    In the encoder a turn sees only itself and earlier turns, so one pass over a dialogue serves all its
    messages in training. The narrow joint layers then let one message and its history see each other.
    """

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        joint = sizes.joint
        self.encoder = Encoder(sizes)
        self.gate_hidden = keras.layers.Dense(joint, activation="tanh")
        self.gate = keras.layers.Dense(1)
        self.narrow = keras.layers.Dense(joint)
        self.features = [keras.layers.Embedding(size, joint, "glorot_uniform") for size in FEATURE_SIZES]
        self.joint_norm = LayerNorm()
        self.joint_blocks = [
            Block(joint, sizes.joint_heads, joint // sizes.joint_heads, 2 * joint)
            for _ in range(sizes.joint_layers)
        ]
        self.first_state = keras.layers.Dense(joint)
        self.next_state = keras.layers.Dense(joint)
        self.read_gap = keras.layers.Dense(joint)
        self.actions = keras.layers.Embedding(2, joint, "glorot_uniform")
        self.read_choice = keras.layers.Dense(joint, activation="tanh")
        self.labels = keras.layers.Dense(sum(sizes.labels))
        if sizes.has_label_shortcut:
            self.label_shortcut = keras.layers.Dense(sum(sizes.labels), kernel_initializer="zeros")
        self.detector = Detector(sizes)
        self.ranker = Ranker(sizes)

    def call(self, batch: Tensors) -> list[dict[str, tf.Tensor]]:
        """Scores the steps of each group of examples. `learning.batches` describes the tensors."""
        outputs = self.encoder(batch["tokens"], batch["visible"])
        early, narrowed = outputs[self.sizes.gate_layer - 1], self.narrow(outputs[-1])
        return [{"gate": self._gate(early, g), **self._score(narrowed, g)} for g in batch["groups"]]

    def _gate(self, states: tf.Tensor, group: Tensors) -> tf.Tensor:
        """[examples]: the logit that a message needs a rewrite, judged early so that plain ones can stop."""
        start, end = group["message"][:, :1], group["message"][:, 1:]
        inside = tf.cast(group["boundaries"] < end, tf.float32) / tf.cast(end - start, tf.float32)
        message = tf.gather(states, tf.gather(group["places"], group["boundaries"], batch_dims=1))
        return self.gate(self.gate_hidden(tf.reduce_sum(message * inside[..., None], 1)))[:, 0]

    def _join(self, narrowed: tf.Tensor, group: Tensors) -> tf.Tensor:
        states = tf.gather(narrowed, tf.reshape(group["places"], [-1]))
        features = tf.reshape(group["features"], [-1, len(FEATURE_SIZES)])
        for column, embedding in enumerate(self.features):
            states += 4 * embedding(features[:, column])
        states = self.joint_norm(states)
        length = tf.shape(group["places"])[1]
        bias = attention_bias(tf.sequence_mask(group["message"][:, 1:] + 1, length))
        for block in self.joint_blocks:
            states = block(states, bias)
        return tf.reshape(states, [-1, length, self.sizes.joint])

    def _score(self, narrowed: tf.Tensor, group: Tensors) -> dict[str, tf.Tensor]:
        states = self._join(narrowed, group)
        edges = tf.concat([tf.pad(states[:, :-1], [[0, 0], [1, 0], [0, 0]]), states], axis=-1)
        sums = tf.cumsum(states, axis=1, exclusive=True)

        def describe(owners: tf.Tensor, spans: tf.Tensor) -> tf.Tensor:
            ends = tf.stack([tf.stack([owners, owners], 1), spans], -1)
            totals, sides = tf.gather_nd(sums, ends), tf.gather_nd(edges, ends)
            width = tf.cast(tf.maximum(spans[:, 1:] - spans[:, :1], 1), tf.float32)
            return tf.concat([sides[:, 0], sides[:, 1], (totals[:, 1] - totals[:, 0]) / width], -1)

        first = self.first_state(describe(tf.range(tf.shape(states)[0]), group["message"]))
        owners = tf.gather(group["owners"], group["editing"])
        places, spans = describe(owners, group["gaps"]), describe(owners, group["spans"])
        gaps = self.read_gap(places) + 4 * self.actions(group["actions"])
        choices = self.read_choice(tf.concat([gaps, spans], -1))
        labels = self.labels(choices)
        if self.sizes.has_label_shortcut:
            labels += self.label_shortcut(tf.concat([places, spans], -1))
        state = tf.gather(first, group["owners"]) + group["earlier"] @ self.next_state(choices)
        message_edges = tf.gather(edges, group["boundaries"], batch_dims=1)
        asked = tf.concat([tf.gather(state, group["editing"]), gaps], -1)
        return {
            "gaps": self.detector(state, message_edges, group["owners"], group["allowed_gaps"]),
            "spans": self.ranker(asked, edges, owners, group["allowed_spans"], group["copied"]),
            "labels": labels,
        }

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: variable.numpy() for name, variable in named_variables(self)}

    def assign(self, arrays: Mapping[str, np.ndarray]) -> None:
        variables = dict(named_variables(self))
        for name, array in arrays.items():
            variables[name].assign(array)


def named_variables(layer: keras.layers.Layer, prefix: str = "") -> Iterator[tuple[str, tf.Variable]]:
    """Names weights by attribute path ("encoder.blocks.0.query.kernel"), which no Keras release changes."""
    for name, value in vars(layer).items():
        if name.startswith("_"):
            continue
        children = enumerate(value) if isinstance(value, list) else [(None, value)]
        for index, child in children:
            path = prefix + (name if index is None else f"{name}.{index}")
            if isinstance(child, tf.Variable):
                yield path, child
            elif isinstance(child, keras.layers.Layer):
                yield from named_variables(child, f"{path}.")
