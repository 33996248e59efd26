"""The sets of cases on which the preset is calibrated ("validation") and measured ("test")."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rasa_ctxres.dialogue import BOT, WINDOW
from rasa_ctxres.languages import load_language
from rasa_ctxres.learning.examples import KEEP, Dialogue
from rasa_ctxres.learning.scoring import Case
from rasa_ctxres.models.confidence import added_content, agreement
from training import written
from training.corpora import crosswoz, csrl, rewrite, sentences
from training.corpora.files import Corpora


@dataclass(frozen=True)
class LooseCase(Case):
    """Has no `must` list, so an output passes if it adds what the rewrite adds, give or take a word."""

    def fault(self, output: str) -> str | None:
        if self.kind == KEEP:
            return super().fault(output)
        found, wanted = (added_content(load_language("zh"), self.message, t) for t in (output, self.rewrite))
        # A substitution that adds more has kept the old value.
        is_swap = self.kind == "substitution"
        is_close = agreement(found, wanted) >= (0.7 if is_swap else 0.5) and not (is_swap and found - wanted)
        return None if is_close and output != self.message else "adds other words"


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


def _cases(dialogues: Iterable[Dialogue], case: type[Case], are_resolved: bool) -> list[Case]:
    cases = []
    for dialogue in dialogues:
        turns = [replace(turn, rewrite=turn.text) if are_resolved else turn for turn in dialogue.turns]
        for example in dialogue.examples:
            history = tuple(turns[: example.position][-WINDOW:])
            cases.append(case(dialogue.domain, example.kind, history, example.message, example.rewrite))
    return cases


def written_cases() -> list[Case]:
    """Every turn of the domains that are kept out of training."""
    return _cases(written.read("validation"), LooseCase, are_resolved=True)


def rewrite_cases(corpora: Corpora, split: str) -> list[Case]:
    return _cases(rewrite.read(corpora, split), ExactCase, are_resolved=False)


def command_cases(corpora: Corpora, split: str) -> list[Case]:
    """MASSIVE's commands, each after the first exchange of a dialogue that training has not seen."""
    dice = random.Random(0)
    openings = [tuple(d.turns[:2]) for d in written.read("validation") if d.turns[1].speaker == BOT]
    return [
        Case("massive", KEEP, dice.choice(openings), text, text) for text in sentences.massive(corpora, split)
    ]


def chat_cases(corpora: Corpora, split: str) -> list[Case]:
    turns = csrl.complete_messages(corpora, split)
    return [Case("csrl", KEEP, tuple(history[-4:]), text, text) for history, text in turns]


def place_cases(corpora: Corpora, split: str) -> list[Case]:
    questions = crosswoz.questions_about_places(corpora, split)
    return [NameCase("crosswoz", "place", tuple(history), text, name) for history, text, name in questions]
