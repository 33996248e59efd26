"""A linear ranker over the difference of the two candidates' features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import diags, vstack
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from training.talk.hard.analysis import Features, Pair

_STRENGTH = 0.1
# Features are scaled by kind, so that the many attention weights and words cannot drown the rest.
_OF_ATTENTION, _OF_WORDS = 0.2, 0.3


class Model(NamedTuple):
    weights: dict[str, float]
    chains: list[str]


def difference(components: Mapping[str, Pair], without: str = "") -> Features:
    return {
        f"{component}: {name}": float(first.get(name, 0)) - float(second.get(name, 0))
        for component, (first, second) in components.items()
        if component != without
        for name in first | second
    }


def train(differences: Sequence[Features], answers: Sequence[int | None]) -> dict[str, float]:
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(differences)
    spreads = np.sqrt(np.asarray(rows.multiply(rows).mean(axis=0))[0]) + 1e-2
    scales = np.array(
        [
            _OF_WORDS if name.startswith("lexical") else (_OF_ATTENTION if ": head " in name else 1) / spread
            for name, spread in zip(vectorizer.feature_names_, spreads, strict=True)
        ]
    )
    scaled, is_first = rows @ diags(scales), np.array(answers) == 0
    learner = LogisticRegression(C=_STRENGTH, fit_intercept=False, max_iter=1000)
    learner.fit(vstack([scaled, -scaled]), np.r_[is_first, ~is_first])
    return dict(zip(vectorizer.feature_names_, (learner.coef_[0] * scales).tolist(), strict=True))


def choose(weights: Mapping[str, float], features: Features) -> int:
    return int(sum(weights.get(name, 0.0) * value for name, value in features.items()) < 0)
