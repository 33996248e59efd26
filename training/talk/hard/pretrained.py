"""The pretrained models that stand in for Google, Gigaword and OpinionFinder."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf
import transformers
from tqdm import tqdm

from rasa_ctxres.errors import InputError
from training.talk.hard.problems import Span

CAUSAL, MASKED = "openai-community/gpt2", "FacebookAI/roberta-base"
SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
_BATCH = 32
_IDS = tf.TensorSpec([None, None], tf.int32)

Row = tuple[int, ...]


def _load(name: str, kind: Any) -> tuple[Any, Any]:
    transformers.logging.set_verbosity_error()
    warnings.filterwarnings("ignore", "`resume_download` is deprecated")
    try:
        return transformers.AutoTokenizer.from_pretrained(name), kind.from_pretrained(
            name, use_safetensors=True
        )
    except OSError as error:
        raise InputError(f"cannot fetch {name} from Hugging Face: {error}") from error


def _run(name: str, function: Callable[..., Any], rows: Sequence[Row]) -> dict[Row, Any]:
    """Each distinct row once. A batch holds rows of one length, so none is padded."""
    traced = tf.function(function, input_signature=[_IDS], autograph=False)
    by_length: dict[int, list[Row]] = {}
    for row in dict.fromkeys(rows):
        by_length.setdefault(len(row), []).append(row)
    batches = [alike[k : k + _BATCH] for alike in by_length.values() for k in range(0, len(alike), _BATCH)]
    results: dict[Row, Any] = {}
    for batch in tqdm(batches, name, mininterval=30, delay=30):
        outputs = [output.numpy() for output in traced(np.array(batch, np.int32))]
        results.update(zip(batch, zip(*outputs, strict=True), strict=True))
    return results


class Searcher:
    """Gives a phrase's log probability in place of its count in a search engine."""

    def __init__(self) -> None:
        self._tokenizer, self._model = _load(CAUSAL, transformers.TFAutoModelForCausalLM)

    def continuations(self, queries: Sequence[tuple[str, str]]) -> list[np.ndarray]:
        """For each opening and its continuation, the log probability of each token of the continuation."""

        def score(ids: tf.Tensor) -> list[tf.Tensor]:
            logits = self._model(ids[:, :-1], use_cache=False).logits
            return [-tf.nn.sparse_softmax_cross_entropy_with_logits(ids[:, 1:], logits)]

        encode = self._tokenizer.encode
        parts = [([self._tokenizer.bos_token_id, *encode(a)], encode(b or ".")) for a, b in queries]
        scores = _run(CAUSAL, score, [tuple(opening + rest) for opening, rest in parts])
        return [scores[tuple(opening + rest)][0][len(opening) - 1 :] for opening, rest in parts]


class Cloze(NamedTuple):
    text: str
    blank: Span  # holds the filler to be scored
    mention: Span  # the filler's earlier mention


class Filled(NamedTuple):
    log_probabilities: np.ndarray  # of the filler's tokens
    attention: np.ndarray  # of each head, from the blank to the mention


class Filler:
    """Gives how well a phrase fills a blank in place of how often a corpus has it there."""

    def __init__(self) -> None:
        self._tokenizer, self._model = _load(MASKED, transformers.TFAutoModelForMaskedLM)

    def fill(self, clozes: Sequence[Cloze]) -> list[Filled]:
        mask = self._tokenizer.mask_token_id

        def read(ids: tf.Tensor) -> list[tf.Tensor]:
            outputs = self._model.roberta(ids, output_attentions=True)
            blanks = tf.cast(ids == mask, tf.float32)
            weights = blanks / tf.reduce_sum(blanks, axis=1, keepdims=True)
            attention = tf.einsum("bq,bhqk->bhk", weights, tf.concat(outputs.attentions, axis=1))
            return [outputs.last_hidden_state, attention]

        prepared = []
        for cloze in clozes:
            encoded = self._tokenizer(cloze.text, return_offsets_mapping=True)
            ids, offsets = np.array(encoded.input_ids), np.array(encoded.offset_mapping)
            blank, mention = (
                (offsets[:, 0] < b) & (a < offsets[:, 1]) for a, b in (cloze.blank, cloze.mention)
            )
            prepared.append((tuple(np.where(blank, mask, ids).tolist()), ids[blank], blank, mention))
        read_rows = _run(MASKED, read, [row for row, *_ in prepared])
        states = np.concatenate([read_rows[row][0][blank] for row, _, blank, _ in prepared])
        wanted = [ids for _, ids, _, _ in prepared]
        scores = np.split(
            self._log_probabilities(states, np.concatenate(wanted)), np.cumsum([*map(len, wanted)])
        )
        return [
            Filled(own, read_rows[row][1][:, mention].sum(axis=1))
            for own, (row, _, _, mention) in zip(scores[:-1], prepared, strict=True)
        ]

    def _log_probabilities(self, states: np.ndarray, ids: np.ndarray) -> np.ndarray:
        losses = [
            tf.nn.sparse_softmax_cross_entropy_with_logits(
                ids[k : k + 512], self._model.lm_head(states[None, k : k + 512])[0]
            )
            for k in range(0, len(ids), 512)
        ]
        return -np.concatenate(losses)


def sentiments(texts: Sequence[str]) -> list[float]:
    """From -1, surely negative, to 1."""
    tokenizer, model = _load(SENTIMENT, transformers.TFAutoModelForSequenceClassification)
    rows = [tuple(tokenizer.encode(text)) for text in texts]
    logits = _run(SENTIMENT, lambda ids: [model(ids).logits], rows)
    return [float(np.tanh((logits[row][0][1] - logits[row][0][0]) / 4)) for row in rows]
