"""The Keras detector and ranker.

A rewrite is a short sequence of steps. At each, the detector picks the next gap or stops, and the ranker
picks a span of the history for it, or the null span. The product of their probabilities is that of the
whole rewrite.
"""

from __future__ import annotations

import tensorflow as tf
from tensorflow import keras

from rasa_ctxres.models.layout import MAX_SPAN_TOKENS
from rasa_ctxres.models.sizes import MASKED, Sizes


class SpanScorer(keras.layers.Layer):
    """Scores every span as a whole: its two ends, how they go together, its inside and its width."""

    def __init__(self, rank: int) -> None:
        super().__init__()
        self.rank = rank
        self.keys = keras.layers.Dense(5 * rank)
        self.queries = keras.layers.Dense(4 * rank)
        self.widths = self.add_weight("widths", [MAX_SPAN_TOKENS + 1], initializer="zeros")

    def call(self, query: tf.Tensor, edges: tf.Tensor, owners: tf.Tensor) -> tf.Tensor:
        """query: [steps, joint]. edges: [examples, n, 2 * joint]. owners: [steps]. Returns [steps, n, n]."""
        opening, closing, inside, left, right = (
            tf.gather(key, owners) for key in tf.split(self.keys(edges), 5, axis=-1)
        )
        to_open, to_close, to_hold, to_pair = tf.split(self.queries(query)[:, None] / self.rank**0.5, 4, -1)
        held = tf.cumsum(tf.reduce_sum(inside * to_hold, -1), axis=1, exclusive=True) / 4
        starts = tf.reduce_sum(opening * to_open, -1) - held
        ends = tf.reduce_sum(closing * to_close, -1) + held
        pairs = tf.matmul(left * (to_pair + self.rank**-0.5), right, transpose_b=True) / 4
        boundaries = tf.range(tf.shape(edges)[1])
        widths = tf.clip_by_value(boundaries[None] - boundaries[:, None], 0, MAX_SPAN_TOKENS)
        return starts[:, :, None] + ends[:, None] + pairs + tf.gather(self.widths, widths)


class Detector(keras.layers.Layer):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.query = keras.layers.Dense(sizes.joint, activation="tanh")
        self.stop = keras.layers.Dense(1)
        self.actions = [SpanScorer(sizes.rank), SpanScorer(sizes.rank)]

    def call(self, state: tf.Tensor, edges: tf.Tensor, owners: tf.Tensor, allowed: tf.Tensor) -> tf.Tensor:
        """Log probabilities [steps, 1 + 2 * n * n]: stop, then each of `allowed` [steps, 2, n, n]."""
        query = self.query(state)
        scores = tf.stack([scorer(query, edges, owners) for scorer in self.actions], axis=1)
        flat = tf.reshape(tf.where(allowed, scores, MASKED), [tf.shape(state)[0], -1])
        return tf.nn.log_softmax(tf.concat([4 * self.stop(query), flat], axis=1))


class Ranker(keras.layers.Layer):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.query = keras.layers.Dense(sizes.joint, activation="tanh")
        self.repeat = keras.layers.Dense(1, kernel_initializer="zeros")
        self.spans = SpanScorer(sizes.rank)

    def call(
        self, gap: tf.Tensor, edges: tf.Tensor, owners: tf.Tensor, allowed: tf.Tensor, copied: tf.Tensor
    ) -> tf.Tensor:
        """Log probabilities [steps, n * n] of the spans in `allowed` [steps, n, n]. copied: [steps, n]."""
        query = self.query(gap)
        repeats = tf.cumsum(copied, axis=1, exclusive=True) * self.repeat(query)
        scores = self.spans(query, edges, owners) + (repeats[:, None] - repeats[:, :, None])
        size = tf.shape(edges)[1]
        return tf.nn.log_softmax(tf.reshape(tf.where(allowed, scores, MASKED), [-1, size * size]))
