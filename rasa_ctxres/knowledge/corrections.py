"""A builder's own answers: dialogues with their right rewrite."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from rasa_ctxres.dialogue import BOT, USER, Turn, readable_text
from rasa_ctxres.languages.base import Language
from rasa_ctxres.resolution import Edit, Source

_CLOSING_MARKS = re.compile(r"[\s?？!！.。~～…]+$")


@dataclass(frozen=True)
class Correction:
    """A `rewrite` that equals its `message` says "leave as is"."""

    history: tuple[Turn, ...]
    message: str
    rewrite: str
    place: str = ""


class UncopyableError(ValueError):
    """Holds the words of a rewrite that are neither in the history nor function words."""


class Corrections:
    def __init__(self, language: Language, corrections: Iterable[Correction]) -> None:
        self._language = language
        self._by_message: dict[str, list[Correction]] = defaultdict(list)
        for correction in corrections:
            self._by_message[self._key(correction.message)].append(correction)

    def _key(self, text: str) -> str:
        return self._language.fold(_CLOSING_MARKS.sub("", text))

    def edits(self, message: str, window: Sequence[Turn], limit: int) -> tuple[Edit, ...] | None:
        """None if no case fits, and no edits if one says to leave the message. `limit` is a full window."""
        listed = self._by_message.get(self._key(message), [])
        # The case that lists the most turns is the most specific.
        for case in sorted(listed, key=lambda case: (-len(case.history), case.message != message)):
            if not self._follows(case.history, window, limit):
                continue
            versions = [(_CLOSING_MARKS.sub("", case.message), _CLOSING_MARKS.sub("", case.rewrite))]
            if self._language.fold(message) == self._language.fold(case.message):
                versions.insert(0, (case.message, case.rewrite))
            for texts in versions:
                with suppress(UncopyableError):  # a reply that the case leaves out may differ this time
                    return copying_edits(self._language, *texts, window)
        return None

    def _follows(self, history: Sequence[Turn], window: Sequence[Turn], limit: int) -> bool:
        """Whether the window ends in these turns. A reply that the case leaves out may be anything."""
        turns, units = list(window), self._language.units
        for matched, listed in enumerate(reversed(history)):
            while listed.speaker == USER and turns and turns[-1].speaker == BOT:
                turns.pop()
            if not turns:
                return matched > 0 and len(window) >= limit
            turn = turns.pop()
            if turn.speaker != listed.speaker or units(listed.text) not in map(
                units, (turn.text, readable_text(turn))
            ):
                return False
        return True


def copying_edits(language: Language, message: str, rewrite: str, window: Sequence[Turn]) -> tuple[Edit, ...]:
    """The edits that give `rewrite`, each with the places in `window` that its text comes from."""
    typed, wanted = _pieces(language, message), _pieces(language, rewrite)
    opcodes = SequenceMatcher(str.isspace, typed, wanted, autojunk=False).get_opcodes()
    changes = [
        (start, end, wanted[first:last]) for name, start, end, first, last in opcodes if name != "equal"
    ]
    replaced = [language.fold("".join(typed[start:end])).strip() for start, end, _ in changes]
    if any(re.fullmatch(language.words["referring_word"], text) for text in replaced):
        kind = "coreference"
    else:
        kind = "substitution" if any(replaced) else "ellipsis"
    edits = []
    for start, end, pieces in changes:
        parts = list(_trace(language, pieces, typed[start:end], window))
        offsets = len("".join(typed[:start])), len("".join(typed[:end]))
        sources = tuple(source for _, source in parts if source)
        edits.append(Edit(*offsets, "".join(text for text, _ in parts), kind, None, sources))
    return tuple(edits)


def _pieces(language: Language, text: str) -> list[str]:
    inside = language.inside_words(language.fold(text))
    return [text[start:end] for start, end in pairwise(k for k in range(len(text) + 1) if k not in inside)]


def _trace(
    language: Language, pieces: list[str], replaced: list[str], window: Sequence[Turn]
) -> Iterator[tuple[str, Source | None]]:
    """Covers the pieces from left to right, each time with the longest run that the history holds."""
    free = {*language.function_words, *map(language.fold, replaced)}
    missing, start = "", 0
    while start < len(pieces):
        runs = ("".join(pieces[start:end]) for end in range(len(pieces), start, -1))
        found = ((run, source) for run in runs if (source := _find(language, run, window)))
        run, source = next(found, (pieces[start], None))
        if run.isspace() or language.fold(run) in free:
            yield run, None
        elif source:
            yield (run if run.lower() == source.text.lower() else source.text), source
        else:
            missing += run
        start += len(_pieces(language, run))
    if missing:
        raise UncopyableError(missing)


def _find(language: Language, run: str, window: Sequence[Turn]) -> Source | None:
    if run != run.strip():
        return None
    for turn in range(-1, -len(window) - 1, -1):
        text = readable_text(window[turn])
        folded = language.fold(text)
        for found in re.finditer(re.escape(language.fold(run)), folded):
            if language.inside_words(folded).isdisjoint(found.span()):
                return Source(turn, *found.span(), text[slice(*found.span())])
    return None
