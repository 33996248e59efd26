"""What a trained bot's resolver knows of that bot, and bot.json, in which it is stored."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from rasa_ctxres.dialogue import USER, Turn, readable_text
from rasa_ctxres.errors import ModelError
from rasa_ctxres.knowledge.corrections import Correction, Corrections
from rasa_ctxres.knowledge.names import Mention, Names
from rasa_ctxres.knowledge.rewrites_file import Rewrites
from rasa_ctxres.languages.base import Language
from rasa_ctxres.resolution import Edit, Source
from rasa_ctxres.swaps import swap_edits

FILE = "bot.json"
FORMAT_VERSION = 1


class Knowledge:
    def __init__(
        self,
        language: Language,
        names: Mapping[str, Sequence[str]] | None = None,
        complete: Iterable[str] = (),
        rewrites: Rewrites | None = None,
    ) -> None:
        self._language, self._by_entity, self._rewrites = language, names or {}, rewrites or Rewrites()
        self._complete = {self._key(text): text for text in complete}
        self._phrases = [language.fold(phrase) for phrase in self._rewrites.never_edit]
        self.names = Names(language, self._by_entity)
        self.corrections = Corrections(language, self._rewrites.corrections)

    def _key(self, text: str) -> str:
        return " ".join(self._language.units(text))

    def is_example(self, message: str) -> bool:
        return bool(self._complete) and self._key(message) in self._complete

    def forbids(self, message: str, edits: Sequence[Edit]) -> bool:
        """Whether an edit cuts into a protected phrase, or the message is nothing but one."""
        folded = self._language.fold(message)
        for phrase in (phrase for phrase in self._phrases if phrase in folded):
            if self._key(phrase) == self._key(message):
                return True
            for start, end in (found.span() for found in re.finditer(re.escape(phrase), folded)):
                is_whole = self._language.inside_words(folded).isdisjoint((start, end))
                if is_whole and any(edit.start < end and edit.end > start for edit in edits):
                    return True
        return False

    def has_own_subject(self, message: str, edits: Sequence[Edit]) -> bool:
        """Whether the edits take a name for a pronoun, or add a rival to the name that opens the message."""
        for name in self.names.find(message):
            for edit in edits:
                if edit.kind != "substitution" and edit.start <= name.start and name.end <= edit.end:
                    return True
                is_subject = edit.kind == "ellipsis" and not message[: name.start].strip()
                if is_subject and any(name.entities & added.entities for added in self.names.find(edit.text)):
                    return True
        return False

    def swap(self, message: str, window: Sequence[Turn]) -> list[Edit]:
        """For 星河卡呢, if the last request names exactly one value of the same entity. Else no edits."""
        asked = [turn for turn in range(-len(window), 0) if window[turn].speaker == USER]
        if not asked or not (new := self._new_value(message)):
            return []
        request = readable_text(window[asked[-1]])
        olds = [name for name in self.names.find(request) if name.entities & new.entities]
        if len(olds) != 1 or self._new_value(request):
            return []
        old = Source(asked[-1], olds[0].start, olds[0].end, request[olds[0].start : olds[0].end])
        if self._key(old.text) in (self._key(request), self._key(message[new.start : new.end])):
            return []
        if not self._lead_in_agrees(message[: new.start], request[: old.start]):
            return []
        return swap_edits(message, (new.start, new.end), request, old, "noun_phrase")

    def _lead_in_agrees(self, typed: str, earlier: str) -> bool:
        """So that "to Rome" does not replace the Paris of "from Paris", nor France that of "the Gambia"."""
        pattern = self._language.words["before_value"]
        new, old = (re.search(pattern, self._language.fold(text)) for text in (typed, earlier))
        return bool(new and old and old[0].endswith(new[0]) and old["article"] == new["article"])

    def _new_value(self, message: str) -> Mention | None:
        folded = self._language.fold(message)
        for name in self.names.find(message):
            shape = folded[: name.start] + "\0" + folded[name.end :]
            for pattern in self._language.words["new_value"]:
                if re.fullmatch(rf"\s*(?:{pattern.replace('{}', chr(0))})[\s?!.。~]*", shape):
                    return name
        return None

    def write(self, folder: Path) -> None:
        corrections = [
            {"history": [[t.speaker, t.text] for t in c.history], "message": c.message, "rewrite": c.rewrite}
            for c in self._rewrites.corrections
        ]
        content = {
            "format_version": FORMAT_VERSION,
            "names": self._by_entity,
            "complete": sorted(self._complete.values()),
            "corrections": corrections,
            "never_edit": self._rewrites.never_edit,
        }
        (folder / FILE).write_text(json.dumps(content), encoding="utf-8")

    @classmethod
    def read(cls, language: Language, folder: Path) -> Knowledge:
        """Nothing is known of a bot whose folder has no such file."""
        if not (folder / FILE).exists():
            return cls(language)
        content = json.loads((folder / FILE).read_bytes())
        if content["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"model folder {folder} has a {FILE} of format {content['format_version']}, and this release "
                f"reads up to {FORMAT_VERSION}; upgrade rasa-ctxres"
            )
        corrections = [
            Correction(tuple(Turn(*turn) for turn in case["history"]), case["message"], case["rewrite"])
            for case in content["corrections"]
        ]
        return cls(
            language, content["names"], content["complete"], Rewrites(corrections, content["never_edit"])
        )
