"""Private. The `ctxres` command, with a module for each subcommand."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from rasa_ctxres.cli import explain, generate, replay, rewrite, test, train
from rasa_ctxres.errors import CtxresError


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # JSON Lines are UTF-8 in any locale, and an escaped lone surrogate is still valid JSON.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="ctxres", description="Rewrites follow-up messages so that they stand alone.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=version("rasa-ctxres"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (rewrite, test, explain, replay, generate, train):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    try:
        status = options.run(options)
        sys.stdout.flush()
    except CtxresError as error:
        print(f"ctxres: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as in `ctxres generate ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status
