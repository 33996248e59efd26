"""A message and its history as one row of tokens: [CLS] turn [SEP] turn [SEP] ... message [SEP].

Boundary k lies before token k, and a span is a pair of boundaries. Training and inference share this file.
"""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rasa_ctxres.dialogue import USER, WINDOW, Turn, readable_text
from rasa_ctxres.models.vocabulary import Token, Vocabulary

MAX_TURN_TOKENS = 96
MAX_HISTORY_TOKENS = 192
MAX_SPAN_TOKENS = 28
MAX_DELETED_TOKENS = 8
MAX_STEPS = 4

# The detector's two actions: fill a gap of the message, or swap a value of it into an earlier request.
FILL, SWAP = 0, 1
NULL_SPAN = (0, 0)

# How many values each column of `Layout.features` takes.
FEATURE_SIZES = (2 * (WINDOW + 1), 3, 2, 2)

Span = tuple[int, int]


class Segment(NamedTuple):
    """The tokens of one turn. If its middle was cut out, `cut` is the index at which its tail starts."""

    is_user: bool
    text: str
    tokens: list[Token]
    cut: int | None = None


def segment(vocabulary: Vocabulary, turn: Turn) -> Segment:
    text = readable_text(turn)
    reach = 10 * MAX_TURN_TOKENS
    if len(text) <= 2 * reach:
        tokens = vocabulary.split(text)
    else:  # only the two ends will be kept, so a huge reply costs no more than a long one
        shift = len(text) - reach
        tail = [t._replace(start=t.start + shift, end=t.end + shift) for t in vocabulary.split(text[shift:])]
        head = vocabulary.split(text[:reach])
        return _shorten(Segment(turn.speaker == USER, text, head + tail, len(head)), MAX_TURN_TOKENS)
    return _shorten(Segment(turn.speaker == USER, text, tokens), MAX_TURN_TOKENS)


def _shorten(whole: Segment, limit: int) -> Segment:
    """Keeps the start, which holds the answer, and the end, which holds the offer or the question."""
    if len(whole.tokens) <= limit:
        return whole
    cut = len(whole.tokens) if whole.cut is None else whole.cut
    head = whole.tokens[: min(limit - limit // 3, cut)]
    tail = whole.tokens[whole.cut or 0 :][-(limit // 3) :]
    return whole._replace(tokens=head + tail, cut=len(head))


def within_budget(history: Sequence[Segment]) -> list[Segment]:
    """Shortens the longest turns until the history fits, which bounds the time per message."""
    limit = MAX_TURN_TOKENS
    while sum(min(len(turn.tokens), limit) for turn in history) > MAX_HISTORY_TOKENS:
        limit -= 1
    return [_shorten(turn, limit) for turn in history]


class Layout:
    def __init__(self, vocabulary: Vocabulary, history: Sequence[Segment], message: Segment) -> None:
        self.segments = [*history, message]
        self.message = message
        self.tokens = [Token(vocabulary.opening_id, 0, 0, "")]
        self.firsts: list[int] = []  # where each segment starts
        owners = [0]
        for index, part in enumerate(self.segments):
            self.firsts.append(len(self.tokens))
            self.tokens += [*part.tokens, Token(vocabulary.separator_id, len(part.text), len(part.text), "")]
            owners += [index] * (len(part.tokens) + 1)
        self.owners = np.array(owners)
        self.ids = np.array([token.id for token in self.tokens])
        self.message_start = self.firsts[-1]
        self._cuttable = np.array([not token.joined for token in self.tokens])

    def __len__(self) -> int:
        return len(self.tokens)

    def features(self) -> np.ndarray:
        """[tokens, 4]: turn and speaker; echo between message and history; recurs in the history; spaced."""
        texts = [[token.text for token in part.tokens] for part in self.segments]
        history_pairs = Counter(pair for text in texts[:-1] for pair in set(pairwise(text)))
        history_singles = {single for text in texts[:-1] for single in text}
        message_pairs, message_singles = set(pairwise(texts[-1])), set(texts[-1])
        rows = [(0, 0, 0, 0)]
        for index, (part, text) in enumerate(zip(self.segments, texts, strict=True)):
            distance = len(texts) - 1 - index
            place = 2 * distance + part.is_user
            pairs = message_pairs if distance else history_pairs.keys()
            singles = message_singles if distance else history_singles
            padded = ["", *text, ""]
            for k, token in enumerate(part.tokens):
                left, right = (padded[k], token.text), (token.text, padded[k + 2])
                echo = 2 if left in pairs or right in pairs else int(token.text in singles)
                recurs = history_pairs[left] > 1 or history_pairs[right] > 1
                rows.append((place, echo, recurs, token.spaced))
            rows.append((place, 0, 0, 0))
        return np.array(rows, dtype=np.int32)

    def candidates(self, action: int) -> np.ndarray:
        """[tokens, tokens]: the spans of the history that the ranker may pick."""
        allowed = np.zeros((len(self), len(self)), dtype=bool)
        for part, first in zip(self.segments[:-1], self.firsts, strict=False):
            if action == SWAP and (not part.is_user or part.cut is not None):
                continue
            edges = [0, len(part.tokens)] if part.cut is None else [0, part.cut, len(part.tokens)]
            for start, end in pairwise(edges):
                block = slice(first + start, first + end + 1)
                allowed[block, block] |= _band(end - start + 1, 1, MAX_SPAN_TOKENS)
        allowed &= np.outer(self._cuttable, self._cuttable)
        if action == FILL:  # an emoji beside a name is no part of it
            is_plain = np.array([not _is_emoji(token.text) for token in self.tokens])
            allowed &= np.outer(is_plain, np.roll(is_plain, 1))
        allowed[NULL_SPAN] = action == FILL
        return allowed

    def gaps(self, after: int | None) -> np.ndarray:
        """[2, boundaries, boundaries] of the message: what the detector may pick after an edit."""
        cuttable = self._cuttable[self.message_start :]
        size = len(cuttable)
        allowed = np.stack([_band(size, 0, MAX_DELETED_TOKENS), _band(size, 1, MAX_SPAN_TOKENS)])
        allowed &= np.outer(cuttable, cuttable)
        # A swap drops what stands around its value, so that must be short; and it is the whole rewrite.
        allowed[SWAP, MAX_DELETED_TOKENS + 1 :] = False
        allowed[SWAP, :, : max(0, size - 1 - MAX_DELETED_TOKENS)] = False
        if after is not None:
            allowed[SWAP] = False
            allowed[FILL, : after - self.message_start] = False
        return allowed

    def copied(self, spans: Sequence[Span]) -> np.ndarray:
        """[tokens]: 1 where a token is like one that an earlier step has copied."""
        copied = {token.id for start, end in spans for token in self.tokens[start:end]}
        return np.array([token.id in copied for token in self.tokens], dtype=np.float32)

    def folded_text(self, span: Span) -> str:
        return "".join(token.text for token in self.tokens[span[0] : span[1]])


def _is_emoji(text: str) -> bool:
    return text >= "\u2600" and unicodedata.category(text[0]) == "So"  # ℃ and ™ come earlier


def _band(size: int, narrowest: int, widest: int) -> np.ndarray:
    return np.tri(size, k=widest, dtype=bool) & ~np.tri(size, k=narrowest - 1, dtype=bool)


class Step(NamedTuple):
    """One decision. FILL puts `span` in place of `gap`; SWAP puts `gap` in place of `span` in its request."""

    action: int
    gap: Span
    span: Span
    before: int = 0  # a function word, counted from 1
    after: int = 0
    kind: int = 0
    type: int = 0
