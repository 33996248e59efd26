"""The four components that the talk builds on counts, with language models' scores in their place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import numpy as np

from training.talk.hard.analysis import Analysis, Features, Pair
from training.talk.hard.frames import Frames
from training.talk.hard.pretrained import Cloze, Filler, Searcher
from training.talk.hard.problems import Problem

_OWNERS = ("his", "its", "their")
_STRANGERS = {"she": ("Mary", "Susan"), "her": ("Mary", "Susan")}
_LONGEST_QUERY = 5  # words after the subject


def _pairs(features: Sequence[Features]) -> list[Pair]:
    return list(zip(features[::2], features[1::2], strict=True))


def _ask(searcher: Searcher, queries: Sequence[tuple[str, str]]) -> list[Features]:
    """As "lions are" and "lions are predators"."""
    cut = [(a[:1].upper() + a[1:], "".join(re.findall(r"\s*\S+", b)[:_LONGEST_QUERY])) for a, b in queries]
    return [{"verb": scores[0], "predicate": scores.sum()} for scores in searcher.continuations(cut)]


def search(searcher: Searcher, analyses: Sequence[Analysis]) -> list[Pair]:
    """Like the talk, it asks nothing about two names."""
    asked = [a for a in analyses if not all(mention.is_name for mention in a.candidates)]
    queries = [(a.problem.at(span), a.predicate) for a in asked for span in a.problem.candidates]
    answers = dict(zip(asked, _pairs(_ask(searcher, queries)), strict=True))
    return [answers.get(analysis, ({}, {})) for analysis in analyses]


def frame_roles(searcher: Searcher, frames: Frames, analyses: Sequence[Analysis]) -> list[Pair]:
    """Where a candidate is a name, asks about the roles: "the killer was arrested"."""
    roles = {
        a: [frames.role(m) for m in a.candidates] for a in analyses if any(m.is_name for m in a.candidates)
    }
    asked = [analysis for analysis, names in roles.items() if all(names)]
    queries = [(f"the {role}", analysis.predicate) for analysis in asked for role in roles[analysis]]
    answers = dict(zip(asked, _pairs(_ask(searcher, queries)), strict=True))
    return [answers.get(analysis, ({}, {})) for analysis in analyses]


def _clozes(problem: Problem, names: Sequence[str]) -> Iterator[Cloze]:
    """The sentence with `names` for its candidates, and each in turn for its pronoun."""
    for own, name in enumerate(names):
        filler = re.sub(r"^(?:An?|an?|The) ", "the ", name)
        pieces = sorted(
            [*zip(problem.candidates, names, range(2), strict=True), (problem.pronoun, filler, 2)]
        )
        text, position, places = "", 0, {}
        for (start, end), piece, index in pieces:
            text += problem.text[position:start]
            places[index] = (len(text), len(text + piece))
            text += piece + "'s" * (index == 2 and problem.at(problem.pronoun).lower() in _OWNERS)
            position = max(position, end)
        start, end = places[2]
        # The article stays in sight, so that only the noun is guessed.
        yield Cloze(text + problem.text[position:], (start + 4 * filler.startswith("the "), end), places[own])


def _fill(filler: Filler, clozes: Sequence[Cloze]) -> list[Features]:
    return [
        {"mean": scores.mean(), "first": scores[0], "sum": scores.sum()}
        | {f"head {head}": weight for head, weight in enumerate(np.log(attention + 1e-3))}
        for scores, attention in filler.fill(clozes)
    ]


def compatibility(filler: Filler, analyses: Sequence[Analysis]) -> list[Pair]:
    """How well each candidate itself fits in the pronoun's place."""
    problems = [analysis.problem for analysis in analyses]
    return _pairs(
        _fill(filler, [c for p in problems for c in _clozes(p, [p.at(span) for span in p.candidates])])
    )


def connectives(filler: Filler, analyses: Sequence[Analysis]) -> list[Pair]:
    """Verb, connective and predicate alone: strangers take the candidates' places, both ways."""
    clozes = []
    for problem in (analysis.problem for analysis in analyses):
        names = _STRANGERS.get(problem.at(problem.pronoun).lower(), ("John", "Paul"))
        clozes.append((list(_clozes(problem, names)), list(_clozes(problem, names[::-1]))))
    filled = _fill(filler, [both[order][own] for both in clozes for own in range(2) for order in range(2)])
    return _pairs([{name: (a[name] + b[name]) / 2 for name in a} for a, b in _pairs(filled)])
