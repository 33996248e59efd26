"""The thesis's baseline: a phrase is as good as the bigrams that it makes at its two ends are frequent."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from rasa_ctxres.models.thesis.lexicon import EMPTY, Encoded


class Bigrams:
    has_null = False

    def __init__(self, sentences: Iterable[Encoded] = ()) -> None:
        self._counts = Counter(pair for s in sentences for pair in pairwise((EMPTY, *s.words, EMPTY)))

    def rank(
        self, gapped: Sequence[tuple[Encoded, tuple[int, int]]], phrases: Sequence[Encoded]
    ) -> np.ndarray:
        rows = []
        for sentence, (start, end) in gapped:
            words = (EMPTY, *sentence.words, EMPTY)
            left, right = words[start], words[end + 1]
            rows.append([self._weight(left, p.words[0]) + self._weight(p.words[-1], right) for p in phrases])
        return np.array(rows)

    def _weight(self, first: int, second: int) -> float:
        return math.log1p(self._counts[first, second])

    def arrays(self) -> list[np.ndarray]:
        return [np.array([(*pair, count) for pair, count in self._counts.items()], np.int32)]

    def assign(self, arrays: Sequence[np.ndarray]) -> None:
        self._counts = Counter({(first, second): count for first, second, count in arrays[0].tolist()})
