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

_Item = TypeVar("_Item")


def _share(items: list[_Item], number: int, count: int | None = None) -> list[_Item]:
    """This pass's own part of a corpus."""
    return random.Random(0).sample(items, len(items))[number::PASSES][:count]


def dialogues_of_pass(language: Language, corpora: Corpora, number: int) -> dict[str, list[Dialogue]]:
    dice = random.Random(number)
    originals = written.read("train")
    multiplier = Multiplier(language, originals, seed=number)
    varied = [
        multiplier.add_complete_twins(multiplier.vary(d, 0.6 if number else 0.1), 0.25) for d in originals
    ]

    questions = _share(sentences.duqm(corpora), number)
    strangers = [
        *_share(sentences.massive(corpora, "train"), number),
        *questions[:1200],
        *_share(sentences.chase(corpora), number, 200),
        *dice.sample(multiplier.names, 200),
    ]
    for message in strangers:
        _add_stranger(varied, message, dice)
    for other in dice.sample(originals, 1000):
        _add_stranger(varied, other.turns[0].text, dice, unless_domain=other.domain)

    inputs = _share(sentences.nlpcc(corpora), number, 600) + [Sentence(text) for text in questions[-600:]]
    return {
        "written": varied,
        "rewrite": [multiplier.add_complete_twins(d, 0.1) for d in rewrite.read(corpora, "train")],
        "generated": [generated.dialogue for generated in Generator(language, inputs, seed=number)],
        "crosswoz": _share(crosswoz.read(corpora, "train"), number),
        "kdconv": _share(kdconv.read(corpora), number, 100),
        "csrl": csrl.read(corpora, "train"),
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
