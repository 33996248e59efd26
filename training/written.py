"""The written dialogues in data/, split by whole domains."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from rasa_ctxres.learning.examples import Dialogue, read_dialogues

FOLDER = Path(__file__).parent.parent / "data" / "dialogues"
# Files named so hold pairs of dialogues, in which a few words decide between two referents.
TWINS = "twins_"

_KEPT_OUT = {
    "zh": "母婴,车险,租车,动植物,电台播客,会议室,疫苗,物业,鲜花,供暖,主题乐园,儿童故事,个税,动漫",
    "en": "florist,toys,car hire,theme park,pensions,water,animals,meeting rooms,printers,podcasts,vet",
}
VALIDATION_DOMAINS = {language: frozenset(domains.split(",")) for language, domains in _KEPT_OUT.items()}


def read_all(language: str, wanted: Callable[[str], bool] = bool) -> list[Dialogue]:
    """`wanted` chooses files by their stem."""
    paths = [path for path in sorted((FOLDER / language).glob("*.txt")) if wanted(path.stem)]
    return [dialogue for path in paths for dialogue in read_dialogues(path)]


def read(language: str, split: str, wanted: Callable[[str], bool] = bool) -> list[Dialogue]:
    kept_out = VALIDATION_DOMAINS[language]
    return [d for d in read_all(language, wanted) if (d.domain in kept_out) == (split == "validation")]
