"""Text to the encoder's tokens, with their offsets in the text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from rasa_ctxres.languages.base import Language


class Token(NamedTuple):
    id: int
    start: int
    end: int
    text: str  # folded
    spaced: bool = False  # white space stands before it
    joined: bool = False  # it continues a Latin word or a number, so no edit may start here


class Vocabulary:
    def __init__(self, entries: Sequence[str], language: Language) -> None:
        self.entries = list(entries)
        self.language = language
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
        tokens = []
        for token_id, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            pair = folded[start - 1 : start + 1] if start else ""
            joined = pair.isascii() and (pair.isalpha() or pair.isdigit())
            tokens.append(Token(token_id, start, end, folded[start:end], pair[:1].isspace(), joined))
        return tokens
