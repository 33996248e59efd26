"""Scores a preset with and without the talk's rule: a referent agrees in gender, number and animacy."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rasa_ctxres import CtxresError, Resolver, Turn
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.cases import read_cases
from rasa_ctxres.learning.scoring import figures
from rasa_ctxres.models.seam import Model, Proposal
from training import suites
from training.tables import print_table
from training.talk.zero.attributes import FEMININE, MASCULINE, PLURAL

_PRONOUNS = {
    "masculine": "他|he|him|his",
    "feminine": "她|she|her",
    "thing": "它|it|its",
    "plural": "[他她它][们俩]|they|them|their",
}
_SIGNS = {
    "masculine": rf"{MASCULINE.pattern}|\b(mr|sir|king|dad|father|husband|son|brother|uncle)\b",
    "feminine": rf"{FEMININE.pattern}|\b(mrs|ms|queen|mum|mom|mother|wife|daughter|sister|aunt|gran)\b",
    "plural": rf"{PLURAL.pattern}|\band\b",
}


def agrees(language: Language, pronoun: str, phrase: str) -> bool:
    """True unless the phrase shows a sign against it."""
    wanted = next((name for name, words in _PRONOUNS.items() if re.fullmatch(words, pronoun.lower())), None)
    signs = {name for name, pattern in _SIGNS.items() if re.search(pattern, phrase.lower())}
    word_type = language.type_of(phrase)
    if wanted == "thing":
        return word_type != "person"
    if wanted == "plural":
        return word_type != "person" or "plural" in signs
    return not wanted or (word_type not in ("time", "location") and signs <= {wanted})


class Agreeing:
    """Drops the proposals that disagree, and shares their confidence among the others."""

    def __init__(self, model: Model, language: Language) -> None:
        self._model, self._language = model, language

    def propose(self, history: Sequence[Turn], message: str) -> list[Proposal]:
        proposals = self._model.propose(history, message)
        kept = [
            proposal
            for proposal in proposals
            if all(
                agrees(self._language, message[edit.start : edit.end], edit.sources[0].text)
                for edit in proposal.edits
                if len(edit.sources) == 1
            )
        ]
        if not kept or kept[0] is proposals[0]:
            return kept
        best = proposals[0].confidence
        return [replace(p, confidence=min(best, p.confidence / max(1 - best, 1e-3))) for p in kept]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.talk.agreement", description=__doc__)
    parser.add_argument("cases", type=Path, metavar="CASES", help="a file of cases")
    parser.add_argument("--model", default="zh", help="a preset or a model folder (default: zh)")
    options = parser.parse_args()
    plain = Resolver.load(options.model)
    loaded = plain._loaded
    agreeing = Resolver(loaded._replace(model=Agreeing(loaded.model, loaded.language)), plain._options)
    sets = {"cases": read_cases(options.cases), "unseen domains": suites.written_cases(loaded.language.code)}
    rows = {}
    for name, cases in sets.items():
        for title, resolver in {name: plain, f"{name}, with agreement": agreeing}.items():
            shares = figures((case, resolver.resolve(case.message, case.history).rewrite) for case in cases)
            rows[title] = [share.percent or 0.0 for share in shares.values()]
    print_table("Agreement", ["set", *shares], rows)


if __name__ == "__main__":
    try:
        main()
    except CtxresError as error:
        sys.exit(str(error))
