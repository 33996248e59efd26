"""CrossWOZ (Zhu et al. 2020): the system's state names the place that a question is about."""

from __future__ import annotations

import json
import zipfile
from collections.abc import Iterator
from typing import Any

from rasa_ctxres.dialogue import BOT, USER, WINDOW, Turn
from rasa_ctxres.learning.examples import Dialogue
from training.corpora.files import Corpora
from training.corpora.restoring import REFERENCE, restore

_ROWS = {"train": slice(370), "validation": slice(370, 400), "test": slice(400, None)}
_ASKED = "周边|附近|周围|地址|电话|联系|评分|门票|票价|人均|营业|推荐菜|价格|"
_ASKED += "建议游玩|游玩时间|类型|提供|是否|有没有"
_BEFORE = f"(酒店|餐馆|景点)(?=的?(?:{_ASKED}|是|有|能|可以))|(?={_ASKED})"

Message = dict[str, Any]


def _conversations(corpora: Corpora, split: str) -> list[list[Message]]:
    with zipfile.ZipFile(corpora.path("crosswoz/val.json.zip")) as archive:
        rows = json.loads(archive.read("val.json"))
    return [row["messages"] for row in rows.values()][_ROWS[split]]


def _place_asked_about(messages: list[Message], index: int) -> str | None:
    """The place whose details the user turn asks for without naming it."""
    acts = [act for act in messages[index]["dialog_act"] if act[0] != "General"]
    domains = {act[1] for act in acts}
    if not index or len(domains) != 1 or any(act[0] != "Request" or act[2] == "名称" for act in acts):
        return None
    (domain,) = domains
    states = [message["sys_state"] for message in messages[index - 1 : index + 2 : 2]]
    before, after = (state.get(domain, {}).get("selectedResults", []) for state in states)
    if domain in ("地铁", "出租") or len(before) != 1 or before != after:
        return None
    return None if before[0] in messages[index]["content"] else before[0]


def _is_complete(message: Message) -> bool:
    acts = [act for act in message["dialog_act"] if act[0] != "General"]
    if REFERENCE.search(message["content"]) or any(act[0] == "Select" for act in acts):
        return False
    named = (act[2] == "名称" and act[3] in message["content"] for act in acts)
    return not acts or any(named)


def read(corpora: Corpora, split: str) -> list[Dialogue]:
    dialogues = []
    for messages in _conversations(corpora, split):
        dialogue = Dialogue("crosswoz")
        for index, message in enumerate(messages):
            text = message["content"]
            if message["role"] == "sys":
                dialogue.turns.append(Turn(BOT, text))
                continue
            name = _place_asked_about(messages, index) or ""
            seen = name and any(name in turn.text for turn in dialogue.turns[-WINDOW:])
            if seen and (restored := restore(text, name, _BEFORE)):
                dialogue.add_user(text, *restored)
            elif _is_complete(message):
                dialogue.add_user(text)
            else:
                dialogue.turns.append(Turn(USER, text))
        dialogues.append(dialogue)
    return dialogues


def questions_about_places(corpora: Corpora, split: str) -> Iterator[tuple[list[Turn], str, str]]:
    """The last four turns as typed, a question, and the place that those turns name and it asks about."""
    for messages in _conversations(corpora, split):
        turns = [Turn(BOT if m["role"] == "sys" else USER, m["content"]) for m in messages]
        for index in range(2, len(messages), 2):
            history, name = turns[max(0, index - 4) : index], _place_asked_about(messages, index)
            if name and any(name in turn.text for turn in history):
                yield history, turns[index].text, name
