"""Finds the steps that turn a message into its rewrite, which are the network's labels."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

import numpy as np

from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.examples import EDIT_KINDS, Example
from rasa_ctxres.models.editing import characters, source_of
from rasa_ctxres.models.layout import (
    FILL,
    MAX_DELETED_TOKENS,
    MAX_STEPS,
    NULL_SPAN,
    SWAP,
    Layout,
    Span,
    Step,
)
from rasa_ctxres.models.vocabulary import Vocabulary
from rasa_ctxres.resolution import KINDS, TYPES

_Path = tuple[float, tuple[Step, ...]]
_NO_PATH: _Path = (float("inf"), ())


def align(vocabulary: Vocabulary, layout: Layout, example: Example) -> list[Step] | None:
    """The cheapest steps, or None if copying from this history cannot give the rewrite."""
    if example.rewrite == example.message:
        return []
    steps = _find_steps(vocabulary, layout, example)
    return [_labelled(vocabulary.language, layout, step, EDIT_KINDS[example.kind]) for step in steps] or None


def can_copy(vocabulary: Vocabulary, layout: Layout, example: Example) -> bool:
    return bool(_find_steps(vocabulary, layout, example))


def _find_steps(vocabulary: Vocabulary, layout: Layout, example: Example) -> list[Step]:
    target = "".join(token.text for token in vocabulary.split(example.rewrite))
    swap = _find_swap(vocabulary.language, layout, target) if example.kind == "substitution" else None
    steps = [swap] if swap else _find_fills(vocabulary.language, layout, target)
    return steps if len(steps) <= MAX_STEPS else []


def occurrences(layout: Layout, step: Step) -> list[Span]:
    """Every span that gives the same text as the step's own."""
    start, end = step.span
    if step.span == NULL_SPAN:
        return [NULL_SPAN]
    allowed, text, width = layout.candidates(step.action), layout.folded_text(step.span), end - start
    request = layout.segments[layout.owners[start]].text
    return [
        (k, k + width)
        for k in np.flatnonzero(layout.ids[: -width or None] == layout.ids[start]).tolist()
        if allowed[k, k + width]
        and layout.folded_text((k, k + width)) == text
        and (step.action == FILL or layout.segments[layout.owners[k]].text == request)
    ]


def _labelled(language: Language, layout: Layout, step: Step, kind: str) -> Step:
    deletes = step.gap[0] < step.gap[1]
    if kind == "coreference" and not deletes:
        kind = "ellipsis"
    if kind == "conjunctive" and step.span[1] - step.span[0] > language.words["longest_phrase"]:
        name = "clause"
    else:
        replaced = layout.message.text[slice(*characters(layout, step.gap))] if step.action == FILL else ""
        source = source_of(layout, step.span)
        name = language.type_of(source.text if source else "", replaced)
    return step._replace(kind=KINDS.index(kind), type=TYPES.index(name))


def _without_closing_marks(text: str) -> str:
    return text.rstrip("?!.。~,…")


def _find_swap(language: Language, layout: Layout, target: str) -> Step | None:
    target = _without_closing_marks(target)
    values = np.argwhere(layout.gaps(None)[SWAP]) + layout.message_start
    allowed = layout.candidates(SWAP)
    for start, end in sorted(values.tolist(), key=lambda value: value[0] - value[1]):
        value = layout.folded_text((start, end))
        prefix, found, suffix = target.partition(value)
        if not found or not (prefix or suffix):
            continue
        for part, first in reversed(list(zip(layout.segments[:-1], layout.firsts, strict=False))):
            request = _without_closing_marks("".join(token.text for token in part.tokens))
            if not (part.is_user and request.startswith(prefix) and request.endswith(suffix)):
                continue
            offsets = np.cumsum([0] + [len(token.text) for token in part.tokens]).tolist()
            if len(prefix) in offsets and len(request) - len(suffix) in offsets:
                old = first + offsets.index(len(prefix)), first + offsets.index(len(request) - len(suffix))
                if allowed[old]:
                    return _tightened(language, layout, Step(SWAP, (start, end), old))
    return None


