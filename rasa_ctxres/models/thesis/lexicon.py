"""Turns text into numbered words and parts of speech."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from rasa_ctxres.languages.base import Language

# _PAD is the thesis's null candidate. Batches are filled up with _EMPTY.
SPECIAL = ("_EMPTY", "_UNKNOWN", "_SLOT", "_PAD")
EMPTY, UNKNOWN, SLOT, PAD = range(len(SPECIAL))


class Token(NamedTuple):
    text: str
    tag: str
    start: int
    end: int


class Encoded(NamedTuple):
    words: tuple[int, ...]
    tags: tuple[int, ...]

    def with_slot(self, start: int, end: int) -> Encoded:
        """With _SLOT in place of the words from `start` to `end`."""
        return Encoded(*((*ids[:start], SLOT, *ids[end:]) for ids in self))


NULL_CANDIDATE = Encoded((PAD,), (PAD,))


def tokenize(language: Language, text: str) -> list[Token]:
    """The words of `text`, folded, without spaces. Their offsets index `text`."""
    tokens, start = [], 0
    for word in language.tag(language.fold(text)):
        if word.text.strip():
            tokens.append(Token(word.text, word.tag, start, start + len(word.text)))
        start += len(word.text)
    return tokens


class Lexicon:
    def __init__(self, language: Language, words: Sequence[str], tags: Sequence[str]) -> None:
        """Both lists start with `SPECIAL`."""
        self.language, self.words, self.tags = language, list(words), list(tags)
        self._word_ids = {word: index for index, word in enumerate(words)}
        self._tag_ids = {tag: index for index, tag in enumerate(tags)}

    def spelt(self, tokens: Iterable[Token]) -> list[Token]:
        """Unknown words become their characters, in a script where those mean something."""
        pieces = []
        for token in tokens:
            if token.text in self._word_ids or token.text.isascii() or not self._has_parts(token.text):
                pieces.append(token)
            else:
                pieces += [Token(c, token.tag, k, k + 1) for k, c in enumerate(token.text, token.start)]
        return pieces

    def _has_parts(self, word: str) -> bool:
        return len(self.language.units(word)) == len(word)

    def read(self, text: str) -> list[Token]:
        return self.spelt(tokenize(self.language, text))

    def encode(self, tokens: Sequence[Token]) -> Encoded:
        return Encoded(
            tuple(self._word_ids.get(token.text, UNKNOWN) for token in tokens),
            tuple(self._tag_ids.get(token.tag, UNKNOWN) for token in tokens),
        )


def padded(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """Every row ends with at least one _EMPTY, which keeps sentences apart in the convolutions."""
    batch = np.zeros((len(rows), max(map(len, rows)) + 1), np.int32)
    for line, row in zip(batch, rows, strict=True):
        line[: len(row)] = row
    return batch


def batch_of(sentences: Sequence[Encoded]) -> tuple[np.ndarray, np.ndarray]:
    return padded([s.words for s in sentences]), padded([s.tags for s in sentences])
