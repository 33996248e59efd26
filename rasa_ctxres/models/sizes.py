"""The dimensions of the default network, as a model folder records them."""

from __future__ import annotations

from dataclasses import dataclass

from rasa_ctxres.resolution import KINDS, TYPES

LAYER_NORM_EPSILON = 1e-12
MASKED = -1e4


@dataclass(frozen=True)
class Sizes:
    vocabulary: int
    function_words: int
    hidden: int = 768
    layers: int = 8
    heads: int = 8
    head_size: int = 64
    feed_forward: int = 1024
    positions: int = 512
    gate_layer: int = 3
    joint: int = 256
    joint_layers: int = 2
    joint_heads: int = 4
    rank: int = 64
    # The labels also read the gap and the span directly. The layer between saturates, and loses prepositions.
    has_label_shortcut: bool = False

    @property
    def labels(self) -> tuple[int, int, int, int]:
        """Classes for the word before a piece, the word after it, its kind and its type."""
        return self.function_words + 1, self.function_words + 1, len(KINDS), len(TYPES)
