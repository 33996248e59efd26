"""Finds a bot's own names in a text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rasa_ctxres.languages.base import Language


class Mention(NamedTuple):
    start: int
    end: int
    entities: frozenset[str]


class Names:
    """Built from the names of each entity. A lookup table may hold a hundred thousand."""

    def __init__(self, language: Language, by_entity: Mapping[str, Iterable[str]]) -> None:
        self._language = language
        self._entities: dict[str, frozenset[str]] = {}
        lengths = defaultdict(set)
        for entity, names in by_entity.items():
            own = frozenset([entity])
            for name in map(language.fold, names):
                self._entities[name] = self._entities[name] | own if name in self._entities else own
                lengths[name[:1]].add(len(name))
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def find(self, text: str) -> Iterator[Mention]:
        """From left to right, the longest name at each place. "Nova" is not in "innovate"."""
        if not self._entities:
            return
        folded = self._language.fold(text)
        inside, reached = self._language.inside_words(folded), 0
        for start, first in enumerate(folded):
            if start < reached or start in inside:
                continue
            for end in (start + length for length in self._lengths.get(first, ())):
                if end <= len(folded) and end not in inside and folded[start:end] in self._entities:
                    yield Mention(start, reached := end, self._entities[folded[start:end]])
                    break
