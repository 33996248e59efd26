"""The pronoun goes with the candidate who comes off as well or as badly, unless the clauses contrast."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from training.talk.hard.analysis import Analysis, Features, Mention, Pair
from training.talk.hard.pretrained import sentiments


def _ranks(analysis: Analysis, first_clause: float, second_clause: float) -> Pair:
    pronoun = second_clause * (-1 if analysis.is_contrast else 1)

    def compare(candidate: Mention) -> Features:
        rank = first_clause * (1 if candidate.role == "s" else -1)
        manner = "comparison" if "than" in analysis.words[0] else "event"
        return {
            f"same rank, {manner}, {analysis.pronoun.role}": rank * pronoun,
            f"own rank, {manner}": rank,
            f"pronoun's rank, {manner}, {candidate.role}": pronoun,
        }

    first, second = map(compare, analysis.candidates)
    return first, second


class OpinionLexicon:
    def __init__(self, folder: Path) -> None:
        self._polarity = {
            word: sign
            for name, sign in (("positive", 1), ("negative", -1))
            for word in (folder / f"{name}-words.txt").read_text(encoding="latin-1").splitlines()
        }

    def _of(self, words: Sequence[str], is_negated: bool) -> int:
        total = sum(self._polarity.get(word, 0) for word in words)
        return ((total > 0) - (total < 0)) * (-1 if is_negated != ("less" in words) else 1)

    def features(self, analysis: Analysis) -> Pair:
        before, after = analysis.words
        first = self._of(before, analysis.candidates[0].is_negated)
        return _ranks(analysis, first, self._of(after, analysis.pronoun.is_negated))


def learned(analyses: Sequence[Analysis]) -> list[Pair]:
    clauses = [
        part for a in analyses for part in (a.problem.text[: a.boundary], a.problem.text[a.boundary :])
    ]
    firsts = [
        clause.rstrip().removesuffix(a.connective) for clause, a in zip(clauses[::2], analyses, strict=True)
    ]
    scores = sentiments(firsts + clauses[1::2])
    return [_ranks(a, scores[k], scores[len(analyses) + k]) for k, a in enumerate(analyses)]
