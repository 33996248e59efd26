"""Strangers' bots: stock, with the preset, and adapted, side by side."""

from __future__ import annotations

import contextlib
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from rasa_ctxres.archive import open_archive
from rasa_ctxres.learning.cases import read_cases
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import Case, Share, Skill, figures
from rasa_ctxres.models import folder
from rasa_ctxres.resolver import Resolver
from training.bench import strangers
from training.corpora.files import Corpora

HEADINGS = ["measure", "stock", "preset", "adapted"]

_CLASSIFIER: list[dict[str, Any]] = [
    {"name": "JiebaTokenizer"},
    {"name": "CountVectorsFeaturizer", "analyzer": "char", "min_ngram": 1, "max_ngram": 2},
    {"name": "LogisticRegressionClassifier"},
]
_BY_CONTEXT = {"name": "CRFEntityExtractor"}
_BY_LOOKUP = {"name": "RegexEntityExtractor", "use_word_boundaries": False}


class _Trained:
    """One of the three, with what it does to a case."""

    def __init__(self, bot: Path, name: str, pipeline: list[dict[str, Any]]) -> None:
        from rasa.model_training import train_nlu

        config = {"recipe": "default.v1", "assistant_id": name, "language": "zh", "pipeline": pipeline}
        (bot / "config.yml").write_text(json.dumps(config))
        os.environ["RASA_CACHE_DIRECTORY"] = str(bot / f"{name}-cache")  # so that each is timed from nothing
        start = time.perf_counter()
        with contextlib.redirect_stdout(sys.stderr):
            archive = train_nlu(
                str(bot / "config.yml"), str(bot / "nlu.yml"), str(bot), fixed_model_name=name
            )
        self.seconds, self._archive = time.perf_counter() - start, Path(archive)
        _, options, loaded = open_archive(self._archive)
        self._resolver = Resolver(loaded, options) if loaded else None

    def outputs(self, cases: Sequence[Case]) -> list[tuple[Case, str]]:
        resolver = self._resolver
        return [(c, resolver.resolve(c.message, c.history).rewrite if resolver else c.message) for c in cases]

    def measure(self, cases: Sequence[Case]) -> None:
        from rasa_ctxres.integration.skills import parse_all

        self.results = self.outputs(cases)
        texts = (text for case, output in self.results for text in (output, case.rewrite))
        self._skills: dict[str, Skill] = parse_all(self._archive, texts)

    def reached(self, is_wanted: Callable[[str], bool], typed_in_full: bool = False) -> Share:
        return Share.of(
            case.skill.is_met_by(self._skills[case.rewrite if typed_in_full else output])
            for case, output in self.results
            if case.skill and is_wanted(case.kind)
        )


def _train_three(
    bot: Path, stranger: strangers.Stranger, model: str, extractor: dict[str, Any]
) -> list[_Trained]:
    bot.mkdir()
    (bot / "nlu.yml").write_text(stranger.nlu, encoding="utf-8")
    component: dict[str, Any] = {
        "name": "rasa_ctxres.ContextResolver",
        "model": str(folder.locate(model).resolve()),
    }
    firsts: dict[str, list[dict[str, Any]]] = {
        "stock": [],
        "preset": [component | {"adapt": False}],
        "adapted": [component | {"adapt": True}],
    }
    three = [_Trained(bot, name, [*first, *_CLASSIFIER, extractor]) for name, first in firsts.items()]
    for trained in three:
        trained.measure(stranger.cases)
    return three


def _figure_rows(title: str, results: Sequence[list[tuple[Case, str]]]) -> Iterator[list[str]]:
    tables = [figures(own) for own in results]
    for name in tables[0]:
        yield [f"{title} {name}", *(str(table[name]) for table in tables)]


def _common_rows(name: str, three: list[_Trained], cases: Path | None) -> Iterator[list[str]]:
    yield [f"{name}: complete messages, right skill", *(str(t.reached(KEEP.__eq__)) for t in three)]
    if cases:
        general = read_cases(cases / "bot_zh.dev.jsonl")
        yield from _figure_rows(f"{name}: general bot cases", [trained.outputs(general) for trained in three])
    yield [f"{name}: training", *(f"{trained.seconds:.0f} s" for trained in three)]


def rows(model: str, corpora: Corpora, cases: Path | None) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as directory:
        three = _train_three(Path(directory, "kgclue"), strangers.from_kgclue(corpora), model, _BY_CONTEXT)
        for kind in (strangers.NEW_VALUE, strangers.KNOWN_VALUE):
            yield [f"KgCLUE: {kind}, right skill", *(str(t.reached(kind.__eq__)) for t in three)]
            yield ["KgCLUE: the same typed in full", *(str(t.reached(kind.__eq__, True)) for t in three)]
        yield from _common_rows("KgCLUE", three, cases)
        three = _train_three(Path(directory, "game"), strangers.invented("game"), model, _BY_LOOKUP)
        yield from _figure_rows("game:", [trained.results for trained in three])
        yield ["game: follow-ups, right skill", *(str(t.reached(KEEP.__ne__)) for t in three)]
        yield from _common_rows("game", three, cases)
