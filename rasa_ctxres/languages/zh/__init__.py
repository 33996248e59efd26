"""Chinese: jieba for words and tags, OpenCC to read Traditional characters as Simplified ones."""

from __future__ import annotations

import logging
from functools import cached_property
from pathlib import Path
from typing import Any

from opencc import OpenCC

from rasa_ctxres.languages.base import Language, Word


class Chinese(Language):
    def __init__(self) -> None:
        super().__init__(Path(__file__).parent)
        self._to_simplified = OpenCC("t2s")

    def standard_script(self, text: str) -> str:
        return self._to_simplified.convert(text)

    @cached_property
    def _tagger(self) -> Any:
        # Imported late: the dictionary is large, and only training and the generator need it.
        import jieba.posseg

        jieba.setLogLevel(logging.WARNING)
        # A private tokenizer, because Rasa's JiebaTokenizer loads the bot's words into the global one.
        return jieba.posseg.POSTokenizer(jieba.Tokenizer())

    def tag(self, text: str) -> list[Word]:
        return [Word(pair.word, pair.flag) for pair in self._tagger.cut(text, HMM=False)]

    def type_of_tags(self, tags: list[str]) -> str:
        if set(tags) == {"ns"}:
            return "location"
        if tags and all(tag.startswith("nr") for tag in tags):
            return "person"
        if len(tags) >= 4 and any(tag in ("v", "d", "p") for tag in tags[1:-1]):
            return "clause"
        return "noun_phrase"


LANGUAGE = Chinese()
