"""Score the resolver on cases: fixed, changes right and kept."""

from __future__ import annotations

import argparse

from rasa_ctxres.cli.options import add_resolver_options, load_resolver, number_up_to
from rasa_ctxres.learning.cases import read_cases
from rasa_ctxres.learning.scoring import Case, figures, passed_by_kind
from rasa_ctxres.resolution import Resolution

_LIMITS = {"fixed": "--min-fixed", "changes right": "--min-changes-right", "kept": "--min-kept"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="cases as JSON Lines; - is standard input")
    add_resolver_options(parser)
    for name, flag in _LIMITS.items():
        explanation = f"exit with 1 if '{name}' is below this per cent"
        parser.add_argument(flag, dest=name, type=number_up_to(100), metavar="PERCENT", help=explanation)


def run(options: argparse.Namespace) -> int:
    cases = read_cases(options.file)
    resolver = load_resolver(options)
    results = []
    for case in cases:
        resolution = resolver.resolve(case.message, case.history)
        results.append((case, resolution.rewrite))
        if fault := case.fault(resolution.rewrite):
            _print_failure(case, resolution, fault)
    print("passed, by kind")
    for kind, share in passed_by_kind(results).items():
        print(f"  {kind:<14}{share}")
    print()
    status = 0
    for name, share in figures(results).items():
        limit = getattr(options, name)
        # A limit on a figure that nothing measured must not pass in silence.
        is_missed = bool(limit) and (share.percent or 0) < limit
        print(f"{name:<16}{share}" + (f"  misses {_LIMITS[name]} {limit:g}" if is_missed else ""))
        status |= is_missed
    return status


def _print_failure(case: Case, resolution: Resolution, fault: str) -> None:
    notes = [
        resolution.reason,
        resolution.confidence is not None and f"confidence {resolution.confidence:.2f}",
    ]
    print(f"FAIL {case.id} ({case.kind}): {fault}")
    print(f"  message   {case.message}\n  expected  {case.rewrite}")
    print(f"  got       {resolution.rewrite}  [{', '.join(note for note in notes if note)}]\n")
