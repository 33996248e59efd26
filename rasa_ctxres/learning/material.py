"""A bot's NLU data, in the terms that the generator and the resolver use."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rasa_ctxres.knowledge.names import Names
from rasa_ctxres.languages.base import Language

_LONGEST_NAME = 60


class Slot(NamedTuple):
    start: int
    end: int
    entity: str


class Request(NamedTuple):
    """One NLU example. Its slots are sorted and do not overlap."""

    text: str
    intent: str
    slots: tuple[Slot, ...] = ()


@dataclass(frozen=True)
class Material:
    requests: Sequence[Request] = ()
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by entity, from every source

    def names(self, language: Language) -> dict[str, list[str]]:
        """The values that are names: no numbers or times, which users do change in part, and no pronouns."""
        words = language.words
        kinds = [words["type_of_phrase"]["time"], words["referring_word"], words["referring_phrase"]]
        pattern = re.compile("|".join([*kinds, *words["common_words"].split(), r"[\W\d]+\w?"]))
        return {
            entity: [
                v for v in values if 1 < len(v) <= _LONGEST_NAME and not pattern.fullmatch(language.fold(v))
            ]
            for entity, values in self.values.items()
        }

    def complete_requests(self, language: Language) -> list[Request]:
        """Those with no referring word outside a name, with the values of lookup tables marked too."""
        names, values = Names(language, self.names(language)), Names(language, self.values)
        return [_marked(values, r) for r in self.requests if not _refers(language, names, r.text)]


def _marked(values: Names, request: Request) -> Request:
    found = [
        Slot(value.start, value.end, min(value.entities))
        for value in values.find(request.text)
        if value.end - value.start > 1
        and not any(slot.start < value.end and slot.end > value.start for slot in request.slots)
    ]
    return request._replace(slots=tuple(sorted([*request.slots, *found])))


def _refers(language: Language, names: Names, text: str) -> bool:
    folded = language.fold(text).strip()
    if re.fullmatch(rf"(?:{language.words['referring_message']})[\s?!.。~]*", folded):
        return True
    for name in names.find(folded):
        folded = folded[: name.start] + " " * (name.end - name.start) + folded[name.end :]
    folded = re.sub(language.words["not_referring"], " ", folded)
    if re.search(language.words["referring_phrase"], folded):
        return True
    return any(re.fullmatch(language.words["referring_word"], word.text) for word in language.tag(folded))
