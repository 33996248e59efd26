"""People paraphrase as they rewrite. This finds the part of their rewrite that copying can give."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile

from rasa_ctxres.dialogue import WINDOW, Turn
from rasa_ctxres.languages import load_language
from rasa_ctxres.learning.examples import KEEP

_TOKEN = re.compile(r"'s\b|\w+|[^\w\s\"]")
_REFERRING = re.compile("it|its|they|them|their|he|him|his|she|her|this|that|these|those|there|then|ones?")
# What follows one of these names an earlier answer, and makes no sense without a word that cannot be copied.
_ASIDES = ("besides", "aside", "other", "than", "apart", "addition", "?")


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(load_language("en").fold(text))


def _has_content(tokens: Sequence[str]) -> bool:
    common = load_language("en").words["common_words"].split()
    return any(token.isalnum() and token not in common for token in tokens)


def _copyable(wanted: list[str], history: str) -> list[str]:
    """All of `wanted` if the history has its words, or else its longest run there, with the small words."""
    small = load_language("en").function_words
    wanted = list(takewhile(lambda token: token not in _ASIDES, wanted))
    if all(token in small or f" {token} " in history for token in wanted):
        return wanted
    spans = [(a, b) for a in range(len(wanted)) for b in range(a + 1, len(wanted) + 1)]
    found = [
        (a, b) for a, b in spans if _has_content(wanted[a:b]) and f" {' '.join(wanted[a:b])} " in history
    ]
    if not found:
        return []
    start, end = max(found, key=lambda span: span[1] - span[0])
    start -= start > 0 and wanted[start - 1] in small
    return wanted[start : end + (wanted[end : end + 1] == ["'s"])]


def project(turns: Sequence[Turn], message: str, rewrite: str) -> tuple[str, str] | None:
    """The copyable rewrite and its kind, or None if copying gives nothing of a real change."""
    language, typed, wanted = load_language("en"), _tokens(message), _tokens(rewrite)
    history = " \n ".join(f" {' '.join(_tokens(turn.text))} " for turn in turns[-WINDOW:])
    result: list[str] = []
    copies = replaces = False
    for change, start, end, first, last in SequenceMatcher(None, typed, wanted, autojunk=False).get_opcodes():
        old = typed[start:end]
        new = [] if change == "equal" else _copyable([t for t in wanted[first:last] if t != "."], history)
        referring = [k for k, token in enumerate(old) if _REFERRING.fullmatch(token) and change != "equal"]
        adds = _has_content([token for token in new if token not in typed])
        if referring and (adds or new == ["the"]):
            k = referring[0]
            is_owner = old[k] in ("his", "its", "their") or (
                old[k] == "her" and _has_content(typed[start + k + 1 :][:1])
            )
            new += ["'s"] * (adds and is_owner and "'s" not in new and new[-1] != "the")
            result += old[:k] + new + old[k + 1 :] if len(old) > 2 else new + _closing(old)
            replaces = True
        elif adds and not _has_content(old) and not _dangles(new, typed[:start], typed[end:]):
            result += new + _closing(old)
        else:
            result, adds = result + old, False
        copies |= adds
    if copies:
        return language.join(*result), "pronoun" if replaces else "ellipsis"
    is_reworded = sum(token not in typed and _has_content([token]) for token in wanted) > 1
    return None if is_reworded or any(map(_REFERRING.fullmatch, {*typed} - {*wanted})) else (message, KEEP)


def _dangles(new: list[str], before: list[str], after: list[str]) -> bool:
    """A name tacked on to the end, whose linking word could not be copied."""
    small = load_language("en").function_words
    return not _has_content(after) and new[0] not in small and _has_content(before[-1:]) and new[0] != "'s"


def _closing(tokens: list[str]) -> list[str]:
    return [token for token in tokens[-1:] if token in ".?!"]
