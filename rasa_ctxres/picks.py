"""Resolves 第二个, 最后那个, 后者 and B by counting in the latest list."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from rasa_ctxres.dialogue import BOT, Turn
from rasa_ctxres.languages.base import Language
from rasa_ctxres.lists import Listing, ListParser
from rasa_ctxres.resolution import Edit, Source, spaced


class Pick(NamedTuple):
    edit: Edit
    is_exact: bool  # false where the list stood in a sentence, and the item's ends are a guess

    def is_copied_by(self, edits: Sequence[Edit]) -> bool:
        item = self.edit.sources[0]
        sources = [source for edit in edits for source in edit.sources]
        return any(source.text in item.text or item.text in source.text for source in sources)


class Picker:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._parser = ListParser(language)
        data = language.data("lists")
        self._numerals = data["numerals"]
        self._rules = []
        for rule in data["picks"]:
            pattern = re.sub(r"\{([a-z_]+)}", lambda name: data["placeholders"][name[1]], rule["pattern"])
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
        source = Source(turn, *item, history[turn].text[slice(*item)])
        return Pick(self._edit(message, match, source), is_exact=not listing.is_prose)

    def _latest_list(self, history: Sequence[Turn]) -> tuple[int, Listing] | None:
        for turn in range(-1, -len(history) - 1, -1):
            if history[turn].speaker == BOT and (listing := self._parser.parse(history[turn].text)):
                return turn, listing
        return None

    def _item(self, listing: Listing, match: re.Match[str], rule: dict[str, Any]) -> tuple[int, int] | None:
        size, named = len(listing.items), match.groupdict()
        if letter := named.get("letter"):
            place = ord(letter) - ord("a") + 1
        else:
            place = int(self._numerals.get(named.get("number"), named.get("number", 1)))
        if size != rule.get("size", size) or not 1 <= place <= size:
            return None
        return listing.items[{"start": place - 1, "end": -place, "middle": size // 2}[rule["from"]]]

    def _edit(self, message: str, match: re.Match[str], source: Source) -> Edit:
        start, end = match.span("pick" if "pick" in match.groupdict() else 0)
        # 第二个套餐 after 畅享套餐 must not say 套餐 twice.
        end += next(
            (n for n in (4, 3, 2) if len(source.text) > n and message.startswith(source.text[-n:], end)), 0
        )
        type_name = self._language.type_by_pattern(self._language.fold(source.text)) or "noun_phrase"
        return spaced(message, Edit(start, end, source.text, "coreference", type_name, (source,)))
