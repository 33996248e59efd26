"""Show how one dialogue is resolved: each gap, its candidates, and the decision."""

from __future__ import annotations

import argparse
from itertools import cycle

from rasa_ctxres.cli.options import add_resolver_options, load_resolver
from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.errors import InputError
from rasa_ctxres.files import read_json_lines
from rasa_ctxres.learning.cases import parse_dialogue
from rasa_ctxres.models.seam import Gap
from rasa_ctxres.resolution import apply_edits

_REASONS = {
    "blank": "the message is blank",
    "payload": "the message is a /payload",
    "too_long": "the message is longer than the model reads",
    "no_history": "there is no earlier turn to copy from",
    "complete": "it is one of the bot's examples, or the detector found no gap that the history can fill",
    "correction": "the bot's rewrites file says to leave it",
    "protected": "the best proposal edits a phrase that the bot's rewrites file protects",
    "kind_off": "the best proposal is of a kind that the bot has turned off",
    "unsure": "the best proposal is below the threshold",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dialogue",
        nargs="+",
        metavar="FILE | TURN",
        help="a file with one dialogue (- is standard input), or the turns: user, bot, ..., the message last",
    )
    parser.add_argument("--id", help='explain the line of FILE that has this "id"')
    add_resolver_options(parser)


def _dialogue(options: argparse.Namespace) -> tuple[str, list[Turn]]:
    *earlier, last = options.dialogue
    if earlier:
        turns = [Turn(*pair) for pair in zip(cycle((USER, BOT)), earlier)]
        return last, turns
    rows = [(place, row) for place, row in read_json_lines(last) if options.id in (None, str(row.get("id")))]
    if len(rows) != 1:
        wanted = f'with the "id" {options.id}' if options.id else "(choose one with --id)"
        raise InputError(f"{last} must hold one dialogue, and holds {len(rows)} {wanted}")
    return parse_dialogue(*rows[0])


def run(options: argparse.Namespace) -> int:
    message, history = _dialogue(options)
    resolver = load_resolver(options)
    resolution, window, proposals = resolver._explain(message, history)
    for index, turn in enumerate(window, -len(window)):
        rewritten = f" => {turn.rewrite}" if turn.rewrite not in (None, turn.text) else ""
        print(f"turn {index} {turn.speaker:<4}  " + (turn.text + rewritten).replace("\n", "\\n"))
    print(f"message       {message}\n")
    for gap in proposals[0].gaps if proposals else ():
        _print_gap(message, gap)
    for proposal in proposals[:3]:
        kinds = ", ".join(dict.fromkeys(edit.kind for edit in proposal.edits))
        print(f"proposal  {proposal.confidence:.2f}  {apply_edits(message, proposal.edits)}  ({kinds})")
    if resolution.applied:
        print(
            f"applied: confidence {resolution.confidence:.2f} reaches the threshold {resolver._threshold:g}"
        )
    else:
        threshold = f" {resolver._threshold:g}" if resolution.reason == "unsure" else ""
        print(f"not applied ({resolution.reason}): {_REASONS[str(resolution.reason)]}{threshold}")
    print(f"result: {resolution.rewrite}")
    return 0


def _print_gap(message: str, gap: Gap) -> None:
    marked = f"{message[: gap.start]}[{message[gap.start : gap.end]}]{message[gap.end :]}"
    role = "a new value, in place of" if gap.is_swap else "filled by"
    print(f"gap  {gap.score:.2f}  {marked}  {role}:")
    for source, score in gap.candidates:
        print(f"     {score:.2f}  " + (f"{source.text}  (turn {source.turn})" if source else "(nothing)"))
