"""`make thesis`: trains the thesis's networks on the question corpora and prints its Tables 6.1 to 6.4."""

from __future__ import annotations

import argparse
import json
import random
import shutil
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from rasa_ctxres.cli.train import minutes as minutes_allowed
from rasa_ctxres.errors import CtxresError
from rasa_ctxres.languages import load_language
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.marking import Mark, Sentence
from training.corpora import kgclue, sentences
from training.corpora.files import CACHE, Corpora
from training.tables import print_table

_TEST_EVERY = 10


def questions(corpora: Corpora, language: Language) -> list[Sentence]:
    """In random order, and each wording once, so that none can be on both sides of the split."""
    found = sentences.nlpcc(corpora)
    for question in kgclue.read(corpora, ("train", "dev")):
        start = question.text.index(question.subject)
        found.append(Sentence(question.text, (Mark(start, start + len(question.subject)),)))
    found += map(
        Sentence, sentences.duqm(corpora) + sentences.chase(corpora) + sentences.massive(corpora, "train")
    )
    distinct = list({"".join(language.units(sentence.text)): sentence for sentence in found}.values())
    random.Random(0).shuffle(distinct)
    return distinct


def split(found: Sequence[Sentence]) -> tuple[Sequence[Sentence], Sequence[Sentence]]:
    """Nine to one, before any sample is made of them."""
    return found[len(found) // _TEST_EVERY :], found[: len(found) // _TEST_EVERY]


def run(found: Sequence[Sentence], language: Language, minutes: float, work: Path, started: float) -> None:
    from rasa_ctxres.learning.thesis import scoring, training
    from rasa_ctxres.learning.thesis.samples import Sampler, mixed
    from rasa_ctxres.models import thesis
    from rasa_ctxres.models.thesis import storage

    def report(line: str) -> None:
        print(f"{(time.monotonic() - started) / 60:5.1f} min  {line}", file=sys.stderr, flush=True)

    checkpoints = work / "checkpoints"
    checkpoints.mkdir(parents=True, exist_ok=True)
    some = found[: training.most_sentences(minutes)]
    train, test = split([sentence for sentence in some if training.usable(language, sentence)])
    material = training.prepare(language, train)
    tests = Sampler(material.lexicon, seed=1).datasets(test)
    report(f"{len(train)} sentences to train on, {len(test)} to test on, {len(material.lexicon.words)} words")
    for_scoring = min(90.0, 15 + 5 * minutes)
    seconds = 60 * minutes - (time.monotonic() - started) - for_scoring
    trained = training.train(
        material, (*thesis.WORD_TYPES, *thesis.RANKERS), seconds, report, work=checkpoints
    )
    for ranker in thesis.RANKERS:
        storage.write(work / ranker, trained, ranker)

    mixes = {name: mixed(dataset, name) for name, dataset in tests.items()}
    phrases = mixes[thesis.NOUN_PHRASE]
    sizes = {name: [*map(len, material.training[name]), len(mix)] for name, mix in mixes.items()}
    detected = {name: scoring.detection(trained.parts[name], mix) for name, mix in mixes.items()}
    ranked = {name: scoring.top_three(trained.parts[name], phrases) for name in thesis.RANKERS}
    both = [*scoring.detection(trained.parts[thesis.END_TO_END], phrases), *ranked.pop(thesis.END_TO_END)]
    measures, tops = ["accuracy", "precision", "recall"], ["top 1", "top 2", "top 3"]
    print_table("Table 6.1: samples", ["dataset", "negative", "ellipsis", "co-reference", "test"], sizes)
    print_table("Table 6.2: detection", ["dataset", *measures], detected)
    print_table("Table 6.3: ranking ten noun phrases", ["model", *tops], ranked)
    print_table("Table 6.4: the end-to-end model", ["dataset", *measures, *tops], {thesis.NOUN_PHRASE: both})
    shutil.rmtree(checkpoints)
    report("done")
    summary = {
        "ranker_top1": round(ranked[thesis.WITH_PAD][0], 1),
        "bigram_top1": round(ranked[thesis.BIGRAM][0], 1),
        "detector_accuracy": {name: round(scores.accuracy, 1) for name, scores in detected.items()},
        "model": str((work / thesis.WITH_PAD).resolve()),
    }
    print(json.dumps(summary))


def main() -> None:
    started = time.monotonic()
    parser = argparse.ArgumentParser(prog="python -m training.thesis", description=__doc__)
    parser.add_argument(
        "--minutes", type=minutes_allowed, default=120.0, help="for the whole run (default: 120)"
    )
    parser.add_argument(
        "--corpora", type=Path, help="a folder of the corpora; without it they are downloaded"
    )
    parser.add_argument("--work", type=Path, default=CACHE / "thesis", help="for checkpoints and the models")
    options = parser.parse_args()
    language = load_language("zh")
    try:
        found = questions(Corpora(options.corpora), language)
        run(found, language, options.minutes, options.work / f"{options.minutes:g}-minutes", started)
    except (CtxresError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
