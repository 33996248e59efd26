"""Packs dialogues into batches for the Keras network.

A dialogue's turns are encoded once. Each of its messages is a branch that sees the turns before it, so one
more example costs only its own few tokens.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rasa_ctxres.dialogue import WINDOW
from rasa_ctxres.learning.alignment import align, occurrences
from rasa_ctxres.learning.examples import Dialogue
from rasa_ctxres.models.layout import FILL, NULL_SPAN, Layout, Segment, Step, segment
from rasa_ctxres.models.vocabulary import Vocabulary

ROW_TOKENS = 320

Batch = dict[str, Any]


class Branch(NamedTuple):
    position: int
    layout: Layout
    steps: list[Step]


class Tree(NamedTuple):
    turns: list[Segment]
    branches: list[Branch]

    @property
    def size(self) -> int:
        parts = self.turns + [branch.layout.message for branch in self.branches]
        return 1 + sum(len(part.tokens) + 1 for part in parts)


def grow_trees(vocabulary: Vocabulary, dialogue: Dialogue, row_tokens: int = ROW_TOKENS) -> Iterator[Tree]:
    """The dialogue as trees that each fit a row. Examples that copying cannot reach are left out."""
    examples = sorted(dialogue.examples, key=lambda example: example.position)
    if not examples:
        return
    first = max(0, examples[0].position - WINDOW)
    turns = [segment(vocabulary, turn) for turn in dialogue.turns[first : examples[-1].position]]
    messages = [Segment(True, example.message, vocabulary.split(example.message)) for example in examples]
    if 1 + sum(len(part.tokens) + 1 for part in turns + messages) > row_tokens:
        if half := len(examples) // 2:
            yield from grow_trees(vocabulary, replace(dialogue, examples=examples[:half]), row_tokens)
            yield from grow_trees(vocabulary, replace(dialogue, examples=examples[half:]), row_tokens)
        return
    branches = []
    for example, message in zip(examples, messages, strict=True):
        position = example.position - first
        layout = Layout(vocabulary, turns[max(0, position - WINDOW) : position], message)
        if message.tokens and (steps := align(vocabulary, layout, example)) is not None:
            branches.append(Branch(position, layout, steps))
    if branches:
        yield Tree(turns[: branches[-1].position], branches)


def pack_rows(
    trees: Sequence[Tree], generator: random.Random, row_tokens: int = ROW_TOKENS
) -> list[list[Tree]]:
    """Fills rows almost to the last token, and shuffles them."""
    by_size: list[list[Tree]] = [[] for _ in range(row_tokens + 1)]
    for tree in generator.sample(list(trees), len(trees)):
        by_size[tree.size].append(tree)
    rows = []
    while any(by_size):
        row, room = [], row_tokens
        while size := next((size for size in range(room, 0, -1) if by_size[size]), 0):
            row.append(by_size[size].pop())
            room -= size
        rows.append(row)
    generator.shuffle(rows)
    return rows


def make_batch(vocabulary: Vocabulary, rows: Sequence[Sequence[Tree]], generator: random.Random) -> Batch:
    """`tokens` and `visible` for the encoder, and the examples in two `groups`, the short and the long."""
    width = max(sum(tree.size for tree in row) for row in rows)
    tokens = np.zeros((len(rows), width, 3), dtype=np.int32)
    visible = np.tile(np.eye(width, dtype=bool), (len(rows), 1, 1))
    placed = []
    for number, row in enumerate(rows):
        offset = 0
        for tree in row:
            block = slice(offset, offset + tree.size)
            places = _lay_out(vocabulary, tree, tokens[number, block], visible[number, block, block])
            placed += [(b, p + number * width + offset) for b, p in zip(tree.branches, places, strict=True)]
            offset += tree.size
    placed.sort(key=lambda item: len(item[1]))
    groups = [_group(part or placed, generator) for part in _split_by_length(placed)]
    return {"tokens": tokens, "visible": visible, "groups": groups}


def _split_by_length(placed: list[tuple[Branch, np.ndarray]]) -> list[list[tuple[Branch, np.ndarray]]]:
    """Splits where padding each half to its longest example wastes least."""
    lengths = [len(places) for _, places in placed]
    padded = {k: k * lengths[k - 1] + (len(lengths) - k) * lengths[-1] for k in range(1, len(lengths))}
    split = min(padded, key=padded.__getitem__, default=1)
    return [placed[:split], placed[split:]]


def _lay_out(vocabulary: Vocabulary, tree: Tree, tokens: np.ndarray, visible: np.ndarray) -> list[np.ndarray]:
    """Writes a tree into its part of a row. Returns, for each branch, where its layout's tokens are."""
    ids, starts = [vocabulary.opening_id], [1]
    for index, turn in enumerate(tree.turns):
        ids += [*(token.id for token in turn.tokens), vocabulary.separator_id]
        visible[starts[-1] if index else 0 : len(ids), : len(ids)] = True
        starts.append(len(ids))
    tokens[: len(ids), 0], tokens[: len(ids), 1] = ids, range(len(ids))
    offset, places = len(ids), []
    for position, layout, _ in tree.branches:
        message, seen = layout.ids[layout.message_start :], starts[position]
        own = slice(offset, offset + len(message))
        tokens[own, 0], tokens[own, 1], tokens[own, 2] = message, range(seen, seen + len(message)), 1
        visible[own, :seen] = visible[own, own] = True
        places.append(np.r_[0, starts[max(0, position - WINDOW)] : seen, own])
        offset = own.stop
    return places


