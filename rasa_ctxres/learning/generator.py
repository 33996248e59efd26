"""Makes labelled follow-ups from complete sentences, after Chen (2018): the sentence is the label.

The thesis removes or pronominalises a marked word. Here the word also goes into a history, among wrong
candidates, and is swapped for another to make substitutions.
"""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.examples import Dialogue, Example, complete
from rasa_ctxres.learning.marking import Mark, Marker, Sentence, SentenceType


class Generated(NamedTuple):
    dialogue: Dialogue
    sentence_type: SentenceType
    word_type: str | None


class _Analysed(NamedTuple):
    text: str
    mark: Mark | None
    types: list[SentenceType]

    @property
    def word(self) -> str:
        return self.text[self.mark.start : self.mark.end] if self.mark else ""


class Reducer:
    """Takes a marked word out of its sentence, or puts a pronoun in its place."""

    def __init__(self, language: Language, dice: random.Random) -> None:
        self._data, self._possessive = language.data("generator"), language.words["possessive"]
        self._random = dice

    def reduce(self, position: int, text: str, mark: Mark, sentence_type: SentenceType) -> Example:
        before, reference, after = self.pieces(text, mark, sentence_type)
        if sentence_type == SentenceType.DELETABLE:
            return Example(position, (before + after).strip(), text, "ellipsis")
        rewrite = (
            text[: mark.end] + self._possessive + after if sentence_type == SentenceType.MODIFIER else text
        )
        return Example(position, before + reference + after, rewrite, "pronoun")

    def pieces(self, text: str, mark: Mark, sentence_type: SentenceType) -> tuple[str, str, str]:
        """What comes before the marked word, what takes its place, and what comes after."""
        before, after = re.sub(self._data["article"], "", text[: mark.start]), text[mark.end :]
        rest = after.removeprefix(self._possessive)
        if sentence_type == SentenceType.DELETABLE:
            return re.sub(self._data["deleted_with"], "", before), "", rest
        reference = self._random.choice(self._data["references"][mark.type]["written"])
        if sentence_type != SentenceType.MODIFIER:
            return before, reference, after
        return before, self._data["possessives"].get(reference, reference + self._possessive), rest


class Generator:
    def __init__(self, language: Language, sentences: Iterable[Sentence], seed: int = 0) -> None:
        self._data = language.data("generator")
        self._random = random.Random(seed)
        self._reducer = Reducer(language, self._random)
        marker = Marker(language)
        analysed = (_Analysed(sentence.text, *marker.analyse(sentence)) for sentence in sentences)
        # A sentence that already refers to something has no known rewrite.
        self._sentences = [s for s in analysed if s.types != [SentenceType.REFERRING]]
        self._words: dict[str, list[str]] = defaultdict(list)
        self._mentions: dict[str, list[str]] = defaultdict(list)
        for sentence in self._sentences:
            if sentence.mark:
                self._words[sentence.mark.type].append(sentence.word)
                self._mentions[sentence.word].append(sentence.text)

    def __iter__(self) -> Iterator[Generated]:
        """For each sentence a follow-up where its type allows one, and the sentence itself as a negative."""
        for sentence in self._sentences:
            sentence_type = self._random.choice(sentence.types)
            mark = sentence.mark
            if mark is None or sentence_type <= SentenceType.FIXED:
                turns = self._exchange(self._random.choice(self._sentences).text)
                examples: list[Example] = []
            else:
                turns, examples = self._follow_up(sentence, mark, sentence_type)
            dialogue = Dialogue("generated", turns, [*examples, complete(len(turns), sentence.text)])
            yield Generated(dialogue, sentence_type, mark.type if mark else None)

    def _follow_up(
        self, sentence: _Analysed, mark: Mark, sentence_type: SentenceType
    ) -> tuple[list[Turn], list[Example]]:
        other = self._random.choice(self._words[mark.type])
        if other not in sentence.text and self._random.random() < 0.25:
            message = self._random.choice(self._data["swaps"]).format(sentence.word)
            turns = self._exchange(sentence.text[: mark.start] + other + sentence.text[mark.end :])
            return turns, [Example(len(turns), message, sentence.text, "substitution")]
        turns = self._history(sentence, mark)
        return turns, [self._reducer.reduce(len(turns), sentence.text, mark, sentence_type)]

    def _exchange(self, request: str) -> list[Turn]:
        return [Turn(USER, request), Turn(BOT, self._random.choice(self._data["replies"]))]

    def _history(self, sentence: _Analysed, mark: Mark) -> list[Turn]:
        """Names the word, after an older topic or before a nearer word of another type."""
        mentions = [text for text in self._mentions[sentence.word] if text != sentence.text]
        if mentions and self._random.random() < 0.6:
            request, reply = (turn.text for turn in self._exchange(self._random.choice(mentions)))
        else:
            templates = self._random.choice(self._data["introductions"][mark.type])
            request, reply = (template.format(sentence.word) for template in templates)
        other_type = self._random.choice(list(self._words))
        if other_type != mark.type:
            template = self._random.choice(self._data["distractions"][other_type])
            reply += "\n" + template.format(self._random.choice(self._words[other_type]))
        older = self._random.choice(self._sentences).text
        opening = self._exchange(older) if older != sentence.text and self._random.random() < 0.3 else []
        return [*opening, Turn(USER, request), Turn(BOT, reply)]
