"""Bots that no preset was trained or tuned for, each with its cases."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.learning.cases import read_cases
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import Case, Skill
from training.corpora import kgclue
from training.corpora.files import Corpora

_BOTS = Path(__file__).parent.parent.parent / "data" / "bots"
_EXAMPLES = 1000
_TESTS_PER_INTENT = 4
_SWAPS = ["{}呢", "那{}呢？", "换成{}"]

NEW_VALUE, KNOWN_VALUE = "swap to a name that it has not seen", "swap between names of its examples"


class Stranger(NamedTuple):
    nlu: str
    cases: list[Case]


def invented(name: str) -> Stranger:
    nlu = (_BOTS / name / "nlu.yml").read_text(encoding="utf-8")
    return Stranger(nlu, read_cases(_BOTS / name / "cases.jsonl", with_skills=True))


def from_kgclue(corpora: Corpora) -> Stranger:
    """An intent for each of the commonest attributes, until there are a thousand examples."""
    dice, by_attribute = random.Random(0), defaultdict(list)
    for question in kgclue.read(corpora):
        by_attribute[question.attribute].append(question)
    lines, count = ['version: "3.1"', "nlu:"], 0
    cases: list[Case] = []
    for number, own in enumerate(sorted(by_attribute.values(), key=len, reverse=True)):
        if count >= _EXAMPLES:
            break
        dice.shuffle(own)
        tests, examples = own[:_TESTS_PER_INTENT], own[_TESTS_PER_INTENT:][: _EXAMPLES - count]
        count += len(examples)
        lines += [f"- intent: ask_{number}", "  examples: |"]
        lines += ["    - " + q.text.replace(q.subject, f"[{q.subject}](subject)") for q in examples]
        if len(examples) > 1:
            cases += _cases(f"ask_{number}", tests, [q.subject for q in examples], dice)
    return Stranger("\n".join(lines) + "\n", cases)


def _cases(
    intent: str, tests: list[kgclue.Question], known: list[str], dice: random.Random
) -> Iterator[Case]:
    """Each swap's rewrite is the complete message that it is compared with."""
    for question, other in zip(tests, tests[1:] + tests[:1], strict=True):
        pairs = {NEW_VALUE: [question.subject, other.subject], KNOWN_VALUE: dice.sample(known, 2)}
        for kind, (old, new) in pairs.items():
            request, rewrite = (question.text.replace(question.subject, name) for name in (old, new))
            history = (Turn(USER, request), Turn(BOT, question.answer))
            swap = Case(kind, kind, history, dice.choice(_SWAPS).format(new), rewrite)
            if old != new:
                yield replace(swap, skill=Skill(intent, frozenset([("subject", new)])))
        history = (Turn(USER, other.text), Turn(BOT, other.answer))
        yield Case(KEEP, KEEP, history, question.text, question.text, skill=Skill(intent))
