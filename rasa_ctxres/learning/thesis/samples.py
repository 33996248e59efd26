"""The four datasets of chapter 4: negative, ellipsis and co-reference samples for each type of word."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rasa_ctxres.learning.generator import Reducer
from rasa_ctxres.learning.marking import Mark, Marker, Sentence, SentenceType
from rasa_ctxres.models.thesis import WORD_TYPES
from rasa_ctxres.models.thesis.labels import Span, labels_of
from rasa_ctxres.models.thesis.lexicon import Encoded, Lexicon

# Negative, ellipsis and co-reference samples in the thesis's datasets, in ten thousands (its Table 2).
SHARES = {
    "noun_phrase": (100, 80, 120),
    "location": (100, 20, 75),
    "person": (100, 10, 60),
    "time": (75, 20, 50),
}


class Sample(NamedTuple):
    sentence: Encoded
    gap: Span | None = None
    phrase: Encoded | None = None

    @property
    def labels(self) -> list[int]:
        return labels_of(len(self.sentence.words), self.gap)


class Dataset(NamedTuple):
    negative: list[Sample]
    ellipsis: list[Sample]
    coreference: list[Sample]

    @property
    def positive(self) -> list[Sample]:
        return self.ellipsis + self.coreference


def mixed(dataset: Dataset, word_type: str) -> list[Sample]:
    """As many samples as can be had in the thesis's proportions, each once."""
    pools = [(pool, share) for pool, share in zip(dataset, SHARES[word_type], strict=True) if pool]
    unit = min((len(pool) / share for pool, share in pools), default=0)
    dice = random.Random(0)
    samples = [sample for pool, share in pools for sample in dice.sample(pool, round(unit * share))]
    dice.shuffle(samples)
    return samples


class Sampler:
    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self._lexicon, self._random = lexicon, random.Random(seed)
        self._marker = Marker(lexicon.language)
        self._reducer = Reducer(lexicon.language, self._random)
        self._possessive = lexicon.language.words["possessive"]

    def datasets(self, sentences: Iterable[Sentence]) -> dict[str, Dataset]:
        datasets = {name: Dataset([], [], []) for name in WORD_TYPES}
        unmarked: dict[str, list[Sample]] = {name: [] for name in WORD_TYPES}
        for sentence in sentences:
            topics = self._topics(sentence)
            if topics is None:
                continue
            whole = Sample(self._lexicon.encode(self._lexicon.read(sentence.text)))
            for name, dataset in datasets.items():
                (dataset.negative if name in topics else unmarked[name]).append(whole)
                for sample in self._reduced(sentence.text, *topics[name]) if name in topics else ():
                    is_omission = sample.gap is not None and sample.gap[0] == sample.gap[1]
                    (dataset.ellipsis if is_omission else dataset.coreference).append(sample)
        for name, dataset in datasets.items():
            # Up to two thirds of the negatives have no word of the type, like the thesis's types 1 and 2.
            count = min(len(unmarked[name]), 2 * len(dataset.negative))
            dataset.negative.extend(self._random.sample(unmarked[name], count))
        return datasets

    def _topics(self, sentence: Sentence) -> dict[str, tuple[Mark, list[SentenceType]]] | None:
        """The first marked word of each type. None if the sentence already refers to something."""
        marks = self._marker.typed_marks(sentence)
        firsts = {mark.type: mark for mark in reversed(marks)}
        topics = {}
        choices: list[tuple[Mark, ...]] = [(mark,) for mark in firsts.values()]
        for marked in choices or [()]:
            mark, types = self._marker.analyse(Sentence(sentence.text, marked))
            if types == [SentenceType.REFERRING]:
                return None
            if mark:
                topics[mark.type] = (mark, types)
        return topics

    def _reduced(self, text: str, mark: Mark, types: list[SentenceType]) -> Iterator[Sample]:
        phrase = self._lexicon.encode(self._lexicon.read(text[mark.start : mark.end]))
        for sentence_type in types:
            if sentence_type <= SentenceType.FIXED or not phrase.words:
                continue
            before, reference, after = self._reducer.pieces(text, mark, sentence_type)
            # Tagged afresh, as a user's message would be.
            tokens = self._lexicon.read(before + reference + after)
            edges = len(before), len(before + reference.removesuffix(self._possessive))
            if tokens and not any(token.start < edge < token.end for token in tokens for edge in edges):
                start, end = (sum(token.end <= edge for token in tokens) for edge in edges)
                yield Sample(self._lexicon.encode(tokens), (start, end), phrase)
