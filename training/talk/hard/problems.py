"""A sentence with a pronoun and two candidates, from dpr or from a user's file."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from rasa_ctxres.errors import InputError
from rasa_ctxres.files import read_lines
from training.corpora.files import Corpora

Span = tuple[int, int]
_PRONOUN = "he|she|it|they|him|her|them|his|its|their"


class Problem(NamedTuple):
    text: str
    pronoun: Span
    candidates: tuple[Span, Span]
    answer: int | None = None

    def at(self, span: Span) -> str:
        return self.text[span[0] : span[1]]


def _places(phrase: str, text: str) -> list[Span]:
    """Where the phrase stands. dpr's candidates differ from their sentences in case, article or ending."""
    bare = re.sub(r"(?i)^(?:the|an?) ", "", phrase)
    for pattern in (rf"\b{re.escape(phrase)}(?!\w)", re.escape(phrase), re.escape(bare)):
        if found := [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]:
            return found
    raise InputError(f"{phrase!r} is not in {text!r}")


def read_dpr(corpora: Corpora, split: str) -> list[Problem]:
    lines = [line.strip() for line in corpora.lines(f"dpr/{split}.c.txt") if line.strip()]
    problems = []
    for text, pronoun, names, answer in zip(*[iter(lines)] * 4, strict=True):
        candidates = [name.strip() for name in names.split(",")]
        ones, others = (_places(name, text) for name in candidates)
        # One name may be part of the other, as in "the cat" and "the cat's owner".
        pairs = [(a, b) for a in ones for b in others]
        pair = next(((a, b) for a, b in pairs if a[1] <= b[0] or b[1] <= a[0]), pairs[0])
        places = _places(pronoun, text)
        place = next((p for p in places if p[0] >= max(pair[0][1], pair[1][1])), places[0])
        problems.append(Problem(text, place, pair, candidates.index(answer)))
    return problems


def read_marked(path: str | Path) -> list[Problem]:
    """A sentence a line, with the two candidates and the pronoun in square brackets."""
    problems = []
    for place, line in read_lines(path):
        parts = re.split(r"\[\s*([^\[\]]*\w[^\[\]]*?)\s*\]", line)
        spans = [(len("".join(parts[:k])), len("".join(parts[: k + 1]))) for k in range(1, len(parts), 2)]
        text = "".join(parts)
        pronouns = [(a, b) for a, b in spans if re.fullmatch(_PRONOUN, text[a:b], re.IGNORECASE)]
        if len(spans) != 3 or not pronouns:
            raise InputError(
                f"{place}: mark two candidates and a pronoun, as in: [Ed] punished [Tim] because [he] lied."
            )
        if len(text) > 400:
            raise InputError(f"{place}: the sentence is longer than 400 characters")
        first, second = (span for span in spans if span != pronouns[-1])
        problems.append(Problem(text, pronouns[-1], (first, second)))
    return problems
