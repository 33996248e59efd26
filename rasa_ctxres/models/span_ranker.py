"""The default model, behind the seam."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.languages.base import Language
from rasa_ctxres.models.confidence import UNCALIBRATED, added_content, agreement, confidence, evidence
from rasa_ctxres.models.editing import characters, source_of, to_edits
from rasa_ctxres.models.fast import FastNetwork
from rasa_ctxres.models.layout import SWAP, Layout, Segment, segment, within_budget
from rasa_ctxres.models.seam import Candidate, Gap, Proposal
from rasa_ctxres.models.search import Decision, Path, search
from rasa_ctxres.models.sizes import Sizes
from rasa_ctxres.models.vocabulary import Vocabulary
from rasa_ctxres.resolution import Edit, apply_edits

ARCHITECTURE = "span-ranker"
# A message that the detector holds this likely to be complete gets no proposals.
_PLAINLY_COMPLETE = 0.9


class SpanRanker:
    def __init__(
        self, config: Mapping[str, Any], vocabulary: Vocabulary, stored: Mapping[str, np.ndarray]
    ) -> None:
        sizes = Sizes(**config["sizes"])
        if len(vocabulary.entries) != sizes.vocabulary:
            raise ValueError(f"its vocabulary has {len(vocabulary.entries)} entries, not {sizes.vocabulary}")
        self._vocabulary = vocabulary
        self._function_words = config["function_words"]
        self._network = FastNetwork(sizes, stored)
        self._calibration = config.get("calibration", UNCALIBRATED)
        self._early_exit = config.get("early_exit", 0.0)

    def _lay_out(self, history: Sequence[Turn], message: str) -> Layout:
        turns = within_budget([segment(self._vocabulary, turn) for turn in history])
        return Layout(self._vocabulary, turns, Segment(True, message, self._vocabulary.split(message)))

    def gate(self, history: Sequence[Turn], message: str) -> float:
        """The first layers' chance that a rewrite is needed. Below `early_exit`, the rest are not run."""
        return self._network.begin(self._lay_out(history, message))[1]

    def propose(self, history: Sequence[Turn], message: str) -> list[Proposal]:
        layout = self._lay_out(history, message)
        if not layout.message.tokens:
            return []
        states, gate = self._network.begin(layout)
        if gate < self._early_exit:
            return []
        paths = search(self._network.finish(layout, states))
        complete = next(paths).chance
        return [] if complete >= _PLAINLY_COMPLETE else self._proposals(layout, paths, complete)

    def _proposals(self, layout: Layout, paths: Iterable[Path], complete: float) -> list[Proposal]:
        message = layout.message.text
        chances: dict[str, float] = defaultdict(float)
        best: dict[str, tuple[tuple[Edit, ...], Path]] = {}
        for path in sorted(paths, key=lambda path: -path.chance):
            steps = [decision.step for decision in path.decisions]
            edits = to_edits(self._vocabulary.language, layout, steps, self._function_words)
            if _is_sound(message, edits) and not _trades_pronouns(self._vocabulary.language, message, edits):
                rewrite = apply_edits(message, edits)
                chances[rewrite] += path.chance
                best.setdefault(rewrite, (edits, path))
        added = {rewrite: added_content(self._vocabulary.language, message, rewrite) for rewrite in chances}
        proposals = []
        ceiling = 1.0
        # Ranked by their own chance: half a name agrees with more rewrites than the whole name does.
        for rewrite in sorted(chances, key=chances.__getitem__, reverse=True):
            edits, path = best[rewrite]
            agreeing = sum(
                chance * agreement(added[rewrite], added[other]) for other, chance in chances.items()
            )
            logits = evidence(chances[rewrite], agreeing, complete)
            gaps = tuple(_gap(layout, decision) for decision in path.decisions)
            ceiling = min(ceiling, confidence(self._calibration, logits))
            proposals.append(Proposal(edits, ceiling, gaps, logits))
        return proposals


def _is_sound(message: str, edits: Sequence[Edit]) -> bool:
    """A rewrite copies something, from within one line, and drops no emoji, link or long number."""
    sources = [source.text for edit in edits for source in edit.sources]
    dropped = "".join(message[edit.start : edit.end] for edit in edits)
    return (
        bool(sources)
        and not any("\n" in text for text in sources)
        and all(c.isalnum() or c in " ,，、?？!！。~～'’" for c in dropped)
        and sum(c.isdigit() for c in dropped) < 5
    )


def _trades_pronouns(language: Language, message: str, edits: Sequence[Edit]) -> bool:
    """An earlier pronoun that nobody resolved is no referent."""
    refers = re.compile(language.words["referring_word"]).fullmatch
    return any(
        refers(language.fold(message[e.start : e.end])) and refers(language.fold(e.text)) for e in edits
    )


def _gap(layout: Layout, decision: Decision) -> Gap:
    candidates = tuple(Candidate(source_of(layout, span), chance) for span, chance in decision.ranking)
    step = decision.step
    return Gap(*characters(layout, step.gap), step.action == SWAP, decision.gap_chance, candidates)
