"""The lexicon and its word2vec vectors, both from the training sentences."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
from gensim.models import Word2Vec

from rasa_ctxres.languages.base import Language
from rasa_ctxres.models.thesis.lexicon import EMPTY, SPECIAL, Lexicon, Token, tokenize
from rasa_ctxres.models.thesis.networks import WORD_SIZE

_LEAST_COUNT = 3
_SCALE = 0.5


def build_lexicon(language: Language, sentences: Sequence[Sequence[Token]]) -> Lexicon:
    data = language.data("generator")
    written = [word for lists in data["references"].values() for word in lists["written"]]
    # Complete sentences may never use the pronouns that the detectors must tell apart.
    references = [t for word in (*written, *data["possessives"].values()) for t in tokenize(language, word)]
    tags = sorted({token.tag for tokens in (*sentences, references) for token in tokens})

    def lexicon_of(texts: Sequence[Sequence[Token]]) -> Lexicon:
        counts = Counter(token.text for tokens in texts for token in tokens)
        words = {word for word, count in counts.items() if count >= _LEAST_COUNT and word.isprintable()}
        return Lexicon(language, [*SPECIAL, *sorted(words | {t.text for t in references})], [*SPECIAL, *tags])

    whole_words = lexicon_of(sentences)
    return lexicon_of([whole_words.spelt(tokens) for tokens in sentences])


def train_vectors(
    lexicon: Lexicon, sentences: Sequence[Sequence[Token]], passes: int, seed: int
) -> np.ndarray:
    texts = [[token.text for token in tokens] for tokens in sentences]
    model = Word2Vec(texts, vector_size=WORD_SIZE, sg=1, window=8, min_count=1, epochs=passes, seed=seed)
    centre = model.wv.vectors.mean(axis=0)
    vectors = np.random.default_rng(seed).normal(size=(len(lexicon.words), WORD_SIZE))
    for index, word in enumerate(lexicon.words):
        if word in model.wv and model.wv.get_vecattr(word, "count") >= _LEAST_COUNT:
            vectors[index] = model.wv[word] - centre
    vectors *= _SCALE / (vectors.std(axis=1, keepdims=True) + 1e-9)
    vectors[EMPTY] = 0
    # Rounded as the folder stores them, so that what is trained is what is served.
    return vectors.astype(np.float16).astype(np.float32)
