"""Follows the detector's and the ranker's likely choices, step by step, to whole rewrites."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rasa_ctxres.models.fast import Reading
from rasa_ctxres.models.layout import FILL, MAX_STEPS, SWAP, Layout, Span, Step
from rasa_ctxres.resolution import KINDS

_BRANCHES = 4
# A path less likely than this is dropped, which also bounds their number.
_FLOOR = 0.025


class Decision(NamedTuple):
    step: Step
    gap_chance: float
    ranking: list[tuple[Span, float]]


class Path(NamedTuple):
    decisions: tuple[Decision, ...]
    chance: float


def search(reading: Reading) -> Iterator[Path]:
    """Every likely path that ends, the empty one first. The greediest is followed however unlikely it is."""
    return _extend(reading, Path((), 1.0), reading.first_state, is_greedy=True)


def _extend(reading: Reading, path: Path, state: np.ndarray, is_greedy: bool) -> Iterator[Path]:
    layout = reading.layout
    steps = [decision.step for decision in path.decisions]
    stop, gaps = reading.detect(state, steps[-1].gap[1] if steps else None)
    yield Path(path.decisions, path.chance * stop)
    if len(steps) == MAX_STEPS:
        return
    is_greedy = is_greedy and (not steps or gaps.max() > stop)
    for gap_rank, ((action, start, end), gap_chance) in enumerate(_best(gaps, _BRANCHES)):
        if path.chance * gap_chance < _FLOOR and not (is_greedy and gap_rank == 0):
            break
        gap = (layout.message_start + start, layout.message_start + end)
        described = reading.read_gap(action, gap)
        ranking = _ranking(layout, reading.rank(state, described, action, [step.span for step in steps]))
        for span_rank, (span, span_chance) in enumerate(ranking):
            chance = path.chance * gap_chance * span_chance
            stays_greedy = is_greedy and gap_rank == span_rank == 0
            if chance < _FLOOR and not stays_greedy:
                break
            next_state, logits = reading.choose(state, described, gap, span)
            step = Step(action, gap, span, *(int(scores.argmax()) for scores in logits))
            if action == SWAP:
                step = step._replace(kind=KINDS.index("substitution"))
            longer = Path((*path.decisions, Decision(step, gap_chance, ranking)), chance)
            yield from _extend(reading, longer, next_state, stays_greedy) if action == FILL else [longer]


def _best(chances: np.ndarray, count: int) -> list[tuple[list[int], float]]:
    flat = chances.ravel()
    likely = np.flatnonzero(flat > max(flat.max() * 1e-4, 1e-20))
    order = likely[np.argsort(-flat[likely], kind="stable")[:count]]
    places = np.transpose(np.unravel_index(order, chances.shape))
    return list(zip(places.tolist(), flat[order].tolist(), strict=True))


def _ranking(layout: Layout, chances: np.ndarray) -> list[tuple[Span, float]]:
    """Occurrences of one text are one candidate, as in training. Its likeliest occurrence stands for it."""
    spans: dict[str, Span] = {}
    totals: dict[str, float] = {}
    for (start, end), chance in _best(chances, 4 * _BRANCHES):
        text = layout.folded_text((start, end))
        spans.setdefault(text, (start, end))
        totals[text] = totals.get(text, 0.0) + chance
    return sorted(((spans[text], total) for text, total in totals.items()), key=lambda item: -item[1])[
        :_BRANCHES
    ]
