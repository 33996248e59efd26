"""The Keras encoder: BERT's architecture, with any number of heads and any attention mask."""

from __future__ import annotations

from typing import Any

import tensorflow as tf
from tensorflow import keras

from rasa_ctxres.models.sizes import LAYER_NORM_EPSILON, MASKED, Sizes


class LayerNorm(keras.layers.Layer):
    """Keras's own layer, with a closed-form gradient that saves many passes over memory on a CPU."""

    def build(self, shape: tf.TensorShape) -> None:
        self.gamma = self.add_weight("gamma", shape[-1:], initializer="ones")
        self.beta = self.add_weight("beta", shape[-1:], initializer="zeros")

    def call(self, values: tf.Tensor) -> tf.Tensor:
        return _standardise(values) * self.gamma + self.beta


@tf.custom_gradient
def _standardise(values: tf.Tensor) -> tuple[tf.Tensor, Any]:
    centred = values - tf.reduce_mean(values, -1, keepdims=True)
    scale = tf.math.rsqrt(tf.reduce_mean(tf.square(centred), -1, keepdims=True) + LAYER_NORM_EPSILON)
    result = centred * scale

    def gradient(upstream: tf.Tensor) -> tf.Tensor:
        along = tf.reduce_mean(upstream * result, -1, keepdims=True)
        return (upstream - tf.reduce_mean(upstream, -1, keepdims=True) - result * along) * scale

    return result, gradient


class Block(keras.layers.Layer):
    """Self-attention and a feed-forward network, each followed by a residual sum and a layer norm."""

    def __init__(self, hidden: int, heads: int, head_size: int, feed_forward: int) -> None:
        super().__init__()
        self.heads, self.head_size = heads, head_size
        self.query, self.key, self.value = (keras.layers.Dense(heads * head_size) for _ in range(3))
        self.mix = keras.layers.Dense(hidden)
        self.mix_norm = LayerNorm()
        self.expand = keras.layers.Dense(feed_forward, activation="gelu")
        self.contract = keras.layers.Dense(hidden)
        self.contract_norm = LayerNorm()

    def attend(self, states: tf.Tensor, bias: tf.Tensor) -> tf.Tensor:
        """The heads' outputs side by side, [rows * tokens, heads * head_size]."""
        shape = [tf.shape(bias)[0], tf.shape(bias)[-1], self.heads, self.head_size]
        query, key, value = (
            tf.transpose(tf.reshape(projection(states), shape), [0, 2, 1, 3])
            for projection in (self.query, self.key, self.value)
        )
        weights = tf.nn.softmax(tf.matmul(query * self.head_size**-0.5, key, transpose_b=True) + bias)
        return tf.reshape(tf.transpose(weights @ value, [0, 2, 1, 3]), [-1, self.heads * self.head_size])

    def call(self, states: tf.Tensor, bias: tf.Tensor) -> tf.Tensor:
        """states: [rows * tokens, hidden]. bias: [rows, 1, tokens or 1, tokens], from `attention_bias`."""
        states = self.mix_norm(states + self.mix(self.attend(states, bias)))
        return self.contract_norm(states + self.contract(self.expand(states)))


def attention_bias(visible: tf.Tensor) -> tf.Tensor:
    return tf.where(visible, 0.0, MASKED)[:, None]


class Encoder(keras.layers.Layer):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.words = keras.layers.Embedding(sizes.vocabulary, sizes.hidden)
        self.positions = keras.layers.Embedding(sizes.positions, sizes.hidden)
        self.sides = keras.layers.Embedding(2, sizes.hidden)
        self.norm = LayerNorm()
        self.blocks = [
            Block(sizes.hidden, sizes.heads, sizes.head_size, sizes.feed_forward) for _ in range(sizes.layers)
        ]

    def embed(self, tokens: tf.Tensor) -> tf.Tensor:
        ids, positions, sides = tf.unstack(tf.reshape(tokens, [-1, 3]), axis=1)
        return self.norm(self.words(ids) + self.positions(positions) + self.sides(sides))

    def call(self, tokens: tf.Tensor, visible: tf.Tensor) -> list[tf.Tensor]:
        """Returns the output of every block, each [rows * tokens, hidden].

        tokens: [rows, tokens, 3], holding id, position, and 1 inside a message.
        visible: [rows, tokens, tokens], true where the first token may attend to the second.
        """
        states, bias = self.embed(tokens), attention_bias(visible)
        outputs = []
        for block in self.blocks:
            states = block(states, bias)
            outputs.append(states)
        return outputs
