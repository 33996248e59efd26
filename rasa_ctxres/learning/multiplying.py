"""Makes new dialogues from written ones: other names, no punctuation, padded replies, complete twins."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rasa_ctxres.dialogue import BOT, Turn
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.examples import KEEP, Dialogue, Example, complete


def _shared_start(first: str, second: str) -> int:
    shorter = min(len(first), len(second))
    return next((k for k in range(shorter) if first[k] != second[k]), shorter)


def copied_names(dialogue: Dialogue) -> Iterator[tuple[str, str]]:
    """Each name that one edit copies, with the word that it replaces."""
    for example in dialogue.examples:
        if example.kind in ("pronoun", "ordinal", "ellipsis"):
            start = _shared_start(example.message, example.rewrite)
            message, rewrite = example.message[start:], example.rewrite[start:]
            end = _shared_start(message[::-1], rewrite[::-1])
            name = rewrite[: len(rewrite) - end]
            if 2 <= len(name) <= 12 and any(name in t.text for t in dialogue.turns[: example.position]):
                yield name, message[: len(message) - end]


def _edited(dialogue: Dialogue, edit: Callable[[str], str]) -> Dialogue:
    turns = [Turn(turn.speaker, edit(turn.text)) for turn in dialogue.turns]
    examples = [Example(e.position, edit(e.message), edit(e.rewrite), e.kind) for e in dialogue.examples]
    return replace(dialogue, turns=turns, examples=examples)


class Multiplier:
    def __init__(self, language: Language, dialogues: Sequence[Dialogue], seed: int) -> None:
        self._language = language
        self._data = language.data("generator")
        self._random = random.Random(seed)
        self._alike: dict[str, list[str]] = defaultdict(list)
        self.names: list[str] = []
        for dialogue in dialogues:
            for name, replaced in copied_names(dialogue):
                self._alike[self._family(name, replaced)].append(name)
                self.names.append(name)

    def _family(self, name: str, replaced: str) -> str:
        """People with the same pronoun can stand in for each other, as can things with the same ending."""
        is_person = re.fullmatch(self._language.words["type_of_reference"]["person"], replaced)
        return replaced if is_person else name if name[-1].isascii() else name[-2:]

    def swap_names(self, dialogue: Dialogue) -> Dialogue:
        swaps = {}
        texts = [turn.text for turn in dialogue.turns] + [example.message for example in dialogue.examples]
        for name, replaced in copied_names(dialogue):
            other = self._random.choice(self._alike[self._family(name, replaced)] or [name])
            if other == name and len(name) >= 4 and not name[-3:].isascii():
                other = self._random.choice(self.names or [name])[:2] + name[-2:]
            # A name that some turn shortens must stay, or that turn would no longer mean it.
            rest = "\n".join(texts).replace(name, "")
            if name[:2] not in rest and (name[-2:] not in rest or other[-2:] == name[-2:]):
                swaps[name] = other
        if not swaps:
            return dialogue
        pattern = re.compile("|".join(map(re.escape, sorted(swaps, key=len, reverse=True))))
        return _edited(dialogue, lambda text: pattern.sub(lambda found: swaps[found.group()], text))

    def drop_punctuation(self, dialogue: Dialogue) -> Dialogue:
        comma = self._random.choice(["", " "])
        return _edited(dialogue, lambda text: re.sub("[，。！？]", comma, text).strip())

    def pad_replies(self, dialogue: Dialogue) -> Dialogue:
        def padded(turn: Turn) -> Turn:
            if turn.speaker != BOT or turn.text.endswith("？") or self._random.random() < 0.6:
                return turn
            opening = self._random.choice(["", self._random.choice(self._data["reply_openings"])])
            link = self._random.choice(["\n", "" if turn.text.endswith("。") else "。"])
            return Turn(BOT, opening + turn.text + link + self._random.choice(self._data["reply_closings"]))

        return replace(dialogue, turns=[padded(turn) for turn in dialogue.turns])

    def add_question_marks(self, dialogue: Dialogue) -> Dialogue:
        """So that a question mark alone says nothing about whether a message is complete."""
        asked = {
            e.message: e.rewrite for e in dialogue.examples if re.search("[吗呢么少哪谁啥样办久]$", e.message)
        }
        texts = {*asked, *asked.values()}
        return _edited(dialogue, lambda text: text + "？" if text in texts and text[-1].isalnum() else text)

    def add_complete_twins(self, dialogue: Dialogue, share: float) -> Dialogue:
        """A rewrite is a complete message on the same topic, and the hardest kind of negative."""
        twins = [
            complete(example.position, example.rewrite)
            for example in dialogue.examples
            if example.kind != KEEP and self._random.random() < share
        ]
        return replace(dialogue, examples=dialogue.examples + twins)

    def vary(self, dialogue: Dialogue, swap_share: float) -> Dialogue:
        changes = [
            (swap_share, self.swap_names),
            (0.15, self.pad_replies),
            (0.12, self.add_question_marks),
            (0.08, self.drop_punctuation),
        ]
        for share, change in changes:
            if self._random.random() < share:
                dialogue = change(dialogue)
        return dialogue
