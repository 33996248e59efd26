"""The written dialogues in data/, split by whole domains."""

from __future__ import annotations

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


def read_all(folder: Path = FOLDER) -> list[Dialogue]:
    return [dialogue for path in sorted(folder.glob("*.txt")) for dialogue in read_dialogues(path)]


def read(split: str) -> list[Dialogue]:
    return [d for d in read_all() if (d.domain in VALIDATION_DOMAINS) == (split == "validation")]