def _stack(arrays: Sequence[np.ndarray], shape: tuple[int, ...], dtype: type) -> np.ndarray:
    stacked: np.ndarray = np.zeros((len(arrays), *shape), dtype=dtype)
    for padded, array in zip(stacked, arrays, strict=True):
        padded[tuple(slice(size) for size in array.shape)] = array
    return stacked


def _group(placed: Sequence[tuple[Branch, np.ndarray]], generator: random.Random) -> Batch:
    """Tensors for some examples, their decisions (steps and stops), and their steps alone.

    Per example: `places` in the batch, `features`, the `message` span and its `boundaries`, `needs_rewrite`.
    Per decision: `owners` (its example), `allowed_gaps`, `right_gap`, and which steps came `earlier`.
    Per step: `editing` (its decision), `actions`, `gaps`, `spans`, `labels`, `allowed_spans`, `right_spans`,
    and the tokens already `copied`.
    """
    layouts = [branch.layout for branch, _ in placed]
    length = max(map(len, layouts))
    size = max(len(layout) - layout.message_start for layout in layouts)
    owners, allowed_gaps, right_gap, earlier = [], [], [], []
    editing: list[int] = []
    steps, allowed_spans, right_spans, copied = [], [], [], []
    for owner, ((_, layout, wanted), _) in enumerate(placed):
        done: list[Step] = []
        for step in [*wanted, None] if not wanted or wanted[0].action == FILL else wanted:
            owners.append(owner)
            allowed_gaps.append(layout.gaps(done[-1].gap[1] if done else None))
            earlier.append(range(len(editing) - len(done), len(editing)))
            if step is None:
                right_gap.append(0)
                break
            start, end = (boundary - layout.message_start for boundary in step.gap)
            right_gap.append(1 + (step.action * size + start) * size + end)
            editing.append(len(owners) - 1)
            right = occurrences(layout, step)
            right_spans.append(np.zeros((len(layout), len(layout)), dtype=bool))
            right_spans[-1][tuple(zip(*right, strict=True))] = True
            allowed_spans.append(layout.candidates(step.action))
            copied.append(layout.copied([earlier_step.span for earlier_step in done]))
            done.append(step._replace(span=generator.choice(right or [NULL_SPAN])))
        steps += done
    message = np.array([(layout.message_start, len(layout) - 1) for layout in layouts], dtype=np.int32)
    return {
        "places": _stack([places for _, places in placed], (length,), np.int32),
        "features": _stack([layout.features() for layout in layouts], (length, 4), np.int32),
        "message": message,
        "boundaries": np.minimum(message[:, :1] + np.arange(size, dtype=np.int32), message[:, 1:]),
        "needs_rewrite": np.array([bool(branch.steps) for branch, _ in placed], dtype=np.float32),
        "owners": np.array(owners, dtype=np.int32),
        "allowed_gaps": _stack(allowed_gaps, (2, size, size), bool),
        "right_gap": np.array(right_gap, dtype=np.int32),
        "earlier": np.array([[k in seen for k in range(len(steps))] for seen in earlier], dtype=np.float32),
        "editing": np.array(editing, dtype=np.int32),
        "actions": np.array([step.action for step in steps], dtype=np.int32),
        "gaps": np.array([step.gap for step in steps], dtype=np.int32).reshape(-1, 2),
        "spans": np.array([step.span for step in steps], dtype=np.int32).reshape(-1, 2),
        "labels": np.array([step[3:] for step in steps], dtype=np.int32).reshape(-1, 4),
        "allowed_spans": _stack(allowed_spans, (length, length), bool),
        "right_spans": _stack(right_spans, (length, length), bool),
        "copied": _stack(copied, (length,), np.float32),
    }
