"""Turns steps over tokens into edits of the message's own characters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rasa_ctxres.languages.base import Language
from rasa_ctxres.models.layout import NULL_SPAN, SWAP, Layout, Span, Step
from rasa_ctxres.resolution import KINDS, TYPES, Edit, Source
from rasa_ctxres.swaps import swap_edits


def source_of(layout: Layout, span: Span) -> Source | None:
    if span == NULL_SPAN:
        return None
    return _source(layout, int(layout.owners[span[0]]), *characters(layout, span))


def _source(layout: Layout, owner: int, start: int, end: int) -> Source:
    return Source(owner + 1 - len(layout.segments), start, end, layout.segments[owner].text[start:end])


def characters(layout: Layout, span: Span) -> Span:
    start, end = span
    if start < end:
        return layout.tokens[start].start, layout.tokens[end - 1].end
    offset = layout.tokens[start - 1].end if start == len(layout) - 1 else layout.tokens[start].start
    return offset, offset


def to_edits(
    language: Language, layout: Layout, steps: Sequence[Step], function_words: Sequence[str]
) -> tuple[Edit, ...]:
    is_swap = steps[0].action == SWAP
    edits = _swap(layout, steps[0]) if is_swap else _fills(language, layout, steps, function_words)
    return language.fit_all(layout.message.text, edits, is_swap)


def _fills(
    language: Language, layout: Layout, steps: Sequence[Step], function_words: Sequence[str]
) -> list[Edit]:
    words = ["", *function_words]
    edits: list[Edit] = []
    for index, step in enumerate(steps):
        source = source_of(layout, step.span)
        text = language.join(words[step.before], source.text if source else "", words[step.after])
        start, end = characters(layout, step.gap)
        sources = (source,) if source else ()
        edit = Edit(start, end, text, KINDS[step.kind], TYPES[step.type] if source else None, sources)
        if index and steps[index - 1].gap[1] == step.gap[0]:
            last = edits.pop()
            text = language.join(last.text, text)
            end = end if start < end else last.end
            edit = replace(
                last, end=end, text=text, type=last.type or edit.type, sources=last.sources + sources
            )
        edits.append(edit)
    return edits


def _swap(layout: Layout, step: Step) -> list[Edit]:
    old = _source(layout, owner := int(layout.owners[step.span[0]]), *characters(layout, step.span))
    request = layout.segments[owner].text
    return swap_edits(layout.message.text, characters(layout, step.gap), request, old, TYPES[step.type])
