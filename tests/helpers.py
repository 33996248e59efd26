import http.client
import json
import os
import shutil
from contextlib import closing
from itertools import cycle

import pytest

from rasa_ctxres import Turn
from rasa_ctxres.learning.examples import Dialogue, Example, complete
from rasa_ctxres.models.layout import Layout, Segment, segment
from rasa_ctxres.models.sizes import Sizes


def turns(*texts):
    return [Turn(speaker, text) for speaker, text in zip(cycle(("user", "bot")), texts)]


def as_row(*texts):
    """A line for the command line: the turns, with the message last."""
    history = [{"speaker": turn.speaker, "text": turn.text} for turn in turns(*texts[:-1])]
    return {"history": history, "message": texts[-1]}


def lay_out(vocabulary, history, message):
    segments = [segment(vocabulary, turn) for turn in history]
    return Layout(vocabulary, segments, Segment(True, message, vocabulary.split(message)))


def tiny_sizes(vocabulary):
    widths = {"hidden": 32, "heads": 2, "head_size": 8, "feed_forward": 48, "joint": 32, "rank": 8}
    return Sizes(len(vocabulary.entries), 8, layers=2, gate_layer=1, joint_layers=1, **widths)


TINY_DIALOGUE = Dialogue(
    "travel",
    turns("明天青岛天气怎么样", "多云。", "栈桥几点开门", "全天开放。"),
    [
        Example(2, "烟台呢", "明天烟台天气怎么样", "substitution"),
        Example(4, "它要门票吗", "栈桥要门票吗", "pronoun"),
        Example(4, "怎么去那里", "明天怎么去栈桥", "pronoun"),
        complete(4, "定个闹钟"),
    ],
)


def request(server, path, body=None, headers=None):
    """The status and the text of the answer, whatever they are."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        content = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, content, headers or {})
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def program(*names):
    """The path of a program that CI must have, and that others may lack."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found
