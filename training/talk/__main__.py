"""`make talk`: trains the talk's resolvers, and scores them beside the default model."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from rasa_ctxres.errors import InputError
from training.corpora.files import Corpora
from training.talk import command

_CORPORA = ("rewrite", "csrl", "kdconv", "dpr", "narrative_schemas")


def _train(options: argparse.Namespace) -> None:
    from training.talk.hard import experiment as hard
    from training.talk.zero import experiment as zero

    corpora = Corpora(options.corpora)
    corpora.require(_CORPORA)
    try:
        options.work.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write to {options.work}: {error.strerror}") from error
    zero_f = zero.run(corpora, options.work)
    print(json.dumps({"dpr_accuracy": hard.run(corpora, options.work), "zero_f": zero_f}))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.talk", description=__doc__)
    parser.add_argument("--corpora", type=Path, metavar="DIR", help="the raw files (default: download them)")
    command.run(parser, _train)


if __name__ == "__main__":
    main()
