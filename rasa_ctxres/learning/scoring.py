"""Cases, and the three figures: fixed, changes right, kept."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.learning.examples import KEEP


@dataclass(frozen=True)
class Case:
    id: str
    kind: str
    history: tuple[Turn, ...]
    message: str
    rewrite: str
    must: tuple[str, ...] = ()
    must_not: tuple[str, ...] = ()

    def fault(self, output: str) -> str | None:
        """Why the output fails this case, or None if it passes."""
        if self.kind == KEEP:
            return None if output == self.message else "should be left alone"
        if not self.must:
            return None if output == self.rewrite else "is not the expected rewrite"
        lowered = output.casefold()
        if lacking := [text for text in self.must if text.casefold() not in lowered]:
            return f"lacks {', '.join(lacking)}"
        if holding := [text for text in self.must_not if text.casefold() in lowered]:
            return f"holds {', '.join(holding)}"
        return "is too long" if len(output) > 1.5 * len(self.rewrite) + 4 else None


@dataclass(frozen=True)
class Share:
    count: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> Share:
        outcomes = list(outcomes)
        return cls(sum(outcomes), len(outcomes))

    @property
    def percent(self) -> float | None:
        return 100 * self.count / self.total if self.total else None

    def __str__(self) -> str:
        return f"{self.percent:.1f}% ({self.count}/{self.total})" if self.total else "n/a"


def figures(results: Iterable[tuple[Case, str]]) -> dict[str, Share]:
    judged = [(case, output, case.fault(output) is None) for case, output in results]
    return {
        "fixed": Share.of(passed for case, _, passed in judged if case.kind != KEEP),
        "changes right": Share.of(passed for case, output, passed in judged if output != case.message),
        "kept": Share.of(passed for case, _, passed in judged if case.kind == KEEP),
    }


def passed_by_kind(results: Iterable[tuple[Case, str]]) -> dict[str, Share]:
    outcomes: dict[str, list[bool]] = {}
    for case, output in results:
        outcomes.setdefault(case.kind, []).append(case.fault(output) is None)
    return {kind: Share.of(outcomes[kind]) for kind in sorted(outcomes)}
