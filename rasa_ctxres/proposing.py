"""Puts the model's proposals together with what counting gives: a bot's known values, and lists."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.models.seam import Candidate, Gap, Proposal
from rasa_ctxres.resolution import apply_edits, compose

if TYPE_CHECKING:
    from rasa_ctxres.models.loading import Loaded

# The confidence in a pick from a list, and from one in a sentence when counting and the model agree.
_EXACT_PICK, _PROSE_PICK = 0.97, 0.9
_KNOWN_VALUE = 0.95
_LEAST_DETECTED = 0.4


def propose(loaded: Loaded, message: str, window: list[Turn], threshold: float) -> list[Proposal]:
    proposals = _propose(loaded, message, window)
    pick = loaded.picker.pick(window, message)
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
    for further in _propose(loaded, apply_edits(message, [edit]), window)[:1]:
        if further.confidence >= threshold and (edits := compose(edit, further.edits)):
            return [Proposal(edits, min(further.confidence, _EXACT_PICK), gaps)]
    return [Proposal((edit,), _EXACT_PICK, gaps)]


def _propose(loaded: Loaded, message: str, window: list[Turn]) -> list[Proposal]:
    if edits := loaded.language.fit_all(message, loaded.knowledge.swap(message, window), is_swap=True):
        return [Proposal(edits, _KNOWN_VALUE)]
    return loaded.model.propose(window, message)
