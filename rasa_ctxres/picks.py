"""Resolves 第二个, 最后那个, "the latter" and B by counting in the latest list."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rasa_ctxres.dialogue import BOT, Turn
from rasa_ctxres.languages.base import Language
from rasa_ctxres.lists import Listing, ListParser
from rasa_ctxres.models.seam import Proposal
from rasa_ctxres.resolution import Edit, Source


class Pick(NamedTuple):
    edit: Edit
    is_exact: bool  # false where the list stood in a sentence, and the item's ends are a guess
    is_bare: bool  # the message is the pick and little else

    def detected(self, proposals: Sequence[Proposal]) -> float:
        """The detector's belief that these words refer to something."""
        gaps = {(gap.start, gap.end, gap.is_swap): gap.score for p in reversed(proposals) for gap in p.gaps}
        return sum(
            score
            for (start, end, _), score in gaps.items()
            if start < self.edit.end and end > self.edit.start
        )

    def is_copied_by(self, proposal: Proposal) -> bool:
        item = self.edit.sources[0].text
        copies = [source.text for edit in proposal.edits for source in edit.sources]
        pairs = [sorted((item, copy), key=len) for copy in copies]
        return any(short in long and 2 * len(short) > len(long) for short, long in pairs)


class Picker:
    def __init__(self, language: Language, patterns: Mapping[str, Any]) -> None:
        self._language = language
        self._parser = ListParser(language.fold, patterns)
        self._numerals, self._filler = patterns["numerals"], re.compile(patterns["around_a_bare_pick"])
        self._rules = []
        for rule in patterns["picks"]:
            pattern = re.sub(r"\{([a-z_]+)}", lambda name: patterns["placeholders"][name[1]], rule["pattern"])
            self._rules.append((re.compile(pattern), rule))

    def pick(self, history: Sequence[Turn], message: str) -> Pick | None:
        """The item that the message picks. A message with several picks is left to the model."""
        folded = self._language.fold(message)
        found = [(match, rule) for pattern, rule in self._rules for match in pattern.finditer(folded)]
        if not found or not (latest := self._latest_list(history)):
            return None
        turn, listing = latest
        fitting = [(match, rule) for match, rule in found if rule.get("labels") in (None, listing.labels)]
        if not fitting:
            return None
        match, rule = fitting[0]
        if any(other.start() >= match.end() or other.end() <= match.start() for other, _ in fitting):
            return None
        if not (item := self._item(listing, match, rule)):
            return None
        edit = _naming(message, match, Source(turn, *item, history[turn].text[slice(*item)]))
        is_bare = bool(self._filler.fullmatch(folded[: edit.start] + folded[edit.end :]))
        return Pick(self._language.fit(message, edit), not listing.is_prose, is_bare)

    def _latest_list(self, history: Sequence[Turn]) -> tuple[int, Listing] | None:
        replies = [turn for turn in range(-1, -len(history) - 1, -1) if history[turn].speaker == BOT]
        found = [(turn, listing) for turn in replies if (listing := self._parser.parse(history[turn].text))]
        if len(found) > 1 and not found[0][1].labels and any(listing.labels for _, listing in found):
            return None  # the later one may only describe an item of the numbered one
        return found[0] if found else None

    def _item(self, listing: Listing, match: re.Match[str], rule: dict[str, Any]) -> tuple[int, int] | None:
        size, named = len(listing.items), match.groupdict()
        if letter := named.get("letter"):
            place = ord(letter) - ord("a") + 1
        else:
            place = int(self._numerals.get(named.get("number"), named.get("number", 1)))
        if size != rule.get("size", size) or not 1 <= place <= size:
            return None
        return listing.items[{"start": place - 1, "end": -place, "middle": size // 2}[rule["from"]]]


def _naming(message: str, match: re.Match[str], source: Source) -> Edit:
    start, end = match.span("pick" if "pick" in match.groupdict() else 0)
    # 第二个套餐 after 畅享套餐 must not say 套餐 twice.
    end += next(
        (n for n in (4, 3, 2) if len(source.text) > n and message.startswith(source.text[-n:], end)), 0
    )
    return Edit(start, end, source.text, "coreference", "noun_phrase", (source,))
