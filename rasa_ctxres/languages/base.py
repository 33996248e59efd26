"""What the core needs to know of a language."""

from __future__ import annotations

import json
import re
import unicodedata
from abc import ABC, abstractmethod
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple


class Word(NamedTuple):
    text: str
    tag: str


class Language(ABC):
    def __init__(self, folder: Path) -> None:
        self.code = folder.name
        self.folder = folder
        self.words = self.data("words")
        self.function_words: list[str] = self.words["function_words"]
        self._fold_character = lru_cache(maxsize=20_000)(self._folded)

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

    def type_of(self, phrase: str, replaces: str = "") -> str:
        """A rough type for a copied phrase, from the word that it replaces or else from its tags."""
        for name, pattern in self.words["type_of_reference"].items():
            if re.fullmatch(pattern, self.fold(replaces)):
                return name
        return self.type_of_words(self.tag(self.fold(phrase)))

    @abstractmethod
    def tag(self, text: str) -> list[Word]:
        """Splits `text` into words with parts of speech. Joined, they give `text` back."""

    @abstractmethod
    def type_of_words(self, words: list[Word]) -> str:
        """One of `resolution.TYPES`."""