def _tightened(language: Language, layout: Layout, step: Step) -> Step:
    """Leaves a shared 的 out of both values, so that the ranker always compares bare names."""
    (start, end), (old_start, old_end) = step.gap, step.span
    possessive = language.words["possessive"]
    shared = layout.tokens[end - 1].text == layout.tokens[old_end - 1].text == possessive
    if shared and end - start > 1 and old_end - old_start > 1:
        return Step(SWAP, (start, end - 1), (old_start, old_end - 1))
    return step


def _pieces(layout: Layout, target: str) -> dict[int, dict[int, Span]]:
    """For each offset of the target: the offsets that one copied span can reach, with its latest place."""
    allowed = layout.candidates(FILL)
    starts = defaultdict(list)
    for k, token in enumerate(layout.tokens[: layout.message_start]):
        starts[token.text[:1]].append(k)
    pieces: dict[int, dict[int, Span]] = defaultdict(dict)
    for offset, character in enumerate(target):
        for start in starts[character]:
            end, reached = start, offset
            while (text := layout.tokens[end].text) and target.startswith(text, reached):
                end, reached = end + 1, reached + len(text)
                if allowed[start, end]:
                    pieces[offset][reached] = (start, end)
    return pieces


def _find_fills(language: Language, layout: Layout, target: str) -> list[Step]:
    pieces = _pieces(layout, target)
    possessive = language.words["possessive"]
    last = len(layout) - 1

    numbered = list(enumerate(word.replace(" ", "") for word in ["", *language.function_words]))

    @cache
    def words_at(offset: int) -> list[tuple[int, str]]:
        return [(number, word) for number, word in numbered if target.startswith(word, offset)]

    @cache
    def insertions(offset: int) -> list[tuple[float, int, Span, int, int]]:
        """Cost, word before, span, word after and the offset reached, for all that one step can write."""
        found = []
        for before, first_word in words_at(offset):
            start = offset + len(first_word)
            for end, span in [(start, NULL_SPAN), *pieces[start].items()]:
                for after, last_word in words_at(end):
                    if span == NULL_SPAN and before and not after:
                        continue
                    # A name is copied bare and its 的 added, even where the history has both together.
                    cost = 0.05 * bool(before) + (-0.01 if last_word == possessive else 0.05 * bool(after))
                    cost += 0.2 * (span != NULL_SPAN and target.startswith(possessive, start))
                    found.append((cost, before, span, after, end + len(last_word)))
        return found

    @cache
    def write(k: int, offset: int, deleted: bool) -> _Path:
        options = [_NO_PATH]
        for cost, before, span, after, reached in insertions(offset):
            if deleted or reached > offset:
                rest_cost, rest = finish(k, reached, may_delete=False)
                if rest_cost < _NO_PATH[0]:
                    options.append((1 + cost + rest_cost, (Step(FILL, (k, k), span, before, after), *rest)))
        return min(options, key=lambda path: round(path[0], 4))

    @cache
    def finish(k: int, offset: int, may_delete: bool) -> _Path:
        token = layout.tokens[k]
        if k == last and offset == len(target):
            return 0.0, ()
        options = [_NO_PATH]
        for end in range(k, min(k + MAX_DELETED_TOKENS * may_delete, last) + 1):
            if not (token.joined or layout.tokens[end].joined):
                cost, steps = write(end, offset, end > k)
                if steps:
                    options.append((cost + 0.15 * (end - k), (steps[0]._replace(gap=(k, end)), *steps[1:])))
        if k < last and target.startswith(token.text, offset):
            options.append(finish(k + 1, offset + len(token.text), may_delete=True))
        return min(options, key=lambda path: round(path[0], 4))

    return list(finish(layout.message_start, 0, may_delete=True)[1])
