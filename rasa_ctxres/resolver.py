"""Runs the steps in order: guards, lists, model, threshold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rasa_ctxres.dialogue import CHAIN_REACH, USER, WINDOW, Turn, is_payload, readable_text
from rasa_ctxres.models.seam import Candidate, Gap, Model, Proposal
from rasa_ctxres.picks import Picker
from rasa_ctxres.resolution import Resolution, apply_edits, compose, left_alone

MAX_MESSAGE_LENGTH = 120
# The confidence in a pick from a list, and from one in a sentence when counting and the model agree.
_EXACT_PICK, _PROSE_PICK = 0.97, 0.9
_LEAST_DETECTED = 0.4


class Resolver:
    """Rewrites messages against their history. It keeps no state, and threads may share one."""

    def __init__(self, _model: Model, _picker: Picker, _threshold: float) -> None:
        """Private: use `Resolver.load`."""
        self._model, self._picker, self._threshold = _model, _picker, _threshold

    @classmethod
    def load(cls, model: str | Path, *, threshold: float | None = None) -> Resolver:
        """Loads a preset by name ("zh") or a model folder. `threshold` replaces the model's own."""
        # Imported here so that importing the package stays quick.
        from rasa_ctxres.models import folder, loading

        check_threshold(threshold)
        path = folder.locate(model)
        config = folder.read_config(path)
        threshold = config["threshold"] if threshold is None else threshold
        return cls(*loading.load(path, config), threshold)

    def resolve(self, message: str, history: Sequence[Turn] = ()) -> Resolution:
        """`history` is oldest first. Its user turns that have no `rewrite` are resolved first."""
        return self._explain(message, history)[0]

    def _explain(
        self, message: str, history: Sequence[Turn]
    ) -> tuple[Resolution, list[Turn], list[Proposal]]:
        """The resolution, with the turns that were read and every proposal."""
        if not isinstance(message, str):
            raise TypeError(f"message must be a string, not {message!r}")
        if reason := guard(message):
            return left_alone(message, reason), [], []
        window = self._resolved_window(history)
        resolution, proposals = self._decide(message, window)
        return resolution, window, proposals

    def _resolved_window(self, history: Sequence[Turn]) -> list[Turn]:
        turns = [history[index] for index in range(max(0, len(history) - CHAIN_REACH), len(history))]
        if strays := [turn for turn in turns if not isinstance(turn, Turn)]:
            raise TypeError(f"history must hold Turn objects, such as Turn('user', 'hi'), not {strays[0]!r}")
        pending, needed_from = [], len(turns) - WINDOW
        for index in reversed(range(len(turns))):
            if index >= needed_from and turns[index].speaker == USER and turns[index].rewrite is None:
                pending.append(index)
                needed_from = index - WINDOW
        for index in reversed(pending):
            turn = turns[index]
            if not guard(turn.text):
                resolution, _ = self._decide(turn.text, turns[max(0, index - WINDOW) : index])
                turns[index] = replace(turn, rewrite=resolution.rewrite)
        return turns[-WINDOW:]

    def _decide(self, message: str, window: list[Turn]) -> tuple[Resolution, list[Proposal]]:
        if not any(readable_text(turn).strip() for turn in window):
            return left_alone(message, "no_history"), []
        # Rasa would take a rewrite that starts with a slash for a command.
        proposals = [
            p for p in self._propose(message, window) if not is_payload(apply_edits(message, p.edits))
        ]
        if not proposals:
            return left_alone(message, "complete"), []
        best = proposals[0]
        if best.confidence < self._threshold:
            return left_alone(message, "unsure", best.confidence), proposals
        rewrite = apply_edits(message, best.edits)
        return Resolution(message, rewrite, True, best.confidence, None, best.edits), proposals

    def _propose(self, message: str, window: list[Turn]) -> list[Proposal]:
        proposals = self._model.propose(window, message)
        pick = self._picker.pick(window, message)
        # The detector has a veto, because 第一个 in 第一个登月的人是谁 picks nothing from any list.
        if pick is None or not (pick.is_bare or pick.detected(proposals) >= _LEAST_DETECTED):
            return proposals
        if not pick.is_exact:
            # Counting says which item, and the model says where its name starts and ends.
            if agreeing := next(filter(pick.is_copied_by, proposals), None):
                return [replace(agreeing, confidence=max(agreeing.confidence, _PROSE_PICK))]
            return proposals
        types = [edit.type for p in proposals[:1] for edit in p.edits if edit.type not in (None, "clause")]
        edit = replace(pick.edit, type=next(iter(types), pick.edit.type))
        gaps = (Gap(edit.start, edit.end, False, 1.0, (Candidate(edit.sources[0], 1.0),)),)
        # With the item named, 第三个呢 is still a substitution.
        for further in self._model.propose(window, apply_edits(message, [edit]))[:1]:
            if further.confidence >= self._threshold and (edits := compose(edit, further.edits)):
                return [Proposal(edits, min(further.confidence, _EXACT_PICK), gaps)]
        return [Proposal((edit,), _EXACT_PICK, gaps)]


def guard(message: str) -> str | None:
    """Why a message is never rewritten, whatever its history."""
    if not message.strip():
        return "blank"
    if is_payload(message):
        return "payload"
    return "too_long" if len(message) > MAX_MESSAGE_LENGTH else None


def check_threshold(threshold: object) -> None:
    is_number = isinstance(threshold, int | float) and not isinstance(threshold, bool)
    if threshold is not None and not (is_number and 0 <= threshold <= 1):  # type: ignore[operator]
        raise ValueError(f"threshold must be a number from 0 to 1, such as 0.6, not {threshold!r}")
