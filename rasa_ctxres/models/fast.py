"""The fast path: `network.Network` for one message, in ONNX Runtime and numpy."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

import numpy as np

from rasa_ctxres.models.fast_blocks import FastBlocks, FastDense
from rasa_ctxres.models.layout import FEATURE_SIZES, Layout, Span
from rasa_ctxres.models.quantization import SCALE, as_floats
from rasa_ctxres.models.sizes import LAYER_NORM_EPSILON, MASKED, Sizes

_WORDS = "encoder.words.embeddings"
_DETECTOR_SCORERS, _RANKER_SCORER = ("detector.actions.0", "detector.actions.1"), "ranker.spans"


def _product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    # Not `@`: BLAS threads spin on after a product, and take the cores from ONNX Runtime and the bot.
    return np.einsum("...i,ij->...j", left, right)


def _softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(np.maximum(scores - scores.max(), -60))
    return weights / weights.sum()


class FastNetwork:
    def __init__(self, sizes: Sizes, stored: Mapping[str, np.ndarray]) -> None:
        self.sizes = sizes
        self._words, self._word_scales = stored[_WORDS], stored[_WORDS + SCALE]
        self.weights = {
            name: as_floats(stored, name) for name in stored if "blocks." not in name and _WORDS not in name
        }
        blocks = [f"encoder.blocks.{layer}" for layer in range(sizes.layers)]
        self._early = FastBlocks(stored, blocks[: sizes.gate_layer], sizes.heads)
        self._late = FastBlocks(stored, blocks[sizes.gate_layer :], sizes.heads, then="narrow")
        joint_blocks = [f"joint_blocks.{layer}" for layer in range(sizes.joint_layers)]
        self._joint = FastBlocks(stored, joint_blocks, sizes.joint_heads)
        self.keys = {name: FastDense(stored, f"{name}.keys") for name in (*_DETECTOR_SCORERS, _RANKER_SCORER)}

    def dense(self, name: str, values: np.ndarray) -> np.ndarray:
        return _product(values, self.weights[f"{name}.kernel"]) + self.weights[f"{name}.bias"]

    def _norm(self, name: str, values: np.ndarray) -> np.ndarray:
        centred = values - values.mean(-1, keepdims=True)
        scaled = centred / np.sqrt(np.square(centred).mean(-1, keepdims=True) + LAYER_NORM_EPSILON)
        return scaled * self.weights[f"{name}.gamma"] + self.weights[f"{name}.beta"]

    def begin(self, layout: Layout) -> tuple[np.ndarray, float]:
        """Runs the first layers. Returns their states, and the gate's chance that a rewrite is needed."""
        in_message = (np.arange(len(layout)) >= layout.message_start).astype(int)
        states = (
            self._words[layout.ids] * self._word_scales[layout.ids]
            + self.weights["encoder.positions.embeddings"][: len(layout)]
            + self.weights["encoder.sides.embeddings"][in_message]
        )
        states = self._early(self._norm("encoder.norm", states), _earlier_turns_only(layout))
        message = states[layout.message_start : -1].mean(0)
        logit = self.dense("gate", np.tanh(self.dense("gate_hidden", message)))[0]
        return states, float(1 / (1 + np.exp(-logit)))

    def finish(self, layout: Layout, early_states: np.ndarray) -> Reading:
        states = self._late(early_states, _earlier_turns_only(layout))
        features = layout.features()
        for column in range(len(FEATURE_SIZES)):
            states += 4 * self.weights[f"features.{column}.embeddings"][features[:, column]]
        states = self._joint(self._norm("joint_norm", states), np.zeros((1, 1), dtype=np.float32))
        return Reading(self, layout, states)


def _earlier_turns_only(layout: Layout) -> np.ndarray:
    return np.where(layout.owners[None] <= layout.owners[:, None], 0, MASKED).astype(np.float32)


