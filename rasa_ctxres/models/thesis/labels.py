"""The thesis's labels (4.2.3): 2 for a referring word, 1 beside it or beside an omission, else 0."""

from __future__ import annotations

import numpy as np

LABELS = 3
_LONGEST_REFERENCE = 4

Span = tuple[int, int]


def labels_of(length: int, gap: Span | None) -> list[int]:
    """`gap` counts words, and is empty for an omission."""
    if gap is None:
        return [0] * length
    start, end = gap
    return [2 if start <= index < end else int(index in (start - 1, end)) for index in range(length)]


def likeliest_gap(probabilities: np.ndarray) -> tuple[Span | None, float]:
    """The likeliest labelling that has at most one gap, with its probability."""
    length = len(probabilities)
    ends = (range(start, min(start + _LONGEST_REFERENCE, length) + 1) for start in range(length + 1))
    gaps: list[Span | None] = [None, *((start, end) for start, some in enumerate(ends) for end in some)]
    labellings = np.array([labels_of(length, gap) for gap in gaps])
    chances = probabilities[np.arange(length), labellings].prod(axis=1)
    return gaps[int(chances.argmax())], float(chances.max())
