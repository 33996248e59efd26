"""The detector (5.1), the pronoun resolution model (5.2) and the end-to-end model (5.3), in Keras."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import tensorflow as tf
from tensorflow import keras

from rasa_ctxres.models.thesis import END_TO_END, WITH_PAD, WORD_TYPES
from rasa_ctxres.models.thesis.labels import LABELS
from rasa_ctxres.models.thesis.lexicon import EMPTY, NULL_CANDIDATE, Encoded, batch_of

WORD_SIZE, _TAG_SIZE = 200, 15
_CONVOLUTIONS, _FILTERS, _KERNEL = 5, 512, 3
_WIDTH = _FILTERS // 2  # half of the filters are the gates of the other half
_HIDDEN = 128
_POSITIONS = 32
_DROPOUT = 0.15
IDS = tf.TensorSpec([None, None], tf.int32)


def word_embedding(vectors: np.ndarray) -> keras.layers.Embedding:
    """Frozen, so that all the networks of a model share one table."""
    layer = keras.layers.Embedding(*vectors.shape, trainable=False)
    layer.build([None])
    layer.set_weights([vectors])
    return layer


class _ConvolutionPooling(keras.layers.Layer):
    """Gated residual convolutions, then the maximum over the words."""

    def __init__(self) -> None:
        super().__init__()
        self.convolutions = [
            keras.layers.Conv1D(_FILTERS, _KERNEL, padding="same") for _ in range(_CONVOLUTIONS)
        ]

    def call(self, inputs: tf.Tensor, is_word: tf.Tensor) -> tf.Tensor:
        # The batch is laid end to end with one blank after each sentence, so padding costs nothing.
        places = tf.where(tf.pad(is_word[:, :-1], [[0, 0], [1, 0]], constant_values=True))
        keep = tf.cast(tf.gather_nd(is_word, places), tf.float32)[:, None]
        states = tf.gather_nd(inputs, places) * keep
        for convolution in self.convolutions:
            filtered = convolution(states[None])[0]
            # Not tf.split: with oneDNN, TensorFlow 2.12 takes its two outputs for one and computes a swish.
            states = (states + filtered[:, :_WIDTH] * tf.sigmoid(filtered[:, _WIDTH:])) * keep
        return tf.math.segment_max(states + (keep - 1) * 1e4, places[:, 0])


class Network(keras.Model):
    """One sentence encoder under the detector's head, the ranker's, or both, as `part` calls for."""

    def __init__(self, part: str, words: keras.layers.Embedding, tag_count: int) -> None:
        super().__init__()
        self.detects = part in (*WORD_TYPES, END_TO_END)
        self.ranks = part not in WORD_TYPES
        self.has_null = part == WITH_PAD
        self.words = words
        self.positions = keras.layers.Embedding(
            _POSITIONS, WORD_SIZE, keras.initializers.RandomNormal(0, 0.2)
        )
        self.tags = keras.layers.Embedding(tag_count, _TAG_SIZE, keras.initializers.RandomNormal(0, 1))
        self.dropout = keras.layers.Dropout(_DROPOUT)
        self.sentence_projection = keras.layers.Dense(_WIDTH)
        self.pooling = _ConvolutionPooling()
        if self.detects:
            self.decoder = keras.layers.LSTM(_WIDTH, return_sequences=True)
            self.prediction = keras.layers.Dense(LABELS)
        if self.ranks:
            self.phrase_projection = keras.layers.Dense(_WIDTH)
            # One layer over the two joined vectors, in halves so that a batch scores all its pairs cheaply.
            self.sentence_half = keras.layers.Dense(_HIDDEN)
            self.phrase_half = keras.layers.Dense(_HIDDEN, use_bias=False)
            self.hidden = keras.layers.Dense(_HIDDEN, "relu")
            self.score = keras.layers.Dense(1)
        ids, tags = batch_of([NULL_CANDIDATE])
        self(ids, tags, ids)
        self._answer = tf.function(self.call, autograph=False).get_concrete_function(IDS, IDS, IDS)

    def call(
        self, words: tf.Tensor, tags: tf.Tensor, phrases: tf.Tensor, training: bool = False
    ) -> dict[str, tf.Tensor]:
        """`labels` has the logits of each word's label, and `scores` each sentence's for each phrase."""
        positions = tf.minimum(tf.range(tf.shape(words)[1]), _POSITIONS - 1)
        encoded = tf.concat([self.words(words) + self.positions(positions), self.tags(tags)], axis=-1)
        encoded = self.dropout(encoded, training=training)
        pooled = self.pooling(self.sentence_projection(encoded), words != EMPTY)
        outputs = {}
        if self.detects:
            decoded = self.decoder(encoded, initial_state=[tf.tanh(pooled), tf.tanh(pooled)])
            outputs["labels"] = self.prediction(decoded)
        if self.ranks:
            embedded = self.phrase_projection(self.dropout(self.words(phrases), training=training))
            pooled_phrases = self.pooling(embedded, phrases != EMPTY)
            pairs = self.sentence_half(pooled)[:, None] + self.phrase_half(pooled_phrases)[None]
            outputs["scores"] = self.score(self.hidden(tf.nn.relu(pairs)))[..., 0]
        return outputs

    def detect(self, sentences: Sequence[Encoded]) -> list[np.ndarray]:
        """For each sentence, each word's probabilities of the three labels."""
        logits = self._answer(*batch_of(sentences), batch_of([NULL_CANDIDATE])[0])["labels"]
        rows = tf.nn.softmax(logits).numpy()
        return [row[: len(sentence.words)] for row, sentence in zip(rows, sentences, strict=True)]

    def shown(self, sentence: Encoded, gap: tuple[int, int]) -> Encoded:
        """The end-to-end model is not told where the gap is."""
        return sentence if self.detects else sentence.with_slot(*gap)

    def rank(
        self, gapped: Sequence[tuple[Encoded, tuple[int, int]]], phrases: Sequence[Encoded]
    ) -> np.ndarray:
        """How well each phrase (columns) fills each sentence's gap (rows)."""
        sentences = [self.shown(sentence, gap) for sentence, gap in gapped]
        return self._answer(*batch_of(sentences), batch_of(phrases)[0])["scores"].numpy()

    def arrays(self) -> list[np.ndarray]:
        return [weight.numpy() for weight in self.trainable_weights]

    def assign(self, arrays: Sequence[np.ndarray]) -> None:
        for weight, array in zip(self.trainable_weights, arrays, strict=True):
            weight.assign(array.astype(np.float32))
