"""TASK (Quan et al. 2019): restaurant dialogues, each user turn with its complete form."""

from __future__ import annotations

import json
from typing import Any

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.learning.examples import KEEP, Dialogue, Example
from training.corpora.files import Corpora
from training.corpora.projecting import project

_IDS = {"train": range(510), "validation": range(510, 540), "test": range(540, 1000)}
_VERSIONS = ("transcript", "transcript_with_ellipsis", "transcript_with_coreference")


def _conversations(corpora: Corpora, split: str) -> list[list[dict[str, Any]]]:
    rows = json.loads(corpora.path("task/CamRest676_annotated.json").read_bytes())
    return [row["dial"] for row in rows if row["dialogue_id"] in _IDS[split]]


def read(corpora: Corpora, split: str) -> list[Dialogue]:
    """For training: every version of each turn, after the earlier turns as they would be rewritten."""
    dialogues = []
    for exchanges in _conversations(corpora, split):
        dialogue = Dialogue("task")
        for exchange in exchanges:
            user, position = exchange["usr"], len(dialogue.turns)
            said = user["transcript"].strip()
            for message in dict.fromkeys(user[version].strip() for version in _VERSIONS):
                found = project(dialogue.turns, message, user["transcript_complete"])
                if position and message and found:
                    dialogue.examples.append(Example(position, message, *found))
                    said = found[0] if message == user["transcript"].strip() else said
            dialogue.turns += [Turn(USER, said), Turn(BOT, exchange["sys"]["sent"].strip())]
        dialogues.append(dialogue)
    return dialogues


def read_as_typed(corpora: Corpora, split: str) -> list[Dialogue]:
    """For measuring: every turn as the user typed it, with the publishers' complete form."""
    dialogues = []
    for exchanges in _conversations(corpora, split):
        dialogue = Dialogue("task")
        for exchange in exchanges:
            message, rewrite = (exchange["usr"][key].strip() for key in ("transcript", "transcript_complete"))
            kind = KEEP if message == rewrite else "other"
            dialogue.examples.append(Example(len(dialogue.turns), message, rewrite, kind))
            dialogue.turns += [Turn(USER, message), Turn(BOT, exchange["sys"]["sent"].strip())]
        dialogues.append(dialogue)
    return dialogues
