"""What the mixtures share."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import TypeVar

from rasa_ctxres.dialogue import BOT
from rasa_ctxres.learning.examples import Dialogue, complete

_Item = TypeVar("_Item")


def share(items: list[_Item], number: int, count: int | None = None, parts: int = 3) -> list[_Item]:
    """This pass's own part of a corpus."""
    return random.Random(0).sample(items, len(items))[number % parts :: parts][:count]


def add_stranger(
    dialogues: list[Dialogue], message: str, dice: random.Random, unless_domain: str = ""
) -> None:
    """Lets a complete message on some other topic follow a reply in a random dialogue."""
    index = dice.randrange(len(dialogues))
    dialogue = dialogues[index]
    positions = [k + 1 for k, turn in enumerate(dialogue.turns) if turn.speaker == BOT]
    if positions and dialogue.domain != unless_domain:
        position = dice.choice([positions[0], dice.choice(positions)])
        dialogues[index] = replace(dialogue, examples=[*dialogue.examples, complete(position, message)])
