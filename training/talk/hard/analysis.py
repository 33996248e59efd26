"""What the parser says of a problem: who does what, and how the clauses are joined."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from training.talk.hard.problems import Problem, Span
from training.talk.resources import parser

_CONTRASTS = {"although", "though", "but", "yet", "however", "despite", "unless"}
_CONNECTIVES = _CONTRASTS | {
    "because",
    "since",
    "so",
    "as",
    "after",
    "before",
    "when",
    "while",
    "until",
    "if",
    "and",
}
_SUBJECTS = {"nsubj", "csubj", "agent", "expl"}
_NEGATIONS = {"not", "n't", "never", "no"}

Features = dict[str, float]
Pair = tuple[Features, Features]  # of the two candidates


class Mention(NamedTuple):
    head: str
    is_name: bool
    role: str  # "s" or "o", as it would be in the active voice
    verbs: tuple[str, ...]  # the governing verb, and those under it: try, escape
    qualities: tuple[str, ...]  # adjectives on it, or what its clause says that the subject is
    is_negated: bool


class Analysis(NamedTuple):
    problem: Problem
    pronoun: Mention
    candidates: tuple[Mention, ...]
    connective: str
    boundary: int  # where the pronoun's clause starts
    words: tuple[tuple[str, ...], tuple[str, ...]]  # the lemmas before that and after it
    predicate: str  # the rest of the pronoun's clause

    @property
    def is_contrast(self) -> bool:
        return self.connective in _CONTRASTS


def analyse(problems: Sequence[Problem]) -> list[Analysis]:
    documents = parser("en").pipe(problem.text for problem in problems)
    return [_analyse(problem, document) for problem, document in zip(problems, documents, strict=True)]


def _analyse(problem: Problem, document: Any) -> Analysis:
    def root(span: Span) -> Any:
        return document.char_span(*span, alignment_mode="expand").root

    pronoun = root(problem.pronoun)
    after_candidates = max(end for _, end in problem.candidates)
    between = [token for token in document[: pronoun.i] if token.idx >= after_candidates]
    joining = [token for token in between if token.lower_ in _CONNECTIVES]
    opening = [token for token in document[:2] if token.lower_ in _CONNECTIVES]
    start = joining[-1].i + 1 if joining else pronoun.i
    before, after = (
        tuple(t.lemma_.lower() for t in part if t.is_alpha) for part in (document[:start], document[start:])
    )
    return Analysis(
        problem,
        _mention(pronoun),
        tuple(_mention(root(span)) for span in problem.candidates),
        next((token.lower_ for token in joining[-1:] + opening), ""),
        document[start].idx,
        (before, after),
        problem.text[problem.pronoun[1] :].rstrip(" .!?"),
    )


def _mention(token: Any) -> Mention:
    path = [token]
    while path[-1].head != path[-1] and (path[-1] == token or path[-1].pos_ not in ("VERB", "AUX")):
        path.append(path[-1].head)
    verb, link = path[-1], path[max(0, len(path) - 2)]
    below = [child for child in verb.children if child.dep_ in ("xcomp", "ccomp") and child.pos_ == "VERB"]
    said = [child for child in verb.children if child.dep_ in ("acomp", "attr", "oprd", "advmod")]
    qualities = said + [child for child in token.children if child.dep_ == "amod"]
    return Mention(
        token.lemma_.lower(),
        token.pos_ == "PROPN",
        "s" if link.dep_ in _SUBJECTS else "o",
        tuple(word.lemma_.lower() for word in (verb, *below)),
        tuple(word.lemma_.lower() for word in qualities),
        any(child.lower_ in _NEGATIONS for child in verb.children),
    )
