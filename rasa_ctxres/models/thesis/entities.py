"""The people, times, places and noun phrases of a history, in place of the thesis's parser and recogniser."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rasa_ctxres.dialogue import Turn, readable_text
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.marking import Mark, Marker, Sentence
from rasa_ctxres.resolution import Source

_LONGEST_TURN = 200
# What ends a phrase: a link, a new line, a bullet, and a space or an amount in a script without spaces.
_BREAKS = re.compile(r"https?://[!-~]+|\n|(?<!\w)·|(?<=[^ -~]) +(?=[^ -~])|(?<=[^ -~])[0-9][0-9.]{2,}")


class Entity(NamedTuple):
    type: str
    source: Source


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: "," * len(found[0]), text)


class EntityFinder:
    def __init__(self, language: Language) -> None:
        self._language, self._marker = language, Marker(language)
        time = language.words["type_of_phrase"]["time"].removeprefix("^").removesuffix("$")
        self._time = re.compile(rf"(?<![a-z0-9])(?:{time})(?<! )(?![a-z0-9])")

    def find(self, history: Sequence[Turn], message: str) -> list[Entity]:
        """The nearest turn's first, each once, and none that the message already names."""
        found: dict[str, Entity] = {}
        typed = self._language.fold(message)
        for back, turn in enumerate(reversed(history), 1):
            text = readable_text(turn)
            folded = self._language.fold(text[:_LONGEST_TURN])
            for start, end, word_type in self._marks(folded):
                if folded[start:end] not in typed and end < _LONGEST_TURN:
                    source = Source(-back, start, end, text[start:end])
                    found.setdefault(folded[start:end], Entity(word_type, source))
        return list(found.values())

    def _marks(self, folded: str) -> list[Mark]:
        """Times first, since the tagger cuts a date into pieces."""
        times = [Mark(*found.span(), "time") for found in self._time.finditer(folded)]
        rest = _blanked(_BREAKS, _blanked(self._time, folded))
        marks = self._marker.typed_marks(Sentence(rest), whole_names=True)
        return sorted(times + [mark for mark in marks if not rest[mark.start : mark.end].isdigit()])
