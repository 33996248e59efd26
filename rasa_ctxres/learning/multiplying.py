"""Makes new dialogues from written ones: other names, no punctuation, padded replies, complete twins."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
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


def _all_text(dialogue: Dialogue) -> str:
    return "\n".join([*(turn.text for turn in dialogue.turns), *(e.message for e in dialogue.examples)])


def _renamed(dialogue: Dialogue, swaps: Mapping[str, str]) -> Dialogue:
    if not swaps:
        return dialogue
    pattern = re.compile("|".join(map(re.escape, sorted(swaps, key=len, reverse=True))))
    return _edited(dialogue, lambda text: pattern.sub(lambda found: swaps[found.group()], text))


def with_names(language: Language, dialogue: Dialogue, names: Sequence[str], dice: random.Random) -> Dialogue:
    """Puts some of `names` in place of the things that the dialogue's follow-ups copy."""
    swaps, text = {}, _all_text(dialogue)
    for name, replaced in copied_names(dialogue):
        cuts = {offset for found in re.finditer(re.escape(name), text) for offset in found.span()}
        is_whole = language.inside_words(language.fold(text)).isdisjoint(cuts) and name == name.strip()
        is_thing = language.type_of(name, replaced) in ("noun_phrase", "location")
        if is_whole and is_thing and name[:2] not in text.replace(name, ""):
            swaps[name] = dice.choice(names)
    return _renamed(dialogue, swaps)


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
        for name, replaced in copied_names(dialogue):
            other = self._random.choice(self._alike[self._family(name, replaced)] or [name])
            if other == name and len(name) >= 4 and not name[-3:].isascii():
                other = self._random.choice(self.names or [name])[:2] + name[-2:]
            # A name that some turn shortens must stay, or that turn would no longer mean it.
            rest = _all_text(dialogue).replace(name, "")
            if name[:2] not in rest and (name[-2:] not in rest or other[-2:] == name[-2:]):
                swaps[name] = other
        return _renamed(dialogue, swaps)

    def drop_punctuation(self, dialogue: Dialogue) -> Dialogue:
        pause = self._random.choice(self._data["pauses"])
        return _edited(dialogue, lambda text: re.sub(self._data["sentence_marks"], pause, text).strip())

    def pad_replies(self, dialogue: Dialogue) -> Dialogue:
        full_stop, question_mark = self._data["full_stop"], self._data["question_mark"]

        def padded(turn: Turn) -> Turn:
            if turn.speaker != BOT or turn.text.endswith(question_mark) or self._random.random() < 0.6:
                return turn
            opening = self._random.choice(["", self._random.choice(self._data["reply_openings"])])
            link = self._random.choice(["\n", "" if turn.text.endswith(full_stop) else full_stop])
            closing = self._random.choice(self._data["reply_closings"])
            return Turn(BOT, self._language.join(opening + turn.text + link, closing))

        return replace(dialogue, turns=[padded(turn) for turn in dialogue.turns])

    def add_question_marks(self, dialogue: Dialogue) -> Dialogue:
        """So that a question mark alone says nothing about whether a message is complete."""
        asked = {
            e.message: e.rewrite for e in dialogue.examples if re.search(self._data["question"], e.message)
        }
        texts = {*asked, *asked.values()}
        mark = self._data["question_mark"]
        return _edited(dialogue, lambda text: text + mark if text in texts and text[-1].isalnum() else text)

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
