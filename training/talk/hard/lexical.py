"""Words of the training sentences, as features."""

from __future__ import annotations

from itertools import product

from training.talk.hard.analysis import Analysis, Features, Pair


def features(analysis: Analysis) -> Pair:
    before, after = analysis.words
    pronoun = analysis.pronoun
    said = [f"{word} {pronoun.role} {pronoun.is_negated}" for word in (*pronoun.verbs, *pronoun.qualities)]
    done = sorted({word for mention in analysis.candidates for word in (*mention.verbs, *mention.qualities)})
    bigrams = [" ".join(pair) for pair in product(done, said)]
    joined = [f"{words} {analysis.connective}" for words in (*bigrams, *done, *said, "")]
    independent = [*before, *(f"then {word}" for word in after), *bigrams, *joined]

    def of(index: int) -> Features:
        own = analysis.candidates[index]
        partners = (*own.verbs, *own.qualities, *pronoun.verbs, *pronoun.qualities)
        # A linear ranker cannot use what both candidates share, so each such word is tied to the role.
        names = [f"{own.role} {index}: {words}" for words in independent]
        return dict.fromkeys(names + [f"{own.head} with {word}" for word in partners], 1.0)

    return of(0), of(1)
