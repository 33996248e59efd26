"""Single-turn corpora: complete messages, and the generator's input."""

from __future__ import annotations

import json
import re
import zipfile

from rasa_ctxres.learning.marking import Mark, Sentence
from training.corpora.files import Corpora


def massive(corpora: Corpora, split: str) -> list[str]:
    return [json.loads(line)["text"] for line in corpora.lines(f"massive_zh/{split}.jsonl")]


def duqm(corpora: Corpora) -> list[str]:
    questions = dict.fromkeys(line.split("\t")[0].strip() for line in corpora.lines("duqm/test_A.tsv"))
    return [question for question in questions if 4 <= len(question) <= 24]


def chase(corpora: Corpora) -> list[str]:
    """The questions that its authors labelled as independent of their context."""
    with zipfile.ZipFile(corpora.path("chase/Chase.zip")) as archive:
        rows = json.loads(archive.read("chase_train.json"))
    questions = [question for row in rows for question in row["interaction"]]
    return [q["utterance"] for q in questions if q["contextual_phenomena"] == ["Context Independent"]]


def nlpcc(corpora: Corpora) -> list[Sentence]:
    """Questions, each with the subject of its triple marked."""
    text = "\n".join(corpora.lines("nlpcc_kbqa/nlpcc2016.kbqa.train"))
    sentences = []
    for question, subject in re.findall(r"<question id=\d+>\t(.*)\n<triple id=\d+>\t(.*?) \|\|\|", text):
        question = re.sub("[《》]", "", question).strip()
        if 2 <= len(subject) <= 12 and len(question) <= 26 and (start := question.find(subject)) >= 0:
            sentences.append(Sentence(question, (Mark(start, start + len(subject)),)))
    return sentences


def hwu64(corpora: Corpora, split: str) -> list[str]:
    return corpora.lines(f"hwu64/{split.replace('validation', 'valid')}_seq.in")
