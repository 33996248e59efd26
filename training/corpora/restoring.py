"""Writes a rewrite where a corpus marks only what a message is about."""

from __future__ import annotations

import re

_NOUNS = "酒店|宾馆|餐馆|餐厅|饭店|饭馆|景点|景区|地方|店|电影|影片|片子|片|剧|歌曲|歌|专辑|歌手|演员|导演"
REFERENCE = re.compile(
    f"[这那该此][个家间座部首张位]?({_NOUNS})|(?<![其吉])[它他她](们?家|那里|那儿)?(?!们)|[这那](里|儿|边|家|部|首)"
)


def restore(message: str, name: str, before: str) -> tuple[str, str] | None:
    """The rewrite and its kind: `name` replaces the referring word, or else the first match of `before`."""
    if found := REFERENCE.search(message):
        return message[: found.start()] + name + message[found.end() :], "pronoun"
    if found := re.search(before, message):
        kind = "pronoun" if found.group() else "ellipsis"
        return message[: found.start()] + name + message[found.end() :], kind
    return None
