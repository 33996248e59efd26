"""Fits one network for a given time, with the losses of chapter 5."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tensorflow as tf
from safetensors.numpy import load_file, save_file
from tensorflow import keras

from rasa_ctxres.learning.thesis.samples import Sample
from rasa_ctxres.models.thesis.lexicon import EMPTY, NULL_CANDIDATE, batch_of, padded
from rasa_ctxres.models.thesis.networks import IDS, Network

BATCH = 64
_RATE = 3e-4
_MARGIN = 1.0
_BALANCE = 0.5  # of a sentence's cross entropy against the hinge loss, in the end-to-end model
_STEPS_BETWEEN_CHECKS = 300


class Budget(NamedTuple):
    seconds: float
    steps: float = float("inf")


class Fitted(NamedTuple):
    seconds: float
    steps: int
    score: float


def hinge_loss(scores: tf.Tensor, is_right: tf.Tensor, has_null: bool) -> tf.Tensor:
    """Columns are phrases, and the last is _PAD. A row with no right phrase does not count."""
    right, phrases, null = tf.cast(is_right, tf.float32), scores[:, :-1], scores[:, -1:]
    counts = tf.reduce_sum(right, axis=1, keepdims=True)
    own = tf.math.divide_no_nan(tf.reduce_sum(phrases * right, axis=1, keepdims=True), counts)
    counted = tf.minimum(counts, 1)
    losses = tf.nn.relu(_MARGIN + phrases - (null if has_null else own))
    if has_null:
        losses += tf.nn.relu(_MARGIN + null - own)
    wrong = (1 - right) * counted
    return tf.math.divide_no_nan(tf.reduce_sum(losses * wrong), tf.reduce_sum(wrong))


def _stepper(network: Network) -> Callable[[Sequence[Sample], float], None]:
    optimizer = keras.optimizers.legacy.Adam(_RATE, global_clipnorm=1.0)

    def step(
        words: tf.Tensor, tags: tf.Tensor, phrases: tf.Tensor, labels: tf.Tensor, is_right: tf.Tensor
    ) -> None:
        with tf.GradientTape() as tape:
            outputs = network(words, tags, phrases, training=True)
            loss = hinge_loss(outputs["scores"], is_right, network.has_null) if network.ranks else 0.0
            if network.detects:
                each = tf.nn.sparse_softmax_cross_entropy_with_logits(labels, outputs["labels"])
                each *= tf.cast(words != EMPTY, tf.float32)
                loss += _BALANCE * tf.reduce_mean(tf.reduce_sum(each, axis=1))
        weights = network.trainable_weights
        optimizer.apply_gradients(zip(tape.gradient(loss, weights), weights, strict=True))

    signature = [IDS] * 4 + [tf.TensorSpec([None, None], tf.bool)]
    traced = tf.function(step, autograph=False).get_concrete_function(*signature)

    def run(batch: Sequence[Sample], rate: float) -> None:
        optimizer.learning_rate = rate
        # The other samples' phrases are each sample's random negatives.
        phrases = list(dict.fromkeys(s.phrase.words for s in batch if s.phrase and network.ranks))
        is_right = np.array([[bool(s.phrase and s.phrase.words == p) for p in phrases] for s in batch], bool)
        sentences = [network.shown(s.sentence, s.gap) if s.gap else s.sentence for s in batch]
        labels = padded([sample.labels for sample in batch])
        traced(*batch_of(sentences), padded([*phrases, NULL_CANDIDATE.words]), labels, is_right)

    return run


def fit(
    network: Network,
    batches: Iterator[Sequence[Sample]],
    budget: Budget,
    judge: Callable[[], float],
    checkpoint: Path | None = None,
) -> Fitted:
    """Leaves the network with the weights that `judge` liked best."""
    spent, steps, best_score, best = 0.0, 0, -1.0, network.arrays()
    if checkpoint and checkpoint.exists():
        stored = load_file(checkpoint)
        spent, steps, best_score = (
            kind(x) for kind, x in zip((float, int, float), stored["state"], strict=True)
        )
        network.assign([stored[f"last/{index}"] for index in range(len(best))])
        best = [stored[f"best/{index}"] for index in range(len(best))]
    step, start = _stepper(network), time.monotonic() - spent

    def progress() -> float:
        return max((time.monotonic() - start) / max(budget.seconds, 1e-9), steps / budget.steps)

    while not steps or progress() < 1:
        for _ in range(_STEPS_BETWEEN_CHECKS):
            step(next(batches), _RATE * min(1.0, max(0.02, 2 * (1 - progress()))))
            steps += 1
            if progress() >= 1:
                break
        last = network.arrays()
        if (score := judge()) >= best_score:
            best_score, best = score, last
        if checkpoint:
            _save(checkpoint, [time.monotonic() - start, steps, best_score], last, best)
    network.assign(best)
    return Fitted(time.monotonic() - start, steps, best_score)


def _save(path: Path, state: list[float], last: list[np.ndarray], best: list[np.ndarray]) -> None:
    stored = {
        f"{name}/{k}": a for name, arrays in (("last", last), ("best", best)) for k, a in enumerate(arrays)
    }
    partial = path.with_suffix(".partial")
    save_file({**stored, "state": np.array(state)}, partial)
    partial.replace(path)
