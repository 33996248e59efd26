"""The generative model, P(coref | context) P(pronoun's attributes | candidate's), trained by EM."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import prod

import numpy as np

from training.talk.zero.attributes import PRONOUNS, VALUES
from training.talk.zero.candidates import Context

ROUNDS = 10
_SMOOTHING = 2.0
_UNSEEN = "any context"


def _contexts(context: Context) -> list[str]:
    """Eight features for each candidate, as one key."""
    closest_subject = next((c for c in context.candidates if c.role == "subject"), None)
    features = [
        (
            c.distance % 2,  # the training dialogues have two turns, so distance is only who spoke
            c.is_embedded,
            c.role == "subject" and c.verb == context.verb,
            c is closest_subject,
            c.tag == "NR",
            c.mentions > 1,
            c.in_message,
            context.opens_clause,
        )
        for c in context.candidates
    ]
    return ["".join(str(int(value)) for value in row) for row in features]


def scores(table: Mapping[str, float], context: Context, pronoun: str) -> np.ndarray:
    """For each candidate. An empty table is the uniform start."""
    return np.array(
        [
            table.get(key, table.get(_UNSEEN, 0.5))
            * prod(
                table.get(f"{index} {own} | {theirs}", 1 / len(VALUES[index]))
                for index, (own, theirs) in enumerate(
                    zip(PRONOUNS[pronoun], candidate.attributes, strict=True)
                )
            )
            for key, candidate in zip(_contexts(context), context.candidates, strict=True)
        ]
    )


def train(contexts: Sequence[Context], rounds: int = ROUNDS) -> dict[str, float]:
    """Reads no antecedent."""
    table: dict[str, float] = {}
    for _ in range(rounds):
        linked: dict[str, float] = defaultdict(float)
        seen: dict[str, float] = defaultdict(float)
        pairs: dict[tuple[int, str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for context in contexts:
            pronoun = context.problem.pronoun
            joint = scores(table, context, pronoun)
            for key, candidate, share in zip(
                _contexts(context), context.candidates, joint / joint.sum(), strict=True
            ):
                linked[key] += share
                seen[key] += 1
                for index, own in enumerate(PRONOUNS[pronoun]):
                    pairs[index, candidate.attributes[index]][own] += share
        mean = sum(linked.values()) / sum(seen.values())
        table = {key: (linked[key] + _SMOOTHING * mean) / (seen[key] + _SMOOTHING) for key in seen}
        table[_UNSEEN] = mean
        for (index, theirs), counts in pairs.items():
            total = sum(counts.values()) + len(VALUES[index])
            table |= {f"{index} {own} | {theirs}": (counts[own] + 1) / total for own in VALUES[index]}
    return table


def probabilities(table: Mapping[str, float], context: Context) -> np.ndarray:
    """A row for each of the ten pronouns, and a column for each candidate."""
    return np.array([scores(table, context, pronoun) for pronoun in PRONOUNS])
