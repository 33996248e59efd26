"""What the Chinese preset is trained on, pass by pass."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import TypeVar

from rasa_ctxres.dialogue import BOT
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.examples import Dialogue, complete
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
