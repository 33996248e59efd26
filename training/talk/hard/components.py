"""Runs the eight components."""

from __future__ import annotations

from collections.abc import Sequence

from training.talk.hard import counts, lexical, polarity
from training.talk.hard.analysis import Pair, analyse
from training.talk.hard.chains import Chains
from training.talk.hard.frames import Frames
from training.talk.hard.pretrained import Filler, Searcher
from training.talk.hard.problems import Problem
from training.talk.resources import nltk_corpus


def extract(problems: Sequence[Problem], narratives: Sequence[str]) -> list[dict[str, Pair]]:
    """For each problem, the two candidates' features by component."""
    chains = Chains(narratives)
    frames = Frames(nltk_corpus("framenet_v17") / "frame")
    opinions = polarity.OpinionLexicon(nltk_corpus("opinion_lexicon"))
    analyses, searcher, filler = analyse(problems), Searcher(), Filler()
    columns = {
        "narrative chains": [chains.features(analysis) for analysis in analyses],
        "search counts": counts.search(searcher, analyses),
        "FrameNet roles": counts.frame_roles(searcher, frames, analyses),
        "semantic compatibility": counts.compatibility(filler, analyses),
        "heuristic polarity": [opinions.features(analysis) for analysis in analyses],
        "learned polarity": polarity.learned(analyses),
        "connective relations": counts.connectives(filler, analyses),
        "lexical features": [lexical.features(analysis) for analysis in analyses],
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
