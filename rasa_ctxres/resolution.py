"""What the resolver answers: edits to a message, each with the origin of its text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

FORMAT_VERSION = 1

KINDS = ("coreference", "ellipsis", "substitution", "conjunctive")
TYPES = ("person", "time", "location", "noun_phrase", "clause")


@dataclass(frozen=True)
class Source:
    """A piece of an earlier turn. `turn` counts back from the message: -1 is the turn before it."""

    turn: int
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Edit:
    """Replaces `original[start:end]` by `text`."""

    start: int
    end: int
    text: str
    kind: str
    type: str | None = None
    sources: tuple[Source, ...] = ()


@dataclass(frozen=True)
class Resolution:
    """A message with its rewrite, or with the reason why it was left alone."""

    original: str
    rewrite: str
    applied: bool
    confidence: float | None
    reason: str | None
    edits: tuple[Edit, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, as stored in parse data and printed by `ctxres rewrite`."""
        edits = [{**asdict(edit), "sources": [asdict(s) for s in edit.sources]} for edit in self.edits]
        return {"version": FORMAT_VERSION, **asdict(self), "edits": edits}


def left_alone(message: str, reason: str, confidence: float | None = None) -> Resolution:
    return Resolution(message, message, applied=False, confidence=confidence, reason=reason)


def apply_edits(message: str, edits: Sequence[Edit]) -> str:
    parts = []
    position = 0
    for edit in edits:
        if not position <= edit.start <= edit.end <= len(message):
            raise ValueError(f"edit {edit.start}:{edit.end} is out of order or outside the message")
        parts += [message[position : edit.start], edit.text]
        position = edit.end
    return "".join(parts) + message[position:]


def compose(first: Edit, later: Sequence[Edit]) -> tuple[Edit, ...] | None:
    """`first`, and edits made to its result, as edits of the original. None if one cuts into its text."""
    growth = len(first.text) - (first.end - first.start)
    before = [edit for edit in later if edit.end <= first.start]
    after = [edit for edit in later if edit.start >= first.end + growth]
    if len(before) + len(after) != len(later):
        return None
    return (*before, first, *(replace(e, start=e.start - growth, end=e.end - growth) for e in after))