class _Scorer:
    """The twin of `heads.SpanScorer`."""

    def __init__(self, network: FastNetwork, name: str, edges: np.ndarray) -> None:
        self._network, self._name = network, name
        keys = network.keys[name](edges).reshape(len(edges), 5, -1)
        self._singles, self._left, self._right = keys[:, :3], keys[:, 3], keys[:, 4]
        boundaries = np.arange(len(edges))
        self._widths = network.weights[f"{name}.widths"].take(
            boundaries[None] - boundaries[:, None], mode="clip"
        )

    def __call__(self, query: np.ndarray) -> np.ndarray:
        scale = self._network.sizes.rank**-0.5
        queries = self._network.dense(f"{self._name}.queries", query).reshape(4, -1) * scale
        opening, closing, inside = np.einsum("ikr,kr->ki", self._singles, queries[:3])
        held = _sums_before(inside) / 4
        pairs = np.einsum("ir,jr->ij", self._left * ((queries[3] + scale) / 4), self._right)
        return (opening - held)[:, None] + (closing + held)[None] + pairs + self._widths


def _sums_before(values: np.ndarray) -> np.ndarray:
    return np.cumsum(values, axis=0) - values


class Reading:
    """One encoded message with its history, on which the detector and the ranker can be asked many times."""

    def __init__(self, network: FastNetwork, layout: Layout, states: np.ndarray) -> None:
        self._network, self.layout = network, layout
        self._edges = np.concatenate([np.vstack([np.zeros_like(states[:1]), states[:-1]]), states], axis=-1)
        self._sums = _sums_before(states)
        message = self._edges[layout.message_start :]
        self._actions = [_Scorer(network, name, message) for name in _DETECTOR_SCORERS]
        self._gaps, self._candidates = cache(layout.gaps), cache(layout.candidates)
        self._ranker: _Scorer | None = None
        self.first_state = network.dense(
            "first_state", self._describe((layout.message_start, len(layout) - 1))
        )

    def _describe(self, span: Span) -> np.ndarray:
        start, end = span
        mean = (self._sums[end] - self._sums[start]) / max(end - start, 1)
        return np.concatenate([self._edges[start], self._edges[end], mean])

    def detect(self, state: np.ndarray, after: int | None) -> tuple[float, np.ndarray]:
        """The probability of stopping, and those of the gaps, shaped as `Layout.gaps`."""
        query = np.tanh(self._network.dense("detector.query", state))
        scores = np.where(self._gaps(after), [scorer(query) for scorer in self._actions], MASKED)
        chances = _softmax(np.append(4 * self._network.dense("detector.stop", query), scores))
        return float(chances[0]), chances[1:].reshape(scores.shape)

    def read_gap(self, action: int, gap: Span) -> np.ndarray:
        described = self._network.dense("read_gap", self._describe(gap))
        return described + 4 * self._network.weights["actions.embeddings"][action]

    def rank(self, state: np.ndarray, gap: np.ndarray, action: int, copied: list[Span]) -> np.ndarray:
        """The probabilities of the spans, shaped as `Layout.candidates`."""
        self._ranker = self._ranker or _Scorer(self._network, _RANKER_SCORER, self._edges)
        query = np.tanh(self._network.dense("ranker.query", np.concatenate([state, gap])))
        repeats = _sums_before(self.layout.copied(copied)) * self._network.dense("ranker.repeat", query)
        scores = self._ranker(query) + repeats[None] - repeats[:, None]
        allowed = self._candidates(action)
        return _softmax(np.where(allowed, scores, MASKED)) * allowed

    def choose(
        self, state: np.ndarray, gap: np.ndarray, place: Span, span: Span
    ) -> tuple[np.ndarray, list[np.ndarray]]:
        """The state after copying `span` into the gap at `place`, and the logits of its four labels."""
        network, copied = self._network, self._describe(span)
        choice = np.tanh(network.dense("read_choice", np.concatenate([gap, copied])))
        logits = network.dense("labels", choice)
        if network.sizes.has_label_shortcut:
            logits += network.dense("label_shortcut", np.concatenate([self._describe(place), copied]))
        return state + network.dense("next_state", choice), np.split(
            logits, np.cumsum(network.sizes.labels)[:-1]
        )
