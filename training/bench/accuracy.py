"""The accuracy rows: the preset beside the two baselines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from tqdm import tqdm

from rasa_ctxres import Resolver
from rasa_ctxres.learning.cases import read_cases
from rasa_ctxres.learning.scoring import Case, Share, figures, passed_by_kind
from training import curve, suites
from training.bench.baselines import leave_alone, nearest_noun_phrase
from training.corpora.files import Corpora

HEADINGS = ["measure", "leave alone", "nearest noun phrase", "preset"]

_Outputs = list[tuple[Case, str]]


def _outputs(resolver: Resolver, name: str, cases: list[Case]) -> list[_Outputs]:
    systems: list[Callable[[Case], str]] = [leave_alone, nearest_noun_phrase]
    own = [(c, resolver.resolve(c.message, c.history).rewrite) for c in tqdm(cases, name, mininterval=5)]
    return [*([(case, system(case)) for case in cases] for system in systems), own]


def _passed(resolver: Resolver, name: str, cases: list[Case]) -> list[str]:
    outputs = _outputs(resolver, name, cases)
    return [name, *(str(Share.of(case.fault(text) is None for case, text in own)) for own in outputs)]


def _figures(resolver: Resolver, name: str, cases: list[Case]) -> Iterator[list[str]]:
    outputs = _outputs(resolver, name, cases)
    tables = [
        figures(own) | {f"{k} fixed": v for k, v in passed_by_kind(own).items() if k != "keep"}
        for own in outputs
    ]
    for measure in tables[0]:
        yield [f"{name}: {measure}", *(str(table[measure]) for table in tables)]


def rows(model: str, corpora: Corpora, cases: Path | None) -> Iterator[list[str]]:
    resolver = Resolver.load(model)
    if cases:
        yield from _figures(resolver, "bot cases", read_cases(cases / "bot_zh.dev.jsonl"))
        examples = read_cases(cases / "thesis_zh.jsonl") + read_cases(cases / "pitfalls_zh.jsonl")
        yield _passed(resolver, "thesis examples and pitfalls: passed", examples)
    yield from _figures(resolver, "unseen domains", suites.written_cases())
    yield _passed(resolver, "MASSIVE commands: kept", suites.command_cases(corpora, "test"))
    yield _passed(resolver, "open chat: kept", suites.chat_cases(corpora, "test"))
    yield _passed(resolver, "CrossWOZ: name restored", suites.place_cases(corpora, "test"))
    rewrites = suites.rewrite_cases(corpora, "test")
    yield _passed(resolver, "rewrite corpus: exact match", rewrites)
    yield _passed(Resolver.load(model, threshold=0), "rewrite corpus: exact match, threshold off", rewrites)


def plot(model: str, cases: Path | None, path: Path) -> None:
    sets = {"unseen domains (validation)": suites.written_cases()}
    if cases:
        sets["bot cases"] = read_cases(cases / "bot_zh.dev.jsonl")
    resolver = Resolver.load(model, threshold=0)
    results = {name: curve.propose_all(resolver, own) for name, own in sets.items()}
    curve.plot(results, Resolver.load(model)._threshold, path)
