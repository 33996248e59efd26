"""The written dialogues in data/, split by whole domains."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from rasa_ctxres.learning.examples import Dialogue, read_dialogues

FOLDER = Path(__file__).parent.parent / "data" / "dialogues" / "zh"

VALIDATION_DOMAINS = frozenset(
    [
        "母婴",
        "车险",
        "租车",
        "动植物",
        "电台播客",
        "会议室",
        "疫苗",
        "物业",
        "鲜花",
        "供暖",
        "主题乐园",
        "儿童故事",
        "个税",
        "动漫",
    ]
)


def read_all(leaving_out: Collection[str] = ()) -> list[Dialogue]:
    paths = [path for path in sorted(FOLDER.glob("*.txt")) if path.stem not in leaving_out]
    return [dialogue for path in paths for dialogue in read_dialogues(path)]


def read(split: str, leaving_out: Collection[str] = ()) -> list[Dialogue]:
    return [d for d in read_all(leaving_out) if (d.domain in VALIDATION_DOMAINS) == (split == "validation")]
