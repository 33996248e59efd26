"""Trains the ranker on dpr, and scores it, its ablation and the default model on dpr's test split."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from rasa_ctxres import Resolver, Turn
from rasa_ctxres.dialogue import USER
from training.corpora.files import Corpora
from training.tables import print_table
from training.talk import storage
from training.talk.hard import MODEL, ranker
from training.talk.hard.analysis import Analysis, analyse
from training.talk.hard.chains import read_chains
from training.talk.hard.components import extract
from training.talk.hard.problems import Problem, read_dpr


def default_choice(resolver: Resolver, analysis: Analysis) -> int | None:
    """The first clause is the history and the second the message. None unless it copies one candidate."""
    problem, cut = analysis.problem, analysis.boundary
    resolution = resolver.resolve(problem.text[cut:], [Turn(USER, problem.text[:cut])])
    named = {
        index
        for edit in resolution.edits
        if edit.start <= problem.pronoun[0] - cut < edit.end
        for source in edit.sources
        for index, (start, end) in enumerate(problem.candidates)
        if source.start < end and start < source.end
    }
    return named.pop() if len(named) == 1 else None


def shares(choices: Sequence[int | None], problems: Sequence[Problem]) -> list[float]:
    """Right, wrong and undecided, in per cent."""
    right = sum(choice == problem.answer for choice, problem in zip(choices, problems, strict=True))
    undecided = choices.count(None)
    return [100 * count / len(problems) for count in (right, len(problems) - right - undecided, undecided)]


def run(corpora: Corpora, work: Path) -> float:
    train, test, chains = read_dpr(corpora, "train"), read_dpr(corpora, "test"), read_chains(corpora)
    features = extract(train + test, chains)
    rows = {}
    for without in ("", *features[0]):
        differences = [ranker.difference(own, without) for own in features]
        weights = ranker.train(differences[: len(train)], [problem.answer for problem in train])
        choices = [ranker.choose(weights, own) for own in differences[len(train) :]]
        rows[f"without {without}" if without else "ranker"] = shares(choices, test)
        if not without:
            storage.save(work / MODEL, ranker.Model(weights, chains)._asdict())
    analyses = analyse(test)
    for name, threshold in {"default model": None, "default model, threshold off": 0}.items():
        resolver = Resolver.load("en", threshold=threshold)
        rows[name] = shares([default_choice(resolver, analysis) for analysis in analyses], test)
    print_table(f"Hard pronouns: {len(test)} sentences", ["resolver", "right", "wrong", "undecided"], rows)
    return round(rows["ranker"][0], 1)
