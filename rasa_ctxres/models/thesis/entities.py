"""The people, times, places and noun phrases of a history, found as in the training sentences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rasa_ctxres.dialogue import Turn, readable_text
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.marking import Marker, Sentence
from rasa_ctxres.resolution import Source

_LONGEST_TURN = 200


class Entity(NamedTuple):
    type: str
    source: Source


class EntityFinder:
    def __init__(self, language: Language) -> None:
        self._language, self._marker = language, Marker(language)

    def find(self, history: Sequence[Turn], message: str) -> list[Entity]:
        """The nearest turn's first, each once, and none that the message already names."""
        found: dict[str, Entity] = {}
        typed = self._language.fold(message)
        for back, turn in enumerate(reversed(history), 1):
            text = readable_text(turn)
            folded = self._language.fold(text[:_LONGEST_TURN])
            for start, end, word_type in self._marker.typed_marks(Sentence(folded), whole_names=True):
                if folded[start:end] not in typed and end < _LONGEST_TURN:
                    found.setdefault(
                        folded[start:end], Entity(word_type, Source(-back, start, end, text[start:end]))
                    )
        return list(found.values())
