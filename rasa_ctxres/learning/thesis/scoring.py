"""The measures of chapter 6, in per cent."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rasa_ctxres.learning.thesis.samples import Sample
from rasa_ctxres.models.thesis.bigram import Bigrams
from rasa_ctxres.models.thesis.networks import Network

_BATCH = 128
_WRONG_CANDIDATES = 9


class Detection(NamedTuple):
    accuracy: float
    precision: float
    recall: float


def detection(network: Network, samples: Sequence[Sample]) -> Detection:
    """A sentence is right only if all its labels are. As in 6.3.1, a misplaced gap costs precision alone."""
    right = found = claimed = missed = 0
    ordered = sorted(samples, key=lambda sample: len(sample.sentence.words))
    for start in range(0, len(ordered), _BATCH):
        batch = ordered[start : start + _BATCH]
        for sample, probabilities in zip(batch, network.detect([s.sentence for s in batch]), strict=True):
            labels = probabilities.argmax(axis=1).tolist()
            right += labels == sample.labels
            found += labels == sample.labels and any(labels)
            claimed += any(labels)
            missed += sample.gap is not None and not any(labels)
    return Detection(_share(right, len(samples)), _share(found, claimed), _share(found, found + missed))


def top_three(ranker: Network | Bigrams, samples: Sequence[Sample]) -> list[float]:
    """How often the right phrase is among the first one, two and three of ten.

    The nine wrong ones are the phrases of other samples, so a phrase's frequency gives nothing away.
    """
    dice = random.Random(0)
    gapped = [(s.sentence, s.gap, s.phrase) for s in samples if s.gap and s.phrase]
    dice.shuffle(gapped)
    places = []
    for indices in np.array_split(np.arange(len(gapped)), max(1, len(gapped) // _BATCH)) if gapped else ():
        batch = [gapped[index] for index in indices]
        phrases = [phrase for _, _, phrase in batch]
        scores = ranker.rank([(sentence, gap) for sentence, gap, _ in batch], phrases)
        for own, row in enumerate(scores):
            others = [index for index, phrase in enumerate(phrases) if phrase.words != phrases[own].words]
            wrong = row[dice.sample(others, min(_WRONG_CANDIDATES, len(others)))]
            # A tie is settled by lot.
            places.append((wrong > row[own]).sum() + dice.randint(0, (wrong == row[own]).sum()))
    return [_share(sum(place < k for place in places), len(places)) for k in (1, 2, 3)]


def _share(part: int, whole: int) -> float:
    return 100 * float(part) / max(whole, 1)
