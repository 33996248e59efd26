"""The rewrite corpus (Su et al. 2019): two turns of chit-chat, a message and its rewrite."""

from __future__ import annotations

import re

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.learning.examples import KEEP, Dialogue, Example
from training.corpora.files import Corpora

# The last 2,000 rows are the published test split.
_ROWS = {"train": slice(17_600), "validation": slice(17_600, 18_000), "test": slice(18_000, None)}


def read(corpora: Corpora, split: str) -> list[Dialogue]:
    dialogues = []
    for line in corpora.lines("rewrite/corpus.txt")[_ROWS[split]]:
        first, second, message, rewrite = (part.strip() for part in line.split("\t\t"))
        example = Example(2, message, rewrite, _kind(message, rewrite))
        dialogues.append(Dialogue("rewrite", [Turn(USER, first), Turn(BOT, second)], [example]))
    return dialogues


def _kind(message: str, rewrite: str) -> str:
    if message == rewrite:
        return KEEP
    if re.fullmatch("(为什么|为啥|怎么办|然后|真的|怎么了)[呢啊呀吗]?", message):
        return "conjunctive"
    remaining = iter(rewrite)
    return "ellipsis" if all(character in remaining for character in message) else "pronoun"
