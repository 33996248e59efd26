"""Resolves the English pronouns marked in a file, and prints a JSON line for each."""

from __future__ import annotations

import argparse

from training.talk import command, storage
from training.talk.hard import MODEL
from training.talk.hard.problems import read_marked


def _resolve(options: argparse.Namespace) -> None:
    from training.talk.hard import ranker

    problems = read_marked(options.file)
    model = storage.load(options.work / MODEL, ranker.Model)
    if not problems:
        return
    from training.talk.hard.components import extract  # slow, so bad input is reported first

    command.print_lines(
        {
            "sentence": problem.text,
            "pronoun": problem.at(problem.pronoun),
            "antecedent": problem.at(
                problem.candidates[ranker.choose(model.weights, ranker.difference(own))]
            ),
        }
        for problem, own in zip(problems, extract(problems, model.chains), strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.talk.hard", description=__doc__)
    parser.add_argument("file", metavar="FILE", help="lines like: [Ed] punished [Tim] because [he] lied.")
    command.run(parser, _resolve)


if __name__ == "__main__":
    main()
