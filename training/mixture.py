"""What the Chinese preset is trained on, pass by pass."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import TypeVar

from rasa_ctxres.dialogue import BOT
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.examples import Dialogue, Example, complete
from rasa_ctxres.learning.generator import Generator
from rasa_ctxres.learning.marking import Sentence
from rasa_ctxres.learning.multiplying import Multiplier
from training import written
from training.corpora import crosswoz, csrl, kdconv, rewrite, sentences
from training.corpora.files import Corpora

PASSES = 3

# Two cores cannot give every file every pass, and new dialogues teach more than a third look at old ones.
_PLAIN = ["devices", "finance", "knowledge", "living", "public", "retail", "travel", "workplace"]
_LONG = ["bookings", "hotlines", "shops", "speaker"]
_HARD = [f"hard_{name}" for name in ("care", "facts", "home", "money", "office", "shops", "trips")]
_FILES_LEFT_OUT = [_LONG + _HARD, _HARD, _PLAIN]

_Item = TypeVar("_Item")


def _share(items: list[_Item], number: int, count: int | None = None, parts: int = PASSES) -> list[_Item]:
    """This pass's own part of a corpus."""
    return random.Random(0).sample(items, len(items))[number % parts :: parts][:count]


def dialogues_of_pass(language: Language, corpora: Corpora, number: int) -> dict[str, list[Dialogue]]:
    if number == PASSES:
        return _finishing_pass(language, corpora)
    dice = random.Random(number)
    originals = written.read("train", _FILES_LEFT_OUT[number])
    multiplier = Multiplier(language, originals, seed=number)
    varied = [
        multiplier.add_complete_twins(multiplier.vary(d, 0.6 if number == 1 else 0.2), 0.2) for d in originals
    ]

    questions = _share(sentences.duqm(corpora), number)
    strangers = [
        *_share(sentences.massive(corpora, "train"), number, parts=2),
        *questions[:900],
        *_share(sentences.chase(corpora), number, 200),
        *dice.sample(multiplier.names, 200),
    ]
    for message in strangers:
        _add_stranger(varied, message, dice)
    for other in dice.sample(originals, 700):
        _add_stranger(varied, other.turns[0].text, dice, unless_domain=other.domain)

    inputs = _share(sentences.nlpcc(corpora), number, 400) + [Sentence(text) for text in questions[-300:]]
    chats = _share(rewrite.read(corpora, "train"), number, parts=2 if number else 1)
    return {
        "written": varied,
        "rewrite": [multiplier.add_complete_twins(dialogue, 0.05) for dialogue in chats],
        "generated": [generated.dialogue for generated in Generator(language, inputs, seed=number)],
        "crosswoz": _share(crosswoz.read(corpora, "train"), number, parts=2),
        "kdconv": _share(kdconv.read(corpora), number, 60),
        "csrl": _share(csrl.read(corpora, "train"), number, parts=2),
    }


def _finishing_pass(language: Language, corpora: Corpora) -> dict[str, list[Dialogue]]:
    """A short pass over terse substitutions.

    The rewrite corpus has two turns, no punctuation, many forecasts and no swaps. Without dialogues that look
    the same and do swap, the network takes that look for a sign that 上海呢 only lacks some words.
    """
    dice = random.Random(PASSES)
    originals = written.read("train")
    multiplier = Multiplier(language, originals, seed=PASSES)
    swaps = [_last_exchange(d, e, dice) for d in originals for e in d.examples if e.kind == "substitution"]
    forecasts = [swap for swap in swaps if swap.domain == "天气"]
    usual = [multiplier.add_complete_twins(dialogue, 0.2) for dialogue in dice.sample(originals, 220)]
    for message in dice.sample(sentences.massive(corpora, "train"), 400):
        _add_stranger(usual, message, dice)
    chats = [d for d in rewrite.read(corpora, "train") if not _is_bare_question(d.examples[0].message)]
    return {
        "terse": [multiplier.drop_punctuation(swap) for swap in forecasts * 4 + dice.sample(swaps, 800)],
        "written": usual,
        "rewrite": dice.sample(chats, 1900),
        "crosswoz": dice.sample(crosswoz.read(corpora, "train"), 8),
        "csrl": dice.sample(csrl.read(corpora, "train"), 40),
    }


def _is_bare_question(message: str) -> bool:
    return len(message) <= 5 and message.endswith("呢")


def _last_exchange(dialogue: Dialogue, example: Example, dice: random.Random) -> Dialogue:
    turns = dialogue.turns[: example.position][-2:][: dice.choice([1, 2, 2, 2])]
    return Dialogue(dialogue.domain, turns, [replace(example, position=len(turns))])


def _add_stranger(
    dialogues: list[Dialogue], message: str, dice: random.Random, unless_domain: str = ""
) -> None:
    """Lets a complete message on some other topic follow a reply in a random dialogue."""
    index = dice.randrange(len(dialogues))
    dialogue = dialogues[index]
    positions = [k + 1 for k, turn in enumerate(dialogue.turns) if turn.speaker == BOT]
    if positions and dialogue.domain != unless_domain:
        position = dice.choice([positions[0], dice.choice(positions)])
        dialogues[index] = replace(dialogue, examples=[*dialogue.examples, complete(position, message)])
