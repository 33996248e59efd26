"""What the core needs to know of a language. The defaults suit a script without spaces or letter case."""

from __future__ import annotations

import json
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rasa_ctxres.resolution import Edit


class Word(NamedTuple):
    text: str
    tag: str


def _would_merge(left: str, right: str) -> bool:
    pair = left[-1:] + right[:1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


class Language(ABC):
    def __init__(self, folder: Path) -> None:
        self.code = folder.name
        self.folder = folder
        self.words = self.data("words")
        self.function_words: list[str] = self.words["function_words"]
        self._fold_character = lru_cache(maxsize=20_000)(self._folded)
        self._unbreakable = re.compile(self.words["unbreakable"])
        self._unit = re.compile(self.words["unit"])

    def data(self, name: str) -> dict[str, Any]:
        return json.loads((self.folder / f"{name}.json").read_text(encoding="utf-8"))

    def fold(self, text: str) -> str:
        """Evens out case, width and script, one character for one, so that offsets hold for `text` too."""
        return "".join(map(self._fold_character, text))

    def _folded(self, character: str) -> str:
        if unicodedata.category(character) == "Cs":
            return "?"
        folded = self.standard_script(unicodedata.normalize("NFKC", character).lower())
        return folded if len(folded) == 1 else character

    def standard_script(self, text: str) -> str:
        return text

    def inside_words(self, folded: str) -> set[int]:
        """The offsets at which no edit and no copied piece may start or end."""
        return {k for word in self._unbreakable.finditer(folded) for k in range(word.start() + 1, word.end())}

    def units(self, text: str) -> list[str]:
        """The characters or words by which two texts are compared, without punctuation."""
        return self._unit.findall(self.fold(text))

    def needs_space(self, left: str, right: str) -> bool:
        return _would_merge(left, right)

    def join(self, *parts: str) -> str:
        text = ""
        for part in parts:
            text += " " * self.needs_space(text, part) + part
        return text

    def cased(self, message: str, edit: Edit) -> Edit:
        """The edit, in the letter case that its place in the message calls for."""
        return edit

    def fit(self, message: str, edit: Edit) -> Edit:
        """The edit with its letter case and its spaces. A replacement has those of what it replaces."""
        if not edit.text:
            return edit
        is_apart = self.needs_space if edit.start == edit.end else _would_merge
        edit = self.cased(message, edit)
        before = " " * is_apart(message[: edit.start], edit.text)
        after = " " * is_apart(edit.text, message[edit.end :])
        return replace(edit, text=before + edit.text + after)

    def fit_all(self, message: str, edits: Sequence[Edit], is_swap: bool) -> tuple[Edit, ...]:
        """The edits that change something. A swap brings the earlier request's spaces with it."""
        kept: list[Edit] = []
        for edit in (self.cased(message, e) if is_swap else self.fit(message, e) for e in edits):
            if kept and edit.start < kept[-1].end:  # both took the one space between them
                edit = replace(edit, start=kept[-1].end, end=max(edit.end, kept[-1].end))
            if edit.text != message[edit.start : edit.end]:
                kept.append(edit)
        return tuple(kept)

    def type_of(self, phrase: str, replaces: str = "") -> str:
        """A rough type for a copied phrase, from the word that it replaces or else from its words."""
        for name, pattern in self.words["type_of_reference"].items():
            if re.fullmatch(pattern, self.fold(replaces)):
                return name
        return self.type_of_words(self.tag(self.standard_script(phrase)))

    def type_of_words(self, words: list[Word]) -> str:
        """One of `resolution.TYPES`."""
        phrase = self.fold("".join(word.text for word in words))
        for name, pattern in self.words["type_of_phrase"].items():
            if re.search(pattern, phrase):
                return name
        return self.type_of_tags([word.tag for word in words if word.text.strip()])

    @abstractmethod
    def tag(self, text: str) -> list[Word]:
        """Splits `text` into words with parts of speech. Joined, they give `text` back."""

    @abstractmethod
    def type_of_tags(self, tags: list[str]) -> str:
        """The type of a phrase that none of the patterns in words.json knows."""
