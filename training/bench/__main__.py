"""Prints the tables of docs/benchmark.md."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from rasa_ctxres.cli.options import needing_rasa
from rasa_ctxres.errors import CtxresError
from rasa_ctxres.models import folder
from training.bench import accuracy, bots, cost, load
from training.bench.pair import running_pair
from training.corpora.files import Corpora
from training.tables import print_rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.bench", description=__doc__)
    parser.add_argument("--corpora", type=Path, metavar="DIR", help="the raw files (default: download them)")
    parser.add_argument(
        "--cases", type=Path, metavar="DIR", help="the case files (default: cases/ beside the corpora)"
    )
    parser.add_argument("--model", default="zh", help="a preset or a model folder")
    parser.add_argument("--only", nargs="+", choices=["accuracy", "bots", "cost", "load"])
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw fixed against kept into this file")
    options = parser.parse_args()
    beside = options.corpora and options.corpora.resolve().parent / "cases"
    cases = options.cases or (beside if beside and beside.is_dir() else None)
    model, corpora = options.model, Corpora(options.corpora)
    language = folder.read_config(folder.locate(model))["language"]
    offered = ["accuracy", "cost", *(["bots", "load"] if language == "zh" else [])]
    wanted = options.only or offered
    for name in {*wanted} - {*offered}:
        parser.error(f"the table '{name}' has Chinese bots only")
    if not cases and {"accuracy", "bots"} & {*wanted}:
        print("No --cases folder: the rows of the bot cases and the thesis are left out.", file=sys.stderr)
    if "accuracy" in wanted:
        print_rows(accuracy.HEADINGS, accuracy.rows(model, language, corpora, cases))
    if options.plot:
        accuracy.plot(model, language, cases, options.plot)
    if {"cost", "load"} & {*wanted}:
        with running_pair(model, language) as both:
            if "cost" in wanted:
                print_rows(cost.HEADINGS, cost.rows(language, both))
                print(cost.growth(model, language), end="\n\n")
            if "load" in wanted:
                print_rows(load.HEADINGS, load.rows(both))
                print(load.long_conversation(model), end="\n\n")
    if "bots" in wanted:
        with needing_rasa("this table"):
            import rasa.model_training  # noqa: F401
        print_rows(bots.HEADINGS, bots.rows(model, corpora, cases))


if __name__ == "__main__":
    try:
        main()
    except CtxresError as error:
        sys.exit(f"bench: {error}")
