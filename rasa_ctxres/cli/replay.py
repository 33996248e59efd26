"""List what would have been rewritten in a bot's past conversations."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rasa_ctxres.cli.options import add_resolver_options, load_resolver, needing_rasa
from rasa_ctxres.dialogue import USER, Turn, readable_text
from rasa_ctxres.errors import InputError
from rasa_ctxres.knowledge.corrections import Correction
from rasa_ctxres.knowledge.rewrites_file import draft
from rasa_ctxres.resolution import Resolution, apply_edits
from rasa_ctxres.resolver import Resolver

# A proposal is doubtful from this far below the threshold to this far above it.
_DOUBT_BELOW, _DOUBT_ABOVE = 0.3, 0.1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="trackers as Rasa's JSON; - is standard input"
    )
    parser.add_argument(
        "--endpoints", metavar="FILE", help="read the tracker store that this endpoints.yml names"
    )
    parser.add_argument(
        "--draft", type=Path, metavar="FILE", help="write the doubtful cases as a new rewrites.yml"
    )
    add_resolver_options(parser)


def _conversations(options: argparse.Namespace) -> Iterator[tuple[str, list[Any]]]:
    from rasa_ctxres.integration.trackers import read_export, read_store

    # All files first, so that a broken one is reported before anything is printed.
    yield from [conversation for path in options.files for conversation in read_export(path)]
    if options.endpoints:
        yield from read_store(options.endpoints)


def run(options: argparse.Namespace) -> int:
    if not options.files and not options.endpoints:
        raise InputError("name a FILE of exported trackers, or give --endpoints endpoints.yml")
    if options.draft and options.draft.exists():
        raise InputError(f"{options.draft} exists, and may hold your corrections; choose another name")
    if options.draft and not options.draft.parent.is_dir():
        raise InputError(f"cannot write {options.draft}: there is no folder {options.draft.parent}")
    with needing_rasa("ctxres replay"):
        from rasa_ctxres.integration.replaying import replay

    resolver = load_resolver(options)
    kinds: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    doubts: dict[Correction, str] = {}
    conversations = 0
    for sender, events in _conversations(options):
        conversations += 1
        for resolution, history in replay(resolver, events):
            if resolution.applied:
                kinds[kind := resolution.edits[0].kind] += 1
                change = f"{resolution.original} => {resolution.rewrite}"
                line = f"{sender}  {resolution.confidence:.2f}  {kind:<12}  {change}"
                print("".join(c if c.isprintable() else " " for c in line))
            else:
                reasons[str(resolution.reason)] += 1
            if options.draft and (case := _doubtful(resolver, resolution, history)):
                outcome = "rewritten" if resolution.applied else "left alone"
                doubts.setdefault(case, f"{outcome}, at confidence {resolution.confidence:.2f}")
    print(f"\n{kinds.total() + reasons.total()} messages in {conversations} conversations")
    for title, counts in {"rewritten, by kind": kinds, "left alone, by reason": reasons}.items():
        print(
            f"{title}: {counts.total()}", *(f"  {name:<14}{n}" for name, n in counts.most_common()), sep="\n"
        )
    if options.draft:
        _write_draft(options.draft, doubts)
    return 0


def _doubtful(resolver: Resolver, resolution: Resolution, history: list[Turn]) -> Correction | None:
    distance = (resolution.confidence or -1) - resolver._threshold
    if resolution.reason not in (None, "unsure") or not -_DOUBT_BELOW <= distance < _DOUBT_ABOVE:
        return None
    _, window, proposals = resolver._explain(resolution.original, history)
    if not proposals:
        return None
    # No more turns than the rewrite needs, so that the case fits other conversations too.
    used = {source.turn for edit in proposals[0].edits for source in edit.sources}
    asked = [k for k in range(-len(window), 0) if window[k].speaker == USER]
    kept = sorted(used | {k for k in asked if k > min(used)} | {*asked[-1:]})
    # As rewritten, since the words to copy may have come down a chain from before the window.
    turns = tuple(Turn(window[k].speaker, readable_text(window[k]) or window[k].text) for k in kept)
    return Correction(turns, resolution.original, apply_edits(resolution.original, proposals[0].edits))


def _write_draft(path: Path, doubts: dict[Correction, str]) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(draft(doubts.items()))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    print(f"doubtful, and drafted in {path}: {len(doubts)}")
