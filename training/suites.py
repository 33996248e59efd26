"""The sets of cases on which the preset is calibrated ("validation") and measured ("test")."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rasa_ctxres.dialogue import BOT
from rasa_ctxres.learning.examples import KEEP, Dialogue
from rasa_ctxres.learning.scoring import Case, loose_cases
from training import written
from training.corpora import crosswoz, csrl
from training.corpora.files import Corpora
from training.plans.plan import Plan


@dataclass(frozen=True)
class ExactCase(Case):
    """Exact match as published: over characters, lower-cased, with spaces dropped."""

    def fault(self, output: str) -> str | None:
        found, wanted = ("".join(text.lower().split()) for text in (output, self.rewrite))
        return None if found == wanted else "differs"


@dataclass(frozen=True)
class NameCase(Case):
    def fault(self, output: str) -> str | None:
        return None if self.rewrite in output else "lacks the name"


def written_cases(language: str) -> list[Case]:
    """Every turn of the domains that are kept out of training."""
    return loose_cases(language, written.read(language, "validation"))


def exact_cases(dialogues: Iterable[Dialogue]) -> list[Case]:
    """From dialogues whose turns are as typed."""
    return [
        ExactCase(d.domain, e.kind, tuple(d.turns[: e.position]), e.message, e.rewrite)
        for d in dialogues
        for e in d.examples
    ]


def command_cases(plan: Plan, corpora: Corpora, split: str) -> list[Case]:
    """Single-turn commands, each after the first exchange of a dialogue that training has not seen."""
    dice = random.Random(0)
    openings = [
        tuple(d.turns[:2]) for d in written.read(plan.language, "validation") if d.turns[1].speaker == BOT
    ]
    return [
        Case("command", KEEP, dice.choice(openings), text, text) for text in plan.commands(corpora, split)
    ]


def chat_cases(corpora: Corpora, split: str) -> list[Case]:
    turns = csrl.complete_messages(corpora, split)
    return [Case("csrl", KEEP, tuple(history[-4:]), text, text) for history, text in turns]


def place_cases(corpora: Corpora, split: str) -> list[Case]:
    questions = crosswoz.questions_about_places(corpora, split)
    return [NameCase("crosswoz", "place", tuple(history), text, name) for history, text, name in questions]


def restored_f1(results: Iterable[tuple[Case, str]]) -> float:
    """In per cent, over the words that an output or a rewrite has and its message lacks."""
    shared = total = 0
    for case, output in results:
        typed, found, wanted = (
            Counter(re.findall(r"\w+", t.lower())) for t in (case.message, output, case.rewrite)
        )
        shared += ((found - typed) & (wanted - typed)).total()
        total += (found - typed).total() + (wanted - typed).total()
    return 200 * shared / total
