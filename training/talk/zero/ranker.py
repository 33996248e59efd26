"""The maximum-entropy ranker: trained on overt pronouns, and tried with each of the ten in a gap."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.feature_extraction import DictVectorizer

from training.talk.zero.attributes import PRONOUNS, Attributes
from training.talk.zero.candidates import Context

_PENALTY = 3.0


def _features(context: Context, pronoun: str) -> list[dict[str, float]]:
    own, rows = PRONOUNS[pronoun], []
    closest_subject = next((c for c in context.candidates if c.role == "subject"), None)
    closest_name = next((c for c in context.candidates if c.tag == "NR"), None)
    for place, candidate in enumerate(context.candidates):
        names = [
            f"same speaker {candidate.distance % 2 == 0}",
            f"role {candidate.role}, for a subject {context.is_subject}",
            f"tag {candidate.tag}",
            f"entity {candidate.entity}",
            f"entity {candidate.entity}, for {own.animacy}",
            f"length {min(len(candidate.text), 5)}",
            f"embedded {candidate.is_embedded} {candidate.tag}",
            f"opens its turn {candidate.opens_turn}",
            f"ends its clause {candidate.ends_clause}",
            f"same verb {candidate.verb == context.verb}",
            f"closest subject {candidate is closest_subject}",
            f"closest name {candidate is closest_name}",
            f"in the message {candidate.in_message}",
            f"after {candidate.verb}",
            f"{candidate.attributes.animacy} before {context.verb}",
        ]
        names += map(" ".join, zip(Attributes._fields, own, candidate.attributes, strict=True))
        counts = {"place": math.log1p(place), "mentions": math.log(max(1, candidate.mentions))}
        rows.append(dict.fromkeys(names, 1.0) | counts)
    return rows


def train(contexts: Sequence[Context]) -> dict[str, float]:
    """Learns from the pronouns whose antecedent is among their candidates."""
    known = [c for c in contexts if any(one.text == c.problem.antecedent for one in c.candidates)]
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([row for c in known for row in _features(c, c.problem.pronoun)])
    owners = np.repeat(np.arange(len(known)), [len(c.candidates) for c in known])
    is_right = np.array([one.text == c.problem.antecedent for c in known for one in c.candidates])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        totals = np.bincount(owners, np.exp(scores))
        value = np.log(totals).sum() - scores[is_right].sum() + _PENALTY / 2 * weights @ weights
        return value, rows.T @ (np.exp(scores) / totals[owners] - is_right) + _PENALTY * weights

    fitted = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B")
    return dict(zip(vectorizer.feature_names_, fitted.x.tolist(), strict=True))


def probabilities(weights: Mapping[str, float], context: Context) -> np.ndarray:
    """A row for each of the ten pronouns, and a column for each candidate."""
    scores = [
        [
            sum(weights.get(name, 0.0) * value for name, value in row.items())
            for row in _features(context, pronoun)
        ]
        for pronoun in PRONOUNS
    ]
    return softmax(scores, axis=1)
