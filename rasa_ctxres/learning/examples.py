"""Training dialogues, and the text format in which they are written (see data/README.md)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.errors import InputError
from rasa_ctxres.files import read_lines

KEEP = "keep"
# The kind of a case, and the kind of edit that resolves it.
EDIT_KINDS = {
    "pronoun": "coreference",
    "ordinal": "coreference",
    "ellipsis": "ellipsis",
    "substitution": "substitution",
    "conjunctive": "conjunctive",
}


@dataclass(frozen=True)
class Example:
    """A message that may follow the first `position` turns of its dialogue, with its right rewrite."""

    position: int
    message: str
    rewrite: str
    kind: str


def complete(position: int, message: str) -> Example:
    return Example(position, message, message, KEEP)


@dataclass
class Dialogue:
    """Turns as the resolver sees them (user turns rewritten), and any number of examples among them."""

    domain: str
    turns: list[Turn] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    place: str = ""

    def add_user(self, message: str, rewrite: str | None = None, kind: str = KEEP) -> None:
        if self.turns:
            self.examples.append(Example(len(self.turns), message, rewrite or message, kind))
        self.turns.append(Turn(USER, rewrite or message))


def write_dialogues(path: Path, dialogues: Iterable[Dialogue]) -> None:
    """The reverse of `read_dialogues`, for dialogues with one example at each user turn."""
    lines = []
    for dialogue in dialogues:
        follow_ups = {e.position: e for e in dialogue.examples if e.kind != KEEP}
        lines.append(f"# {dialogue.domain}")
        for position, turn in enumerate(dialogue.turns):
            example = follow_ups.get(position)
            text = f"{example.message} => {example.rewrite} | {example.kind}" if example else turn.text
            lines.append(("U: " if turn.speaker == USER else "B: ") + text.replace("\n", "\\n"))
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def read_dialogues(path: Path) -> list[Dialogue]:
    dialogues: list[Dialogue] = []
    for place, line in read_lines(path):
        if line.startswith("#"):
            dialogues.append(Dialogue(line[1:].strip(), place=place))
            continue
        mark, text = line[:2], line[2:].strip().replace("\\n", "\n")
        if not dialogues or mark not in ("U:", "B:") or not text:
            raise InputError(f"{place}: expected '# domain', then lines of 'U: text' or 'B: text'")
        if mark == "B:":
            dialogues[-1].turns.append(Turn(BOT, text))
        elif " => " not in text:
            dialogues[-1].add_user(text)
        else:
            message, _, rest = text.partition(" => ")
            rewrite, _, kind = rest.rpartition(" | ")
            if kind not in EDIT_KINDS or rewrite in ("", message) or not dialogues[-1].turns:
                raise InputError(
                    f"{place}: expected 'typed => rewrite | kind' after an earlier turn, with a rewrite "
                    f"that differs and one of these kinds: {', '.join(EDIT_KINDS)}"
                )
            dialogues[-1].add_user(message, rewrite, kind)
    return dialogues
