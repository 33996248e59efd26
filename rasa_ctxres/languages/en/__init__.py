"""English: spaces and letter case around an edit, and TextBlob's lexicon for parts of speech."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from rasa_ctxres.languages.base import Language, Word
from rasa_ctxres.resolution import Edit

_TOKEN = re.compile(r"\s+|['’]s\b|\w+(?:[-.:@]\w+|['’](?!s\b)\w+)*|.", re.DOTALL)
_CAPITALISED = re.compile(r"[A-Z][a-z]*\b(?![-.]\w)")
_SENTENCE_START = re.compile(r"(?:^\W*|[.?!]\s+)\Z")
_BEFORE_AN_OWNER = ("s", "is", "are", "was", "were", "does", "did", "of", "in", "and", "what")
# "its broken" is a misspelt "it's".
_NOT_OWNED = r" +(?:not|an?|the|too|so|still|been|very|\w+(?:ed|en|ing))\b"


class English(Language):
    def __init__(self) -> None:
        super().__init__(Path(__file__).parent)
        self._common_words = frozenset(self.words["common_words"].split())
        self._commands = frozenset(self.words["commands"].split())

    def standard_script(self, text: str) -> str:
        """Without accents or curly apostrophes, as the encoder knows its words."""
        letters = unicodedata.normalize("NFD", text.replace("’", "'"))
        return "".join(letter for letter in letters if not unicodedata.combining(letter))

    def needs_space(self, left: str, right: str) -> bool:
        return bool(re.fullmatch(r"[^\s(\[“]", left[-1:]) and re.match(r"[^\s.,;:?!)\]”'’？！，。]", right))

    def fit(self, message: str, edit: Edit) -> Edit:
        if not edit.text:
            return _without_stray_space(message, edit)
        if self._replaces_an_owner(message, edit) and not re.search(r"['’]s?\b|['’]$", edit.text):
            edit = replace(edit, text=edit.text + self.words["possessive"])
        return super().fit(message, edit)

    def _replaces_an_owner(self, message: str, edit: Edit) -> bool:
        """After a verb, "her" may be its object ("send her flowers"), and only the model can tell."""
        replaced, following = message[edit.start : edit.end].lower(), message[edit.end :].lower()
        names = [source.text for source in edit.sources if source.text.lower() not in self._common_words]
        if not (names and edit.text.endswith(names[-1]) and re.match(r" +\w", following)):
            return False
        if replaced != "her":
            return replaced in ("his", "its", "their") and not re.match(_NOT_OWNED, following)
        previous = re.findall(r"\w+", message[: edit.start].lower())[-1:] or ["s"]
        return (
            previous[0] in _BEFORE_AN_OWNER and following.split()[0].strip("?.!,") not in self._common_words
        )

    def cased(self, message: str, edit: Edit) -> Edit:
        text, end = edit.text, edit.end
        for source in edit.sources:
            text = text.replace(source.text, self._in_mid_sentence(source.text), 1)
        if text and _SENTENCE_START.search(message[: edit.start]) and message[edit.start :][:1].isupper():
            if re.match(r"[a-z]+\b(?![.@:]\S)", text):
                text = text[0].upper() + text[1:]
            # The word that opened the sentence no longer does.
            first = _CAPITALISED.match(message, end) if edit.start == end else None
            if first and first.group().lower() in self._common_words:
                text, end = self.join(text, first.group().lower()), first.end()
        return replace(edit, end=end, text=text)

    def _in_mid_sentence(self, copied: str) -> str:
        """Lowers "The Gold plan", and not "The Hobbit" or "On the Road"."""
        first = _CAPITALISED.match(copied)
        if first and first.group().lower() in self._common_words and not copied.split()[-1][0].isupper():
            return copied[0].lower() + copied[1:]
        return copied

    def tag(self, text: str) -> list[Word]:
        # Imported late: only training and the generator need it.
        from textblob.en import parser

        tokens = _TOKEN.findall(text)
        tags = iter(tag for _, tag in parser.find_tags([token for token in tokens if token.strip()]))
        words, previous = [], ""
        for token in tokens:
            tag = next(tags) if token.strip() else "SPACE"
            # The lexicon has one tag a word, and takes "book" in "book a table" for a noun.
            is_command = previous in ("", "please", "to", "and") and token.lower() in self._commands
            if is_command or (previous in ("i", "you", "we") and tag == "NN"):
                tag = "VB"
            previous = token.lower().strip() or previous
            words.append(Word(token, tag))
        return words

    def type_of_tags(self, tags: list[str]) -> str:
        is_clause = len(tags) >= 3 and any(tag in ("VBZ", "VBP", "VBD", "MD") for tag in tags)
        return "clause" if is_clause else "noun_phrase"


def _without_stray_space(message: str, deletion: Edit) -> Edit:
    before, after = message[: deletion.start], message[deletion.end :]
    if deletion.start == deletion.end:
        return deletion
    if after.startswith(" ") and before[-1:] in ("", " "):
        return replace(deletion, end=deletion.end + 1)
    if before.endswith(" ") and after[:1] in ".,;:?!":
        return replace(deletion, start=deletion.start - 1)
    return deletion


LANGUAGE = English()
