"""Two ways to resolve without a model."""

from __future__ import annotations

import re
from itertools import groupby

from rasa_ctxres.languages import load_language
from rasa_ctxres.learning.scoring import Case

_PRONOUNS = re.compile("[他她它]们?|[这那](?:个|些|里|儿|边)?")


def leave_alone(case: Case) -> str:
    return case.message


def nearest_noun_phrase(case: Case) -> str:
    """Puts the history's last run of nouns in place of each word that is a pronoun."""
    language = load_language("zh")
    phrases = [
        "".join(word.text for word in run)
        for turn in case.history
        for is_noun, run in groupby(
            language.tag(turn.text), key=lambda word: word.tag.startswith(("n", "eng"))
        )
        if is_noun
    ]
    if not phrases or case.message.startswith("/"):
        return case.message
    words = [word.text for word in language.tag(case.message)]
    # A bare 这 or 那 is nearly always a filler, and replacing it would make a straw man of the baseline.
    return "".join(
        phrases[-1] if _PRONOUNS.fullmatch(word) and word not in "这那" else word for word in words
    )
