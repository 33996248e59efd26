"""The thesis's networks behind the seam: detect in the message alone, then fill from the history."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.models.seam import Candidate, Gap, Proposal
from rasa_ctxres.models.thesis import END_TO_END, NOUN_PHRASE, WORD_TYPES
from rasa_ctxres.models.thesis.entities import Entity, EntityFinder
from rasa_ctxres.models.thesis.labels import Span, likeliest_gap
from rasa_ctxres.models.thesis.lexicon import NULL_CANDIDATE, Encoded, Token, tokenize
from rasa_ctxres.models.thesis.storage import Trained
from rasa_ctxres.resolution import Edit, Source


class _Detected(NamedTuple):
    probability: float
    word_type: str
    words: Span


class ThesisModel:
    def __init__(self, trained: Trained, ranker: str) -> None:
        self._lexicon, self._language = trained.lexicon, trained.lexicon.language
        self._ranker = trained.parts[ranker]
        is_joint = ranker == END_TO_END
        self._detectors = {
            name: self._ranker if is_joint and name == NOUN_PHRASE else trained.parts[name]
            for name in WORD_TYPES
        }
        self._entities = EntityFinder(self._language)
        # The first call optimises a network, which no user should wait for.
        for detector in self._detectors.values():
            detector.detect([NULL_CANDIDATE])
        self._ranker.rank([(NULL_CANDIDATE, (0, 0))], [NULL_CANDIDATE])

    def propose(self, history: Sequence[Turn], message: str) -> list[Proposal]:
        words = tokenize(self._language, message)
        tokens = self._lexicon.spelt(words)
        sentence = self._lexicon.encode(tokens)
        detected = self._detect(sentence) if tokens else []
        entities = self._entities.find(history, message) if detected else []
        filled: list[tuple[Edit, Gap]] = []
        for found in detected:
            start, end = _offsets(tokens, found.words)
            if any(word.start < edge < word.end for word in words for edge in (start, end)):
                continue  # an unknown word is read by its characters, and 他 in 吉他 is no pronoun
            # Several references may be filled, but an omission only alone: the detectors rarely saw both.
            if any(start == end or (start <= edit.end and edit.start <= end) for edit, _ in filled):
                continue
            used = {source for edit, _ in filled for source in edit.sources}
            candidates = self._candidates(sentence, found, [e for e in entities if e.source not in used])
            if candidates and (source := candidates[0].source):
                edit = self._edit(start, end, source, found.word_type)
                filled.append((edit, Gap(start, end, False, found.probability, candidates)))
            elif start < end:
                break  # a reference with no referent is no sign of an omission elsewhere
        if not filled:
            return []
        filled.sort(key=lambda pair: pair[0].start)
        edits = self._language.fit_all(message, [edit for edit, _ in filled], is_swap=False)
        gaps = tuple(gap for _, gap in filled)
        return [Proposal(edits, prod(gap.score * gap.candidates[0].score for gap in gaps), gaps)]

    def _detect(self, sentence: Encoded) -> list[_Detected]:
        """References before omissions, and the surest first."""
        found = []
        for word_type, detector in self._detectors.items():
            words, probability = likeliest_gap(detector.detect([sentence])[0])
            if words:
                found.append(_Detected(probability, word_type, words))
        return sorted(found, key=lambda gap: (gap.words[0] == gap.words[1], -gap.probability))

    def _candidates(self, sentence: Encoded, gap: _Detected, entities: list[Entity]) -> tuple[Candidate, ...]:
        """The best first. Scores add up to one."""
        if gap.word_type != NOUN_PHRASE:
            alike = [entity.source for entity in entities if entity.type == gap.word_type]
            nearest = [source for source in alike if source.turn == alike[0].turn]
            return tuple(Candidate(source, 1 / len(nearest)) for source in nearest)
        sources = [entity.source for entity in entities if entity.type != "time"]
        if not sources:
            return ()
        phrases = [self._lexicon.encode(self._lexicon.read(source.text)) for source in sources]
        null = [NULL_CANDIDATE] * self._ranker.has_null
        scores = self._ranker.rank([(sentence, gap.words)], phrases + null)[0]
        shares = np.exp(scores - scores.max())
        candidates = map(Candidate, [*sources, None], (shares / shares.sum()).tolist())
        return tuple(sorted(candidates, key=lambda candidate: -candidate.score))

    def _edit(self, start: int, end: int, source: Source, word_type: str) -> Edit:
        return Edit(
            start, end, source.text, "ellipsis" if start == end else "coreference", word_type, (source,)
        )


def _offsets(tokens: Sequence[Token], words: Span) -> tuple[int, int]:
    first, last = words
    start = tokens[first].start if first < len(tokens) else tokens[-1].end
    return start, tokens[last - 1].end if first < last else start
