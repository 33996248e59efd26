"""CANARD's development file (Elgohary et al. 2019): runs of questions on one article, with rewrites."""

from __future__ import annotations

import json
from itertools import groupby
from typing import Any

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.learning.examples import Dialogue, Example
from training.corpora.files import Corpora
from training.corpora.projecting import project

_ROWS = {"train": slice(-90), "validation": slice(-90, -70), "test": slice(-70, None)}


def _conversations(corpora: Corpora, split: str) -> list[list[dict[str, Any]]]:
    rows = json.loads(corpora.path("canard/dev.json").read_bytes())
    return [list(run) for _, run in groupby(rows, key=lambda row: row["QuAC_dialog_id"])][_ROWS[split]]


def read(corpora: Corpora, split: str, with_replies: bool) -> list[Dialogue]:
    """For training. The first question is as rewritten, since a user would have to name the topic."""
    dialogues = []
    for first, *rest in _conversations(corpora, split):
        dialogue = Dialogue("canard", [Turn(USER, first["Rewrite"])])
        for row in rest:
            if with_replies:
                dialogue.turns.append(Turn(BOT, row["History"][-1]))
            if found := project(dialogue.turns, row["Question"], row["Rewrite"]):
                dialogue.add_user(row["Question"], *found)
            else:
                dialogue.turns.append(Turn(USER, row["Rewrite"]))
        dialogues.append(dialogue)
    return dialogues


def read_as_typed(corpora: Corpora, split: str) -> list[Dialogue]:
    """For measuring: questions alone, the first as rewritten and the others as typed."""
    dialogues = []
    for first, *rest in _conversations(corpora, split):
        turns = [Turn(USER, text) for text in (first["Rewrite"], *(row["Question"] for row in rest))]
        examples = [Example(k, row["Question"], row["Rewrite"], "other") for k, row in enumerate(rest, 1)]
        dialogues.append(Dialogue("canard", turns, examples))
    return dialogues
