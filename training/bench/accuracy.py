"""The accuracy rows: the preset beside the two baselines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tqdm import tqdm

from rasa_ctxres import Resolver
from rasa_ctxres.learning.cases import read_cases
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import Case, Share, figures, passed_by_kind
from training import curve, suites
from training.bench.baselines import leave_alone, nearest_noun_phrase
from training.corpora import canard, mudoco, rewrite, task
from training.corpora.files import Corpora
from training.plans import load_plan

HEADINGS = ["measure", "leave alone", "nearest noun phrase", "preset"]

_Outputs = list[tuple[Case, str]]


def _outputs(resolver: Resolver, name: str, cases: list[Case]) -> list[_Outputs]:
    systems: list[Callable[[Case], str]] = [
        leave_alone,
        partial(nearest_noun_phrase, resolver._loaded.language),
    ]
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


def _chinese_rows(resolver: Resolver, eager: Resolver, corpora: Corpora) -> Iterator[list[str]]:
    yield _passed(resolver, "MASSIVE commands: kept", suites.command_cases(load_plan("zh"), corpora, "test"))
    yield _passed(resolver, "open chat: kept", suites.chat_cases(corpora, "test"))
    yield _passed(resolver, "CrossWOZ: name restored", suites.place_cases(corpora, "test"))
    rewrites = suites.exact_cases(rewrite.read(corpora, "test"))
    yield _passed(resolver, "rewrite corpus: exact match", rewrites)
    yield _passed(eager, "rewrite corpus: exact match, threshold off", rewrites)


def _english_rows(resolver: Resolver, eager: Resolver, corpora: Corpora) -> Iterator[list[str]]:
    yield _passed(resolver, "HWU64 commands: kept", suites.command_cases(load_plan("en"), corpora, "test"))
    restaurants = suites.exact_cases(task.read_as_typed(corpora, "test"))
    for name, cases in {"TASK": restaurants, "MuDoCo": suites.exact_cases(mudoco.read_test(corpora))}.items():
        outputs = _outputs(resolver, name, cases)
        for title, left_out in {"exact match": "", "exact match, incomplete turns": KEEP}.items():
            shares = (Share.of(c.fault(t) is None for c, t in own if c.kind != left_out) for own in outputs)
            yield [f"{name}: {title}", *map(str, shares)]
    yield _passed(eager, "TASK: exact match, threshold off", restaurants)
    outputs = _outputs(resolver, "CANARD", suites.exact_cases(canard.read_as_typed(corpora, "test")))
    yield ["CANARD, no replies: restored-word F1", *(f"{suites.restored_f1(own):.1f}" for own in outputs)]


_CORPUS_ROWS = {"zh": _chinese_rows, "en": _english_rows}


def rows(model: str, language: str, corpora: Corpora, cases: Path | None) -> Iterator[list[str]]:
    resolver = Resolver.load(model)
    if cases:
        yield from _figures(resolver, "bot cases", read_cases(cases / f"bot_{language}.dev.jsonl"))
        examples = [
            c for name in ("thesis", "pitfalls") for c in read_cases(cases / f"{name}_{language}.jsonl")
        ]
        yield _passed(resolver, "thesis examples and pitfalls: passed", examples)
    yield from _figures(resolver, "unseen domains", suites.written_cases(language))
    yield from _CORPUS_ROWS[language](resolver, Resolver.load(model, threshold=0), corpora)


def plot(model: str, language: str, cases: Path | None, path: Path) -> None:
    sets = {"unseen domains (validation)": suites.written_cases(language)}
    if cases:
        sets["bot cases"] = read_cases(cases / f"bot_{language}.dev.jsonl")
    resolver = Resolver.load(model, threshold=0)
    results = {name: curve.propose_all(resolver, own) for name, own in sets.items()}
    curve.plot(results, Resolver.load(model)._threshold, path)
