"""Prints the tables of docs/benchmark.md."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from rasa_ctxres.errors import CtxresError
from training.bench import accuracy, cost
from training.corpora.files import Corpora


def _print_table(headings: list[str], rows: Iterable[list[str]]) -> None:
    for row in [headings, ["---"] * len(headings), *rows]:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.bench", description=__doc__)
    parser.add_argument("--corpora", type=Path, metavar="DIR", help="the raw files (default: download them)")
    parser.add_argument(
        "--cases", type=Path, metavar="DIR", help="the case files (default: cases/ beside the corpora)"
    )
    parser.add_argument("--model", default="zh", help="a preset or a model folder")
    parser.add_argument("--only", choices=["accuracy", "cost"])
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw fixed against kept into this file")
    options = parser.parse_args()
    beside = options.corpora and options.corpora.resolve().parent / "cases"
    cases = options.cases or (beside if beside and beside.is_dir() else None)
    if options.only != "cost":
        if not cases:
            print(
                "No --cases folder: the rows of the bot cases and the thesis are left out.", file=sys.stderr
            )
        _print_table(accuracy.HEADINGS, accuracy.rows(options.model, Corpora(options.corpora), cases))
    if options.plot:
        accuracy.plot(options.model, cases, options.plot)
    if options.only != "accuracy":
        _print_table(cost.HEADINGS, cost.rows(options.model))
        print(cost.growth(options.model))


if __name__ == "__main__":
    try:
        main()
    except CtxresError as error:
        sys.exit(f"bench: {error}")
