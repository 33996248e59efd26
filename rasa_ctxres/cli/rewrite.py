"""Print the resolution of each dialogue in a JSON Lines file."""

from __future__ import annotations

import argparse
import json

from rasa_ctxres.cli.options import add_resolver_options, load_resolver
from rasa_ctxres.files import read_json_lines
from rasa_ctxres.learning.cases import parse_dialogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help='lines with "history" and "message"; - is standard input'
    )
    add_resolver_options(parser)


def run(options: argparse.Namespace) -> int:
    dialogues = [parse_dialogue(place, row) for place, row in read_json_lines(options.file)]
    resolver = load_resolver(options)
    for message, history in dialogues:
        print(json.dumps(resolver.resolve(message, history).to_dict(), ensure_ascii=False))
    return 0
