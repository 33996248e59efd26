"""Two ways to resolve without a model."""

from __future__ import annotations

import re
from itertools import groupby

from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.scoring import Case

# A bare 这, 那 or "that" is mostly a filler, and replacing it would make a straw man of the baseline.
_PRONOUNS = re.compile("(?i)[他她它]们?|[这那](?:个|些|里|儿|边)|it|they|them|he|him|she|her")


def leave_alone(case: Case) -> str:
    return case.message


def nearest_noun_phrase(language: Language, case: Case) -> str:
    """Puts the history's last run of nouns in place of each word that is a pronoun."""
    phrases = [
        language.join(*(word.text for word in run))
        for turn in case.history
        for is_noun, run in groupby(
            (word for word in language.tag(turn.text) if word.text != " "),
            key=lambda word: word.tag.startswith(("n", "eng", "NN")),
        )
        if is_noun
    ]
    if not phrases or case.message.startswith("/"):
        return case.message
    return "".join(phrases[-1] if _PRONOUNS.fullmatch(w.text) else w.text for w in language.tag(case.message))
