"""The options that choose a resolver."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from rasa_ctxres.errors import ModelError
from rasa_ctxres.languages import load_language
from rasa_ctxres.resolver import Resolver


def number_up_to(highest: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 <= float(text) <= highest:
            raise argparse.ArgumentTypeError(f"must be from 0 to {highest}, not {text}")
        return float(text)

    return number


def add_resolver_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", help="the preset to use (default: zh)")
    parser.add_argument("--model", metavar="FOLDER", help="a model folder to use in place of the preset")
    parser.add_argument(
        "--threshold", type=number_up_to(1), help="least confidence to rewrite, 0 to 1 (default: the model's)"
    )


def load_resolver(options: argparse.Namespace) -> Resolver:
    from rasa_ctxres.models import folder  # loads numpy, which --help has no need of

    if not options.model:
        return Resolver.load(load_language(options.language or "zh").code, threshold=options.threshold)
    own = folder.read_config(folder.locate(options.model))["language"]
    if options.language not in (None, own):
        raise ModelError(f"the model {options.model} is for {own!r}, not {options.language!r}")
    return Resolver.load(options.model, threshold=options.threshold)
