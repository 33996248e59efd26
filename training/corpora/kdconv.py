"""KdConv (Zhou et al. 2020): an answer's knowledge triple names the subject of the question before it."""

from __future__ import annotations

import json
import re

from rasa_ctxres.dialogue import BOT, USER, WINDOW, Turn
from rasa_ctxres.learning.examples import Dialogue
from training.corpora.files import Corpora
from training.corpora.restoring import REFERENCE, restore

_TURNS = 14
# The start of a question's last clause, after its openers.
_BEFORE = r"(?:^|(?<=[，。！]))(?![那你对还])(?=[^，。！]*？$)|(?<=知道)(?![吗呢么的，？])(?=[^，。！]*？$)"


def read(corpora: Corpora) -> list[Dialogue]:
    dialogues = []
    for topic in ("film", "music", "travel"):
        for row in json.loads(corpora.path(f"kdconv/{topic}_dev.json").read_text("utf-8")):
            dialogue = Dialogue("kdconv")
            messages = row["messages"][:_TURNS]
            for index, message in enumerate(messages):
                text = message["message"]
                answer = messages[index + 1].get("attrs", []) if index + 1 < len(messages) else []
                names = {re.sub("（.*", "", triple["name"]) for triple in answer}
                _add(dialogue, text, names.pop() if len(names) == 1 else "", USER if index % 2 == 0 else BOT)
            dialogues.append(dialogue)
    return dialogues


def _add(dialogue: Dialogue, text: str, name: str, speaker: str) -> None:
    if name and text.endswith("？"):
        seen = any(name in turn.text for turn in dialogue.turns[-WINDOW:])
        if name in text:
            return dialogue.add_user(text)
        if seen and len(REFERENCE.findall(text)) < 2 and (restored := restore(text, name, _BEFORE)):
            return dialogue.add_user(text, *restored)
    return dialogue.turns.append(Turn(speaker, text))
