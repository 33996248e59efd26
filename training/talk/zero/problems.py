"""A pronoun or a gap, with the turns before it: from the two corpora, or from a user's file."""

from __future__ import annotations

import re
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from rasa_ctxres.errors import InputError
from rasa_ctxres.files import read_lines
from training.corpora import rewrite
from training.corpora.files import Corpora
from training.talk.zero.attributes import PRONOUNS

GAP = "*pro*"
Text = str | tuple[str, ...]  # a tuple is already cut into words


class Problem(NamedTuple):
    history: tuple[Text, ...]
    message: Text
    offset: int  # of the pronoun or the gap, in the message's characters
    pronoun: str = ""
    antecedent: str = ""


def bare(text: str) -> str:
    return re.sub(r"[\s《》“”\"]", "", text).lower()


def overt_pronouns(corpora: Corpora) -> list[Problem]:
    """Those that the rewrite resolves, and the other ones of the third person, with no antecedent."""
    problems = []
    for dialogue in rewrite.read(corpora, "train"):
        example, history = dialogue.examples[0], tuple(turn.text for turn in dialogue.turns)
        changes = SequenceMatcher(None, example.message, example.rewrite, autojunk=False).get_opcodes()
        replaced = {(a, b): example.rewrite[c:d] for change, a, b, c, d in changes if change == "replace"}
        for found in re.finditer("(?<![其吉])[他她它我你]们?", example.message):
            antecedent = bare(replaced.get(found.span(), ""))
            if antecedent or PRONOUNS[found[0]].person == "third":
                problems.append(Problem(history, example.message, found.start(), found[0], antecedent))
    return problems


def omitted_subjects(corpora: Corpora, split: str) -> list[Problem]:
    """CSRL's predicates whose first argument is words of an earlier turn. The gap is before the predicate."""
    problems = []
    for line in corpora.lines(f"csrl/duconv.{split}.csrl"):
        _, predicate, *columns = line.split("|||")
        turns: dict[str, list[str]] = defaultdict(list)
        subjects: list[str] = []
        offset = 0
        for index, (word, back, tag) in enumerate(zip(*(column.split() for column in columns), strict=True)):
            if word in ("agent", "human"):
                continue
            turns[back].append(word)
            offset += len(word) * (back == "0" and index < int(predicate))
            if back != "0" and tag == "B-ARG0":
                subjects.append(word)
            elif back != "0" and tag == "I-ARG0" and subjects:
                subjects[-1] += word
        if subjects:
            *history, message = map(tuple, turns.values())
            problems.append(Problem(tuple(history), message, offset, antecedent=bare(subjects[0])))
    return problems


def read_marked(path: str | Path) -> list[Problem]:
    """A dialogue a line, with tabs between its turns. The gap's earlier clauses count as turns too."""
    problems = []
    for place, line in read_lines(path):
        before, gap, after = line.partition(GAP)
        *turns, last = before.split("\t")
        *clauses, opening = re.split("(?<=[，。！？；,!?;])", last)
        history = [turn for turn in turns + clauses if turn.strip()]
        if not (gap and history and after.strip()) or GAP in after or "\t" in after:
            raise InputError(
                f"{place}: mark one gap, in the last turn or clause, as in: 我喜欢林青霞，{GAP}演过很多电影。"
            )
        if len(line) > 2000:
            raise InputError(f"{place}: the line is longer than 2,000 characters")
        problems.append(Problem(tuple(history), opening + after, len(opening)))
    return problems
