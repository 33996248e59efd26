"""Text to the encoder's tokens, with their offsets in the text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from rasa_ctxres.knowledge.names import Names
from rasa_ctxres.languages.base import Language


class Token(NamedTuple):
    id: int
    start: int
    end: int
    text: str  # folded
    spaced: bool = False  # white space stands before it
    joined: bool = False  # it continues a word, a number or a name, so no edit may start here


class Vocabulary:
    def __init__(self, entries: Sequence[str], language: Language, names: Names | None = None) -> None:
        self.entries = list(entries)
        self.language = language
        self._names = names or Names(language, {})
        ids = {entry: index for index, entry in enumerate(self.entries)}
        self.opening_id, self.separator_id = ids["[CLS]"], ids["[SEP]"]
        self._tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
        self._tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False, strip_accents=False)
        # An emoji on its own, or it would make the word beside it unknown.
        emoji = pre_tokenizers.Split(Regex(r"[\p{So}\p{Sk}\x{fe0f}]+"), "isolated")
        self._tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.BertPreTokenizer(), emoji])

    def split(self, text: str) -> list[Token]:
        # Line breaks part buttons and list items, and BERT would drop them as white space.
        folded = self.language.fold(text).replace("\n", ";")
        encoding = self._tokenizer.encode(folded)
        inside = self.language.inside_words(folded)
        inside.update(k for name in self._names.find(folded) for k in range(name.start + 1, name.end))
        tokens = []
        for token_id, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            spaced = start > 0 and folded[start - 1].isspace()
            tokens.append(Token(token_id, start, end, folded[start:end], spaced, start in inside))
        return tokens
