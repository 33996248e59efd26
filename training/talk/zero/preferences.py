"""Each verb's preferences for its subject's number, gender, person and animacy, counted from raw text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from training.talk.zero.attributes import PRONOUNS, UNKNOWN, VALUES, attributes_of
from training.talk.zero.candidates import SUBJECTS, parse, predicate_of

_ANY_VERB = ""
_SMOOTHING = 5

Counts = Mapping[str, Mapping[str, float]]


def count(texts: Iterable[str]) -> dict[str, dict[str, float]]:
    """For each verb, how many of its subjects had each value."""
    counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for document in parse(texts).values():
        for token in document:
            if token.dep_ in SUBJECTS and (token.tag_ in ("NN", "NR") or token.text in PRONOUNS):
                own = attributes_of(token.text, token.ent_type_, token.tag_ == "NR")
                values = dict.fromkeys(own, 1.0)
                if own.animacy == "animate" and own.gender == UNKNOWN:
                    values |= {"masculine": 0.5, "feminine": 0.5}
                for value, weight in values.items():
                    counts[predicate_of(token)][value] += weight
                    counts[_ANY_VERB][value] += weight
    return counts


def of_verb(counts: Counts, verb: str) -> list[dict[str, float]]:
    """A distribution for each attribute. A rare verb leans on all verbs together."""
    general, own, distributions = counts.get(_ANY_VERB, {}), counts.get(verb, {}), []
    for values in VALUES:
        total = sum(general.get(value, 0) + 1 for value in values)
        weights = {v: own.get(v, 0) + _SMOOTHING * (general.get(v, 0) + 1) / total for v in values}
        distributions.append({value: weight / sum(weights.values()) for value, weight in weights.items()})
    return distributions
