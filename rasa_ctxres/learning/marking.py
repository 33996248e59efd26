"""Marked words and the nine sentence types of Chen (2018), chapter 4 and appendix.

The language's generator.json holds the thesis's four reference-word lists for each type of word: `before`
(RW1), `after` (RW2), `demonstratives` (RW3) and `pronouns` (RW4). `written` are those that we write.
"""

from __future__ import annotations

import re
from enum import IntEnum
from itertools import accumulate, groupby, takewhile
from typing import NamedTuple

from rasa_ctxres.languages.base import Language, Word


class Mark(NamedTuple):
    """A person, time, location or noun phrase. Without a type, it is inferred."""

    start: int
    end: int
    type: str = ""


class Sentence(NamedTuple):
    """A complete sentence. Without marks, the tagger finds them."""

    text: str
    marks: tuple[Mark, ...] = ()


class SentenceType(IntEnum):
    IDLE_REFERENCE = 1  # no marked word, and a reference word that refers to nothing
    PLAIN = 2  # no marked word and no reference word
    MARKED_WITH_IDLE_REFERENCE = 3
    FIXED = 4  # its marked word cannot go without breaking the sentence
    DELETABLE = 5
    TAKES_DEMONSTRATIVE = 6
    TAKES_PRONOUN = 7
    MODIFIER = 8  # its marked word modifies a noun, so a pronoun needs the possessive
    REFERRING = 9  # already refers to something outside itself


class Marker:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._data = language.data("generator")
        lists = self._data["references"].values()
        self._demonstratives = {word for words in lists for word in words["demonstratives"]}
        self._pronouns = {word for words in lists for word in words["pronouns"]}

    def analyse(self, sentence: Sentence) -> tuple[Mark | None, list[SentenceType]]:
        """The sentence's topic, which is its first marked word, and every type that the sentence fits."""
        marks = sentence.marks or self._find_marks(sentence.text)
        if not marks:
            texts = {word.text for word in self._words(sentence.text)}
            # A bare 这 or 那 is nearly always a filler.
            if texts & (self._pronouns - {word for word in self._demonstratives if len(word) == 1}):
                return None, [SentenceType.REFERRING]
            return None, [SentenceType.IDLE_REFERENCE if texts & self._demonstratives else SentenceType.PLAIN]
        mark = marks[0]
        before = self._words(re.sub(self._data["article"], "", sentence.text[: mark.start]))
        after = self._words(sentence.text[mark.end :])
        mark = self._typed(sentence.text, mark)
        return mark, self._types(mark, before, after)

    def typed_marks(self, sentence: Sentence, whole_names: bool = False) -> list[Mark]:
        """Every marked word, in order, with its type."""
        marks = sentence.marks or self._find_marks(sentence.text, whole_names)
        return [self._typed(sentence.text, mark) for mark in marks]

    def _typed(self, text: str, mark: Mark) -> Mark:
        name = mark.type or self._language.type_of(text[mark.start : mark.end])
        return mark._replace(type=name if name in self._data["references"] else "noun_phrase")

    def _words(self, text: str) -> list[Word]:
        return [Word(word.text.lower(), word.tag) for word in self._language.tag(text) if word.text.strip()]

    def _is(self, role: str, word: Word) -> bool:
        return bool(re.fullmatch(self._data["tags"][role], word.tag))

    def _find_marks(self, text: str, whole_names: bool = False) -> tuple[Mark, ...]:
        words = self._language.tag(text)

        def continues_name(index: int) -> bool:
            # The tagger cuts a name that it does not know into single characters and shorter names.
            word = words[index]
            return len(word.text) == 1 or self._language.type_of_words([word]) == "person"

        def role(word: Word) -> str:
            if whole_names and word.text == "·":
                return "noun"
            if self._language.type_of_words([word]) == "time":
                return "time"
            return (
                "noun" if self._is("noun", word) and word.text.lower() not in self._data["not_names"] else ""
            )

        offsets = [0, *accumulate(len(word.text) for word in words)]
        marks = []
        worded = [index for index, word in enumerate(words) if word.text.strip()]
        for name, run in groupby(worded, key=lambda index: role(words[index])):
            indices = list(run)
            # A name at the head of a compound is marked alone: 北京 in 北京天气.
            head = self._language.type_of_words([words[indices[0]]])
            is_name = head in ("person", "location")
            if is_name:
                indices = [indices[0], *takewhile(continues_name, indices[1:] if whole_names else ())]
            mark = Mark(
                offsets[indices[0]], offsets[indices[-1] + 1], head if is_name and whole_names else ""
            )
            if name and mark.end - mark.start > 1:
                marks.append(mark)
        return tuple(marks)

    def _types(self, mark: Mark, before: list[Word], after: list[Word]) -> list[SentenceType]:
        lists = self._data["references"][mark.type]
        left, right = (before or [Word("", "")])[-1], (after or [Word("", "")])[0]
        if any(word.text in self._pronouns - self._demonstratives for word in before[:-1]):
            return [SentenceType.REFERRING]
        if left.text in lists["before"]:
            return [SentenceType.DELETABLE] if after else [SentenceType.FIXED]
        if right.text in lists["after"] or any(w.text in self._demonstratives for w in before + after):
            return [SentenceType.MARKED_WITH_IDLE_REFERENCE]
        rest = [word for word in before + after if word.text.isalnum()]
        coordinated = any(w.text in self._data["conjunctions"] or self._is("binds", w) for w in (left, right))
        if len(rest) < 2 or coordinated or left.text == self._language.words["possessive"]:
            return [SentenceType.FIXED]
        types = [] if self._is("holds_its_object", left) else [SentenceType.DELETABLE]
        if self._is("possessed", right):
            return [*types, SentenceType.MODIFIER]
        is_thing = mark.type in ("noun_phrase", "time")
        return [*types, SentenceType.TAKES_DEMONSTRATIVE if is_thing else SentenceType.TAKES_PRONOUN]
