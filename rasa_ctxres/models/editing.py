"""Turns steps over tokens into edits of the message's own characters."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from rasa_ctxres.models.layout import NULL_SPAN, SWAP, Layout, Span, Step
from rasa_ctxres.resolution import KINDS, TYPES, Edit, Source, spaced

_CLOSING_MARKS = re.compile(r"[\s?？!！.。~～,，…]*$")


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


def to_edits(layout: Layout, steps: Sequence[Step], function_words: Sequence[str]) -> tuple[Edit, ...]:
    if steps[0].action == SWAP:
        edits = _swap(layout, steps[0])
    else:
        edits = [spaced(layout.message.text, edit) for edit in _fills(layout, steps, function_words)]
    return tuple(edit for edit in edits if edit.text != layout.message.text[edit.start : edit.end])


def _fills(layout: Layout, steps: Sequence[Step], function_words: Sequence[str]) -> list[Edit]:
    words = ["", *function_words]
    edits: list[Edit] = []
    for index, step in enumerate(steps):
        source = source_of(layout, step.span)
        text = words[step.before] + (source.text if source else "") + words[step.after]
        start, end = characters(layout, step.gap)
        sources = (source,) if source else ()
        edit = Edit(start, end, text, KINDS[step.kind], TYPES[step.type] if source else None, sources)
        if index and steps[index - 1].gap[1] == step.gap[0]:
            last = edits.pop()
            text = last.text + spaced(last.text, Edit(len(last.text), len(last.text), text, edit.kind)).text
            end = end if start < end else last.end
            edit = replace(
                last, end=end, text=text, type=last.type or edit.type, sources=last.sources + sources
            )
        edits.append(edit)
    return edits


def _swap(layout: Layout, step: Step) -> list[Edit]:
    """The earlier request goes around the new value. The message keeps its own closing marks and emoji."""
    message, owner = layout.message.text, int(layout.owners[step.span[0]])
    request = layout.segments[owner].text
    value_start, value_end = characters(layout, step.gap)
    old_start, old_end = characters(layout, step.span)
    worded = [index for index, character in enumerate(message) if character.isalnum()] or [value_start]
    sides = [
        (min(worded[0], value_start), value_start, len(request) - len(request.lstrip()), old_start),
        (value_end, max(worded[-1] + 1, value_end), old_end, len(_CLOSING_MARKS.sub("", request))),
    ]
    edits = []
    for start, end, copy_start, copy_end in sides:
        if copy_start < copy_end:
            source = _source(layout, owner, copy_start, copy_end)
            edits.append(Edit(start, end, source.text, KINDS[step.kind], TYPES[step.type], (source,)))
        else:
            edits.append(Edit(start, end, "", KINDS[step.kind]))
    return edits
