"""MuDoCo with the rewrites of Tseng et al. (2021). Its licence is non-commercial: never train on it."""

from __future__ import annotations

import json
import re

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.learning.examples import KEEP, Dialogue, Example
from training.corpora.files import Corpora


def _as_typed(tokenized: str) -> str:
    return re.sub(r"^<\w+> | (?=[.,?!]|'\w|n't)", "", tokenized)


def read_test(corpora: Corpora) -> list[Dialogue]:
    dialogues = []
    for row in json.loads(corpora.path("mudoco_qr/trained-cread.json").read_bytes())["decode-test"]:
        turns = [Turn(USER if text.startswith("<USR>") else BOT, _as_typed(text)) for text in row["CTX"]]
        message, rewrite = _as_typed(row["USR"]), _as_typed(row["QR_REF"])
        example = Example(len(turns), message, rewrite, KEEP if message == rewrite else "other")
        dialogues.append(Dialogue("mudoco", turns, [example]))
    return dialogues
