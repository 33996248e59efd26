"""Score the resolver on cases: fixed, changes right, kept, and on a trained bot the skill reached."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from rasa_ctxres.cli.options import add_resolver_options, load_resolver, needing_rasa, number_up_to
from rasa_ctxres.errors import InputError
from rasa_ctxres.learning.cases import read_cases
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import Case, Share, figures, passed_by_kind
from rasa_ctxres.resolution import Resolution

_LIMITS = {
    "fixed": "--min-fixed",
    "changes right": "--min-changes-right",
    "kept": "--min-kept",
    "right skill": "--min-right-skill",
}

_Results = Sequence[tuple[Case, Resolution]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="cases as JSON Lines; - is standard input")
    add_resolver_options(parser)
    for name, flag in _LIMITS.items():
        explanation = f"exit with 1 if '{name}' is below this per cent"
        parser.add_argument(flag, dest=name, type=number_up_to(100), metavar="PERCENT", help=explanation)


def run(options: argparse.Namespace) -> int:
    from rasa_ctxres.archive import find_archive  # loads numpy, which --help has no need of

    archive = find_archive(options.model) if options.model else None
    cases = read_cases(options.file, with_skills=bool(archive))
    if getattr(options, "right skill") and not any(case.skill for case in cases):
        raise InputError(
            '--min-right-skill needs a trained Rasa model in --model, and cases with an "intent"'
        )
    resolver = load_resolver(options)
    results = [(case, resolver.resolve(case.message, case.history)) for case in cases]
    measured = _judge_rewrites([(case, resolution) for case, resolution in results if case.has_rewrite])
    if archive and any(case.skill for case in cases):
        measured["right skill"] = _judge_skills(archive, results)
    elif archive:
        print('No case has an "intent", so the skills are not measured.', file=sys.stderr)
    status = 0
    for name, share in measured.items():
        limit = getattr(options, name)
        # A limit on a figure that nothing measured must not pass in silence.
        is_missed = bool(limit) and (share.percent or 0) < limit
        print(f"{name:<16}{share}" + (f"  misses {_LIMITS[name]} {limit:g}" if is_missed else ""))
        status |= is_missed
    return status


def _judge_rewrites(results: _Results) -> dict[str, Share]:
    for case, resolution in results:
        if fault := case.fault(resolution.rewrite):
            _print_failure(case, resolution, fault, case.rewrite)
    outputs = [(case, resolution.rewrite) for case, resolution in results]
    if outputs:
        print("passed, by kind")
        for kind, share in passed_by_kind(outputs).items():
            print(f"  {kind:<14}{share}")
        print()
    return figures(outputs)


def _judge_skills(archive: Path, results: _Results) -> Share:
    with needing_rasa("measuring skills"):
        from rasa_ctxres.integration.skills import parse_all

    results = [(case, resolution) for case, resolution in results if case.skill]
    found = parse_all(archive, (text for _, r in results for text in (r.original, r.rewrite)))
    groups: dict[str, list[tuple[bool, bool]]] = {"all": []}
    for case, resolution in results:
        assert case.skill
        without, reached = (case.skill.is_met_by(found[text]) for text in (case.message, resolution.rewrite))
        if not reached:
            _print_failure(case, resolution, f"reaches {found[resolution.rewrite]}", str(case.skill))
        for group in ("all", "complete" if case.kind == KEEP else case.kind):
            groups.setdefault(group, []).append((without, reached))
    print(f"{'right skill':<18}{'without the resolver':<24}with it")
    for group, outcomes in groups.items():
        shares = [Share.of(column) for column in zip(*outcomes, strict=True)]
        print(f"  {group:<16}{shares[0]!s:<24}{shares[1]}")
    print()
    return Share.of(reached for _, reached in groups["all"])


def _print_failure(case: Case, resolution: Resolution, fault: str, expected: str) -> None:
    notes = [
        resolution.reason,
        resolution.confidence is not None and f"confidence {resolution.confidence:.2f}",
    ]
    print(f"FAIL {case.id} ({case.kind}): {fault}")
    print(f"  message   {case.message}\n  expected  {expected}")
    print(f"  got       {resolution.rewrite}  [{', '.join(note for note in notes if note)}]\n")
