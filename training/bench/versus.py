"""Scores several models on one file of cases. They take turns at each case, so that their times compare."""

from __future__ import annotations

import argparse
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from rasa_ctxres import CtxresError, Resolver
from rasa_ctxres.learning.cases import read_cases
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import figures
from training.tables import print_table


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.bench.versus", description=__doc__)
    parser.add_argument("cases", type=Path, metavar="CASES")
    parser.add_argument("models", nargs="+", metavar="MODEL", help="a preset or a model folder")
    options = parser.parse_args()
    cases, resolvers = read_cases(options.cases), {name: Resolver.load(name) for name in options.models}
    outputs, times = defaultdict(list), defaultdict(list)
    for case in cases:
        for name, resolver in resolvers.items():
            start = time.perf_counter()
            outputs[name].append((case, resolver.resolve(case.message, case.history).rewrite))
            times[name, case.kind == KEEP].append(1000 * (time.perf_counter() - start))
    rows = {
        name: [
            *(share.percent or 0.0 for share in figures(own).values()),
            *(median(times[name, is_complete] or [0.0]) for is_complete in (False, True)),
        ]
        for name, own in outputs.items()
    }
    columns = ["model", "fixed", "changes right", "kept", "ms a follow-up", "ms a complete message"]
    print_table(f"{len(cases)} cases", columns, rows)


if __name__ == "__main__":
    try:
        main()
    except CtxresError as error:
        sys.exit(f"versus: {error}")
