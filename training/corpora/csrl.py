"""CSRL (Xu et al. 2021): open chat whose semantic roles show which arguments stand in earlier turns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.learning.examples import Dialogue, Example, complete
from training.corpora.files import Corpora
from training.corpora.restoring import REFERENCE, restore

_SPEAKERS = ("agent", "human")
_ROWS = {"train": ("dev", slice(260)), "validation": ("dev", slice(260, None)), "test": ("test", slice(None))}


@dataclass
class _Chat:
    turns: list[Turn] = field(default_factory=list)
    # For each turn that has a labelled predicate: its arguments in earlier turns, as (role, text).
    omitted: dict[int, set[tuple[str, str]]] = field(default_factory=lambda: defaultdict(set))


def _chats(corpora: Corpora, split: str) -> list[_Chat]:
    name, rows = _ROWS[split]
    chats: dict[str, _Chat] = defaultdict(_Chat)
    for line in corpora.lines(f"csrl/duconv.{name}.csrl"):
        key, _, *columns = line.split("|||")
        texts: dict[int, str] = defaultdict(str)
        arguments: list[list[str]] = []
        for word, back, tag in zip(*(column.split() for column in columns), strict=True):
            if word in _SPEAKERS:
                continue
            texts[int(back)] += word
            if back != "0" and tag.startswith("B-"):
                arguments.append([tag[2:], word])
            elif back != "0" and tag.startswith("I-") and arguments:
                arguments[-1][1] += word
        chat = chats[key]
        if len(texts) > len(chat.turns):
            chat.turns = [Turn(USER, text) for text in texts.values()]
        chat.omitted[len(texts) - 1].update((role, text) for role, text in arguments)
    return list(chats.values())[rows]


def _with_speakers(turns: list[Turn], last: int) -> list[Turn]:
    """Both sides are people; whoever speaks turn `last` plays the user."""
    return [Turn(BOT if (last - index) % 2 else USER, turn.text) for index, turn in enumerate(turns)]


def complete_messages(corpora: Corpora, split: str) -> Iterator[tuple[list[Turn], str]]:
    """Each labelled turn with no argument in an earlier turn, after its history."""
    for chat in _chats(corpora, split):
        for index, omitted in chat.omitted.items():
            if index and not omitted:
                yield _with_speakers(chat.turns[:index], index), chat.turns[index].text


def read(corpora: Corpora, split: str) -> list[Dialogue]:
    """Complete turns, and questions with one omitted argument. A remark asks nothing of a skill."""
    dialogues: list[Dialogue] = []
    for chat in _chats(corpora, split):
        examples = []
        for index, omitted in chat.omitted.items():
            text, names = chat.turns[index].text, {name for _, name in omitted}
            if index and not names:
                examples.append(complete(index, text))
            elif len(names) == 1 and text[-1] in "？?" and not REFERENCE.search(name := names.pop()):
                is_subject = any(role == "ARG0" for role, _ in omitted)
                if restored := restore(text, name, "^(?=[^你我那，]*$)" if is_subject else "(?!)"):
                    examples.append(Example(index, text, *restored))
        dialogues.append(Dialogue("csrl", _with_speakers(chat.turns, len(dialogues)), examples))
    return dialogues
