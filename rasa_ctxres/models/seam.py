"""What the resolver asks of a model, whatever its architecture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.resolution import Edit, Source


class Candidate(NamedTuple):
    source: Source | None  # None is the null candidate
    score: float


class Gap(NamedTuple):
    """One decision behind a proposal, for `ctxres explain`. In a swap the span is the new value."""

    start: int
    end: int
    is_swap: bool
    score: float
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Proposal:
    edits: tuple[Edit, ...]
    confidence: float
    gaps: tuple[Gap, ...] = ()
    evidence: tuple[float, ...] = ()  # what the confidence was computed from, so that it can be calibrated


class Model(Protocol):
    def propose(self, history: Sequence[Turn], message: str) -> list[Proposal]:
        """Proposals, the best first. None at all means that the message is complete."""
