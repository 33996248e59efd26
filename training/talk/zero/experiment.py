"""Trains on overt pronouns, and scores the resolvers and the default model on CSRL's omitted subjects."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from rasa_ctxres import Resolver, Turn
from rasa_ctxres.dialogue import BOT, USER
from training.corpora import kdconv, rewrite
from training.corpora.files import Corpora
from training.tables import print_table
from training.talk import storage
from training.talk.zero import METHODS, MODEL, preferences, resolvers
from training.talk.zero.candidates import WINDOW, contexts
from training.talk.zero.problems import Problem, bare, omitted_subjects, overt_pronouns


def raw_text(corpora: Corpora) -> list[str]:
    chats = [dialogue.examples[0].message for dialogue in rewrite.read(corpora, "train")]
    return chats + [turn.text for dialogue in kdconv.read(corpora) for turn in dialogue.turns]


def default_answer(resolver: Resolver, problem: Problem) -> str | None:
    """It is not told the gap, so of what it copies in before the predicate, the nearest counts."""
    turns = ["".join(text) for text in problem.history[-WINDOW:]]
    history = [Turn((USER, BOT)[(len(turns) - k) % 2], text) for k, text in enumerate(turns)]
    edits = resolver.resolve("".join(problem.message), history).edits
    copied = [source.text for edit in edits if edit.start <= problem.offset for source in edit.sources]
    return bare(copied[-1]) if copied else None


def recall_precision_f(answers: Sequence[str | None], problems: Sequence[Problem]) -> list[float]:
    right = 100 * sum(answer == problem.antecedent for answer, problem in zip(answers, problems, strict=True))
    given = len(answers) - answers.count(None)
    return [right / len(problems), right / max(given, 1), 2 * right / (len(problems) + given)]


def run(corpora: Corpora, work: Path) -> dict[str, float]:
    problems = omitted_subjects(corpora, "test")
    overt, tuning = contexts(overt_pronouns(corpora)), contexts(omitted_subjects(corpora, "dev"))
    trained = resolvers.train(overt, preferences.count(raw_text(corpora)), tuning)
    storage.save(work / MODEL, trained._asdict())
    tests = contexts(problems)
    answers = {name: [trained.resolve(context, name).antecedent for context in tests] for name in METHODS}
    for name, threshold in {"default model": None, "default model, threshold off": 0}.items():
        resolver = Resolver.load("zh", threshold=threshold)
        answers[name] = [default_answer(resolver, problem) for problem in problems]
    answers["best possible candidate"] = [
        next((one.text for one in context.candidates if one.text == context.problem.antecedent), None)
        for context in tests
    ]
    bare_gaps = [k for k, context in enumerate(tests) if not context.has_overt_subject]
    rows = {
        name: [
            *recall_precision_f(own, problems),
            recall_precision_f([own[k] for k in bare_gaps], [problems[k] for k in bare_gaps])[2],
        ]
        for name, own in answers.items()
    }
    others = sum(context.problem.pronoun[0] in "我你" for context in overt)
    title = f"Zero pronouns: {len(problems)} gaps; {len(overt)} overt pronouns, {others} of them 我 or 你"
    print_table(title, ["resolver", "R", "P", "F", f"F, the {len(bare_gaps)} with no subject at all"], rows)
    return {name: round(rows[name][2], 1) for name in METHODS}
