"""Runs the steps in order: guards, corrections, the bot's examples, proposals, threshold."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rasa_ctxres.dialogue import CHAIN_REACH, USER, Turn, is_payload, readable_text
from rasa_ctxres.models.seam import Proposal
from rasa_ctxres.options import Options
from rasa_ctxres.proposing import propose
from rasa_ctxres.resolution import Edit, Resolution, apply_edits, left_alone

if TYPE_CHECKING:
    from rasa_ctxres.models.loading import Loaded

_REMEMBERED_TURNS = 1024


class Resolver:
    """Rewrites messages against their history. Answers depend on nothing else, so threads may share one."""

    def __init__(self, _loaded: Loaded, _options: Options) -> None:
        """Private: use `Resolver.load`."""
        self._loaded, self._options = _loaded, _options
        self._threshold = _loaded.threshold if _options.threshold is None else _options.threshold
        self._earlier_rewrites: dict[bytes, str] = {}

    @classmethod
    def load(cls, model: str | Path, *, threshold: float | None = None) -> Resolver:
        """Loads a preset by name ("zh", "en") or a model folder. `threshold` replaces the model's own."""
        return cls._open(model, Options(threshold=threshold))

    @classmethod
    def _open(cls, model: str | Path, options: Options) -> Resolver:
        # Imported here so that importing the package stays quick.
        from rasa_ctxres.models import folder, loading

        return cls(loading.load(folder.locate(model)), options)

    def resolve(self, message: str, history: Sequence[Turn] = ()) -> Resolution:
        """`history` is oldest first. Its user turns that have no `rewrite` are resolved first."""
        return self._explain(message, history)[0]

    def _explain(
        self, message: str, history: Sequence[Turn]
    ) -> tuple[Resolution, list[Turn], list[Proposal]]:
        """The resolution, with the turns that were read and every proposal."""
        if not isinstance(message, str):
            raise TypeError(f"message must be a string, not {message!r}")
        if reason := self._guard(message):
            return left_alone(message, reason), [], []
        window = self._resolved_window(history)
        resolution, proposals = self._decide(message, window)
        return resolution, window, proposals

    def _guard(self, message: str) -> str | None:
        """Why a message is never rewritten, whatever its history."""
        if not message.strip():
            return "blank"
        if is_payload(message):
            return "payload"
        return "too_long" if len(message) > self._loaded.longest_message else None

    def _resolved_window(self, history: Sequence[Turn]) -> list[Turn]:
        turns = [history[index] for index in range(max(0, len(history) - CHAIN_REACH), len(history))]
        if strays := [turn for turn in turns if not isinstance(turn, Turn)]:
            raise TypeError(f"history must hold Turn objects, such as Turn('user', 'hi'), not {strays[0]!r}")
        size = self._options.max_history_turns
        pending, needed_from = [], len(turns) - size
        for index in reversed(range(len(turns))):
            if index >= needed_from and turns[index].speaker == USER and turns[index].rewrite is None:
                pending.append(index)
                needed_from = index - size
        for index in reversed(pending):
            turn = turns[index]
            if not self._guard(turn.text):
                rewrite = self._earlier_rewrite(turn.text, turns[max(0, index - size) : index])
                turns[index] = replace(turn, rewrite=rewrite)
        return turns[-size:]

    def _earlier_rewrite(self, message: str, window: list[Turn]) -> str:
        """Remembered, since a caller that stores no rewrites brings the same turns with every message."""
        key = hashlib.sha256(ascii((message, window)).encode()).digest()
        if (rewrite := self._earlier_rewrites.get(key)) is None:
            if len(self._earlier_rewrites) >= _REMEMBERED_TURNS:
                self._earlier_rewrites.clear()
            rewrite = self._earlier_rewrites[key] = self._decide(message, window)[0].rewrite
        return rewrite

    def _decide(self, message: str, window: list[Turn]) -> tuple[Resolution, list[Proposal]]:
        if not any(readable_text(turn).strip() for turn in window):
            return left_alone(message, "no_history"), []
        knowledge = self._loaded.knowledge
        corrected = knowledge.corrections.edits(message, window, self._options.max_history_turns)
        if corrected is not None:
            return _rewritten(message, corrected, 1.0) if corrected else left_alone(message, "correction"), []
        if knowledge.is_example(message):
            return left_alone(message, "complete"), []
        proposals = propose(self._loaded, message, window, self._threshold)
        # Rasa would take a rewrite that starts with a slash for a command.
        proposals = [p for p in proposals if not is_payload(apply_edits(message, p.edits))]
        if not proposals or knowledge.has_own_subject(message, proposals[0].edits):
            return left_alone(message, "complete"), []
        best = proposals[0]
        if reason := self._objection(message, best):
            return left_alone(message, reason, best.confidence), proposals
        return _rewritten(message, best.edits, best.confidence), proposals

    def _objection(self, message: str, proposal: Proposal) -> str | None:
        if self._loaded.knowledge.forbids(message, proposal.edits):
            return "protected"
        if any(edit.kind not in self._options.kinds for edit in proposal.edits):
            return "kind_off"
        return "unsure" if proposal.confidence < self._threshold else None


def _rewritten(message: str, edits: tuple[Edit, ...], confidence: float) -> Resolution:
    return Resolution(message, apply_edits(message, edits), True, confidence, None, edits)
