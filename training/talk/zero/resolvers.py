"""The baseline and the three resolvers, trained together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from training.talk.zero import generative, ilp, preferences, ranker
from training.talk.zero.attributes import PRONOUNS
from training.talk.zero.candidates import Context


class Answer(NamedTuple):
    antecedent: str | None
    pronoun: str | None = None


class Resolvers(NamedTuple):
    ranker_weights: dict[str, float]
    verb_counts: dict[str, dict[str, float]]
    ilp_weights: Sequence[float]
    em_table: dict[str, float]

    def resolve(self, context: Context, method: str) -> Answer:
        if not context.candidates:
            return Answer(None)
        if method == "nearest":
            return Answer(context.candidates[0].text)
        if method == "em":
            scores = generative.probabilities(self.em_table, context)
        else:
            scores = ranker.probabilities(self.ranker_weights, context)
        if method == "ilp":
            wishes = preferences.of_verb(self.verb_counts, context.verb)
            pronoun, candidate = ilp.solve(scores, wishes, self.ilp_weights)
        else:
            pronoun, candidate = divmod(int(scores.argmax()), scores.shape[1])
        return Answer(context.candidates[candidate].text, list(PRONOUNS)[pronoun])


def train(
    overt: Sequence[Context], verb_counts: dict[str, dict[str, float]], tuning: Sequence[Context]
) -> Resolvers:
    """Of the zero pronouns in `tuning`, only the ILP's four weights are learned."""
    overt = [context for context in overt if context.candidates]
    weights = ranker.train(overt)
    cases = [
        (
            ranker.probabilities(weights, context),
            preferences.of_verb(verb_counts, context.verb),
            [candidate.text == context.problem.antecedent for candidate in context.candidates],
        )
        for context in tuning
        if context.candidates
    ]
    return Resolvers(weights, verb_counts, ilp.tune(cases), generative.train(overt))
