"""The options that choose a resolver."""

from __future__ import annotations

import argparse
import logging
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rasa_ctxres.errors import CtxresError, ModelError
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
    parser.add_argument(
        "--model", metavar="PATH", help="a model folder or a trained Rasa model, in place of the preset"
    )
    parser.add_argument(
        "--threshold", type=number_up_to(1), help="least confidence to rewrite, 0 to 1 (default: the model's)"
    )


def load_resolver(options: argparse.Namespace) -> Resolver:
    from rasa_ctxres.archive import find_archive  # loads numpy, which --help has no need of

    if not options.model:
        return Resolver.load(load_language(options.language or "zh").code, threshold=options.threshold)
    archive = find_archive(options.model)
    resolver = (
        _of_bot(archive, options.threshold)
        if archive
        else Resolver.load(options.model, threshold=options.threshold)
    )
    own = resolver._loaded.language.code
    if options.language not in (None, own):
        raise ModelError(f"the model {options.model} is for {own!r}, not {options.language!r}")
    return resolver


def _of_bot(archive: Path, threshold: float | None) -> Resolver:
    from rasa_ctxres.archive import open_archive

    language, options, loaded = open_archive(archive)
    if loaded is None:
        print(f"{archive} has no resolver in its pipeline, so the preset stands in.", file=sys.stderr)
        return Resolver.load(load_language(language).code, threshold=threshold)
    return Resolver(loaded, options if threshold is None else replace(options, threshold=threshold))


@contextmanager
def needing_rasa(task: str) -> Iterator[None]:
    """Around an import of Rasa, which is an extra, and which warns of much that the user cannot change."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    os.environ.setdefault("SQLALCHEMY_SILENCE_UBER_WARNING", "1")
    os.environ.setdefault("RASA_TELEMETRY_ENABLED", "false")
    try:
        with warnings.catch_warnings(record=True):
            yield
    except ModuleNotFoundError as error:
        raise CtxresError(
            f"{task} needs Rasa, and {error.name} is missing; run it in the bot's environment"
        ) from error
    warnings.simplefilter("ignore")
    # Rasa's own log would quote every message on standard output.
    import structlog

    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
