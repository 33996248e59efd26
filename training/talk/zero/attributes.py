"""Number, gender, person and animacy: of the ten pronouns, and as far as a noun phrase shows them."""

from __future__ import annotations

import re
from typing import NamedTuple

UNKNOWN = "unknown"


class Attributes(NamedTuple):
    number: str
    gender: str
    person: str
    animacy: str


PRONOUNS = {
    word + ending: Attributes(number, *rest)
    for ending, number in (("", "singular"), ("们", "plural"))
    for word, *rest in (
        ("他", "masculine", "third", "animate"),
        ("她", "feminine", "third", "animate"),
        ("它", "neuter", "third", "inanimate"),
        ("我", "neuter", "first", "animate"),
        ("你", "neuter", "second", "animate"),
    )
}
VALUES = [tuple(dict.fromkeys(column)) for column in zip(*PRONOUNS.values(), strict=True)]

FEMININE = re.compile("^女(?!装)|(女|妈|母亲|姐|妹|妻子?|媳妇|姨|婆|奶奶|姑娘|夫人|闺蜜)$")
MASCULINE = re.compile("^男(?!装)|(男|爸|父亲?|哥|弟|丈夫|叔|爷|老公|儿子|先生)$")
_PEOPLE = re.compile(
    "(人|员|者|师|[作画专学术]家|手|[明歌影球童]星|友|孩|孩子|学生|同学|同事|主演|导演|主角|偶像|老板|对象|前任|医生|们)$"
)
PLURAL = re.compile("们$|^[这那一]些|俩|..[和与、]..")


def attributes_of(text: str, entity: str, is_name: bool) -> Attributes:
    """`entity` is the recogniser's label, if it gave one."""
    if text in PRONOUNS:
        return PRONOUNS[text]
    gender = "feminine" if FEMININE.search(text) else "masculine" if MASCULINE.search(text) else UNKNOWN
    if entity == "PERSON":
        gender, animacy = UNKNOWN, "animate"
    elif not entity and (gender != UNKNOWN or _PEOPLE.search(text)):
        animacy = "animate"
    elif is_name and not entity:
        gender = animacy = UNKNOWN
    else:
        gender, animacy = "neuter", "inanimate"
    return Attributes("plural" if PLURAL.search(text) else "singular", gender, "third", animacy)
