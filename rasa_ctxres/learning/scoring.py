"""Cases, and the three figures: fixed, changes right, kept."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from rasa_ctxres.dialogue import WINDOW, Turn
from rasa_ctxres.languages import load_language
from rasa_ctxres.learning.examples import KEEP, Dialogue
from rasa_ctxres.models.confidence import added_content, agreement


@dataclass(frozen=True)
class Skill:
    """An intent, with pairs of entity and value."""

    intent: str
    entities: frozenset[tuple[str, str]] = frozenset()

    def is_met_by(self, found: Skill) -> bool:
        """Other entities may be found too, but no other value of these: a skill may take the first."""
        names = {name for name, _ in self.entities}
        values = [{(n, v.casefold()) for n, v in skill.entities if n in names} for skill in (self, found)]
        return self.intent in (found.intent, found.intent.partition("/")[0]) and values[0] == values[1]

    def __str__(self) -> str:
        return " ".join(
            [self.intent or "no intent", *(f"{name}={value}" for name, value in sorted(self.entities))]
        )


@dataclass(frozen=True)
class Case:
    id: str
    kind: str
    history: tuple[Turn, ...]
    message: str
    rewrite: str
    must: tuple[str, ...] = ()
    must_not: tuple[str, ...] = ()
    skill: Skill | None = None
    has_rewrite: bool = True  # if not, only its skill is judged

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
class LooseCase(Case):
    """Has no `must` list, so an output passes if it adds what the rewrite adds, give or take a word."""

    language: str = ""

    def fault(self, output: str) -> str | None:
        if self.kind == KEEP:
            return super().fault(output)
        found, wanted = (
            added_content(load_language(self.language), self.message, t) for t in (output, self.rewrite)
        )
        # A substitution that adds more has kept the old value.
        is_swap = self.kind == "substitution"
        is_close = agreement(found, wanted) >= (0.7 if is_swap else 0.5) and not (is_swap and found - wanted)
        return None if is_close and output != self.message else "adds other words"


def loose_cases(language: str, dialogues: Iterable[Dialogue]) -> list[Case]:
    """Every example of the dialogues, after their turns as rewritten."""
    cases: list[Case] = []
    for dialogue in dialogues:
        turns = [Turn(turn.speaker, turn.text, turn.text) for turn in dialogue.turns]
        for e in dialogue.examples:
            history = tuple(turns[: e.position][-WINDOW:])
            cases.append(LooseCase(dialogue.domain, e.kind, history, e.message, e.rewrite, language=language))
    return cases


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
