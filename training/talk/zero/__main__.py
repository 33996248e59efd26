"""Resolves the Chinese zero pronouns marked *pro* in a file, and prints a JSON line for each."""

from __future__ import annotations

import argparse

from training.talk import command, storage
from training.talk.zero import METHODS, MODEL


def _resolve(options: argparse.Namespace) -> None:
    from training.talk.zero.candidates import contexts
    from training.talk.zero.problems import read_marked
    from training.talk.zero.resolvers import Resolvers

    problems = read_marked(options.file)
    resolvers = storage.load(options.work / MODEL, Resolvers)
    command.print_lines(
        {"message": context.problem.message, **resolvers.resolve(context, options.method)._asdict()}
        for context in contexts(problems)
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.talk.zero", description=__doc__)
    parser.add_argument("file", metavar="FILE", help="a dialogue a line, with tabs between its turns")
    parser.add_argument("--method", choices=METHODS, default="ilp", help="default: ilp")
    command.run(parser, _resolve)


if __name__ == "__main__":
    main()
