"""KgCLUE's questions, each with the subject and the attribute of its triple. No preset has seen them."""

from __future__ import annotations

import json
import re
from typing import NamedTuple

from training.corpora.files import Corpora


class Question(NamedTuple):
    text: str
    subject: str
    attribute: str
    answer: str


def read(corpora: Corpora, splits: tuple[str, ...] = ("train", "dev", "test_public")) -> list[Question]:
    """Those that name their subject once, in no more characters than a user would type after a swap."""
    questions = []
    for name in splits:
        for row in map(json.loads, corpora.lines(f"kgclue/{name}.json")):
            subject, attribute, answer = row["answer"].split(" ||| ", 2)
            subject = re.sub(r"[（(].*", "", subject)
            is_plain = not re.search(r"[\[\]()\n]", row["question"])  # brackets are Rasa's markup
            if is_plain and 2 <= len(subject) <= 16 and row["question"].count(subject) == 1:
                questions.append(Question(row["question"].strip(), subject, attribute, answer))
    return questions
