"""Narrative chains (Chambers and Jurafsky): whoever is punished may also escape."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable

from training.corpora.files import Corpora
from training.talk.hard.analysis import Analysis, Features, Mention, Pair


def read_chains(corpora: Corpora) -> list[str]:
    """Each is the events that one participant goes through: "punish-o escape-s"."""
    lines = corpora.lines("narrative_schemas/schemas-size12.txt")
    return [chain[1] for line in lines if (chain := re.match(r"\[(.*?)\]", line))]


class Chains:
    def __init__(self, chains: Iterable[str]) -> None:
        self._chains_of: dict[str, set[int]] = defaultdict(set)
        for number, chain in enumerate(chains):
            for event in chain.split():
                self._chains_of[event].add(number)

    def _chains(self, mention: Mention) -> set[int]:
        return set().union(*(self._chains_of[f"{verb}-{mention.role}"] for verb in mention.verbs))

    def features(self, analysis: Analysis) -> Pair:
        def shared(candidate: Mention) -> Features:
            count = len(self._chains(candidate) & self._chains(analysis.pronoun))
            return {"shares a chain": count > 0, "chains": math.log1p(count)}

        first, second = map(shared, analysis.candidates)
        return first, second
