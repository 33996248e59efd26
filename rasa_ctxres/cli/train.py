"""Train a model from a file of complete sentences, with no pretrained encoder."""

from __future__ import annotations

import argparse
import hashlib
import os
import random
import shutil
import sys
import time
from pathlib import Path

from rasa_ctxres.errors import CtxresError, InputError
from rasa_ctxres.files import read_lines
from rasa_ctxres.languages import load_language
from rasa_ctxres.learning.marking import Sentence
from rasa_ctxres.models import thesis

# A small file has nothing more to teach after these, however much time is left.
_MOST_PASSES = 30


def minutes(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
    return float(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="SENTENCES", help="one complete sentence a line; - is standard input")
    parser.add_argument("--architecture", required=True, choices=[thesis.ARCHITECTURE])
    parser.add_argument("--language", default="zh", help="the sentences' language (default: zh)")
    parser.add_argument(
        "--output",
        type=Path,
        default="thesis-model",
        metavar="FOLDER",
        help="a new folder (default: thesis-model)",
    )
    parser.add_argument("--minutes", type=minutes, default=10.0, help="the time allowed (default: 10)")
    parser.add_argument(
        "--ranker",
        choices=thesis.RANKERS,
        default=thesis.WITH_PAD,
        help="for noun phrases (default: with-pad)",
    )


def run(options: argparse.Namespace) -> int:
    started, language, output = time.monotonic(), load_language(options.language), options.output.resolve()
    texts = list(dict.fromkeys(line for _, line in read_lines(options.file)))
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        raise InputError(f"{options.output} already exists; remove it, or name another folder with --output")
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    try:
        from rasa_ctxres.learning.thesis import training
        from rasa_ctxres.models.thesis import storage
    except ModuleNotFoundError as error:
        raise CtxresError(f"training needs {error.name}; install rasa-ctxres[thesis]") from error

    some = random.Random(0).sample(texts, min(len(texts), training.most_sentences(options.minutes)))
    sentences = [sentence for sentence in map(Sentence, some) if training.usable(language, sentence)]
    left_out = {
        "too long": len(some) - len(sentences),
        "beyond what --minutes allows": len(texts) - len(some),
    }
    reasons = "".join(f"; {count} are {reason}" for reason, count in left_out.items() if count)
    _report(f"Using {len(sentences)} of {len(texts)} different sentences{reasons}.")
    material = training.prepare(language, sentences)
    # Named for the job, so that only the same one resumes from it.
    job = hashlib.sha256(ascii((some, language.code, options.ranker)).encode()).hexdigest()[:8]
    work = output.with_name(f"{output.name}.unfinished-{job}")
    try:
        work.mkdir(parents=True, exist_ok=True)
        seconds = 60 * options.minutes - (time.monotonic() - started)
        trained = training.train(
            material, thesis.parts_for(options.ranker), seconds, _report, _MOST_PASSES, work
        )
        storage.write(work / "model", trained, options.ranker)
        shutil.copytree(work / "model", output, dirs_exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {options.output}: {error}") from error
    shutil.rmtree(work)
    print(options.output)
    return 0


def _report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
