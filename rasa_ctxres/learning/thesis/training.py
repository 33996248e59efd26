"""From complete sentences to trained networks, sharing the time among them."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tensorflow import keras

from rasa_ctxres.errors import InputError
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.marking import Sentence
from rasa_ctxres.learning.thesis import scoring
from rasa_ctxres.learning.thesis.fitting import BATCH, Budget, fit
from rasa_ctxres.learning.thesis.samples import SHARES, Dataset, Sample, Sampler, mixed
from rasa_ctxres.learning.thesis.vectors import build_lexicon, train_vectors
from rasa_ctxres.models.thesis import BIGRAM, END_TO_END, NOUN_PHRASE, WITH_PAD, WITHOUT_PAD, WORD_TYPES
from rasa_ctxres.models.thesis.bigram import Bigrams
from rasa_ctxres.models.thesis.lexicon import Lexicon, Token, tokenize
from rasa_ctxres.models.thesis.networks import Network, word_embedding
from rasa_ctxres.models.thesis.storage import Trained

_LONGEST_SENTENCE = 25  # words, as in the thesis
_FEWEST_SAMPLES = 10
_SHARE_OF_TIME = {NOUN_PHRASE: 18, "location": 6, "person": 6, "time": 4}
_SHARE_OF_TIME |= {WITHOUT_PAD: 19, WITH_PAD: 21, END_TO_END: 26}
# One sentence in this many is kept from the networks, to choose each one's best weights.
_VALIDATION_EVERY, _VALIDATION_SAMPLES = 25, 1500
_LEAST_FOR_VALIDATION = 2000
# All four detectors read every message, so each must pass over the others' pronouns.
_OTHER_PRONOUNS = 0.08
_FEWEST_STEPS = 150


class Material(NamedTuple):
    lexicon: Lexicon
    texts: list[list[Token]]
    training: dict[str, Dataset]
    validation: dict[str, Dataset]


def most_sentences(minutes: float) -> int:
    """A short run could not learn from more, and would spend its time on tagging them."""
    return max(2000, int(6000 * minutes))


def usable(language: Language, sentence: Sentence) -> bool:
    return 0 < len(tokenize(language, sentence.text)) <= _LONGEST_SENTENCE


def prepare(language: Language, sentences: Sequence[Sentence]) -> Material:
    """`sentences` are usable, and in random order."""
    tokens = [tokenize(language, sentence.text) for sentence in sentences]
    lexicon = build_lexicon(language, tokens)
    sampler = Sampler(lexicon, seed=0)
    held = len(sentences) // _VALIDATION_EVERY if len(sentences) >= _LEAST_FOR_VALIDATION else 0
    training, validation = sampler.datasets(sentences[held:]), sampler.datasets(sentences[:held])
    if (found := len(training[NOUN_PHRASE].positive)) < _FEWEST_SAMPLES:
        raise InputError(
            f"{len(sentences)} complete sentences of up to {_LONGEST_SENTENCE} words gave {found} samples "
            f"with a noun phrase, and training needs {_FEWEST_SAMPLES}; "
            f"add sentences in the language {language.code!r}"
        )
    texts = [lexicon.spelt(some) for some in tokens[held:]]
    return Material(lexicon, texts, training, validation)


def train(
    material: Material,
    names: Sequence[str],
    seconds: float,
    report: Callable[[str], None],
    most_passes: float = float("inf"),
    work: Path | None = None,
) -> Trained:
    """With `work`, each network keeps a checkpoint there, and a second call goes on from it."""
    keras.utils.set_random_seed(0)
    start = time.monotonic()
    vectors = _vectors(material, int(np.clip(seconds / 30, 5, 20)), work)
    embedding = word_embedding(vectors)
    parts: dict[str, Any] = {BIGRAM: Bigrams(map(material.lexicon.encode, material.texts))}
    seconds -= time.monotonic() - start
    waiting = [name for name in names if name != BIGRAM]
    while waiting:
        share = _SHARE_OF_TIME[waiting[0]] / sum(_SHARE_OF_TIME[name] for name in waiting)
        name, start = waiting.pop(0), time.monotonic()
        network = parts[name] = Network(name, embedding, len(material.lexicon.tags))
        if name in WORD_TYPES and (first := next(n for n in names if n in WORD_TYPES)) != name:
            # People, places and times have few samples, and much of finding a gap is common to all types.
            network.assign(parts[first].arrays())
        word_type = name if name in WORD_TYPES else NOUN_PHRASE
        size = len(material.training[word_type].positive)
        budget = Budget(seconds * share, max(_FEWEST_STEPS, most_passes * size / BATCH))
        judge = partial(_judge, network, mixed(material.validation[word_type], word_type))
        batches = _batches(network, material.training, word_type)
        fitted = fit(network, batches, budget, judge, work and work / f"{name}.safetensors")
        seconds -= max(fitted.seconds, time.monotonic() - start)
        checked = f", {fitted.score:.1f}% right on sentences kept aside" if fitted.score else ""
        advice = "; too few to learn well, so allow more minutes" if fitted.steps < _FEWEST_STEPS else ""
        report(f"{name}: {size} samples with a gap, {fitted.steps} steps{checked}{advice}")
    return Trained(material.lexicon, vectors, parts)


def _vectors(material: Material, passes: int, work: Path | None) -> np.ndarray:
    if work and (work / "vectors.npy").exists():
        return np.load(work / "vectors.npy")
    vectors = train_vectors(material.lexicon, material.texts, passes, seed=0)
    if work:
        np.save(work / "partial.npy", vectors)
        (work / "partial.npy").replace(work / "vectors.npy")
    return vectors


def _judge(network: Network, samples: list[Sample]) -> float:
    samples = samples[:_VALIDATION_SAMPLES]
    scores = [scoring.detection(network, samples).accuracy] if network.detects else []
    return float(np.mean(scores + (scoring.top_three(network, samples)[:1] if network.ranks else [])))


def _batches(network: Network, datasets: Mapping[str, Dataset], word_type: str) -> Iterator[list[Sample]]:
    negative, ellipsis, coreference = datasets[word_type]
    others = [
        Sample(s.sentence) for name in datasets if name != word_type for s in datasets[name].coreference
    ]
    # With no word of its type in the sentences, a detector learns to find none.
    pools = [negative or datasets[NOUN_PHRASE].negative, ellipsis, coreference, others]
    shares = [*SHARES[word_type], _OTHER_PRONOUNS * sum(SHARES[word_type])]
    if not network.detects:
        pools, shares = pools[1:3], shares[1:3]
    shares = [share * bool(pool) for pool, share in zip(pools, shares, strict=True)]
    dice = random.Random()
    while True:
        drawn = [dice.choice(pool) for pool in dice.choices(pools, shares, k=8 * BATCH)]
        # Like lengths save the decoder work, but would make a ranker's negatives less than random.
        if not network.ranks:
            drawn.sort(key=lambda sample: len(sample.sentence.words))
        yield from dice.sample([drawn[k : k + BATCH] for k in range(0, len(drawn), BATCH)], 8)
