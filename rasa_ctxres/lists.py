"""Finds a list in a bot's reply: numbered, lettered, bulleted, buttons, or an enumeration in a sentence."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from rasa_ctxres.languages.base import Language

_Span = tuple[int, int]

_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩"
_QUOTED = re.compile(r"\s*[《“「【\"]([^》”」】\"]+)[》”」】\"]")
_LONGEST_NAME = 30
_LONGEST_REPLY = 2000


class Listing(NamedTuple):
    """`labels` is "numbers", "letters" or "". An item whose name is unclear is None."""

    labels: str
    items: list[_Span | None]
    is_prose: bool = False  # in a sentence, only a guess parts the first and last items from the words around


class ListParser:
    def __init__(self, language: Language) -> None:
        self._language = language
        data = language.data("lists")
        self._run, self._after_name = data["run"], re.compile(data["after_name"])
        self._prompt, self._instruction = data["prompt"], data["instruction"]
        numerals = {value: numeral for numeral, value in reversed(data["numerals"].items())}
        self._markers = [
            ("numbers", [rf"(?<![a-z0-9.])(?:[(\[【]{n}[)\]】]|{n}[.、)]|{n}:(?!\d))" for n in range(1, 21)]),
            ("numbers", list(_CIRCLED)),
            ("numbers", [rf"(?m)^{n} " for n in range(1, 21)]),
            ("numbers", [rf"(?<!\w){numerals[n]}、" for n in sorted(numerals)]),
            ("letters", [rf"(?<![a-z0-9])(?:[(\[【]{c}[)\]】]|{c}[.、):]|(?<!\w){c} )" for c in "abcdefgh"]),
        ]

    def parse(self, reply: str) -> Listing | None:
        reply = reply[:_LONGEST_REPLY]
        # Folding would turn ① into a bare digit.
        text = "".join(
            c if c in _CIRCLED else f for c, f in zip(reply, self._language.fold(reply), strict=True)
        )
        for labels, markers in self._markers:
            if spans := _marked(text, markers):
                return Listing(labels, [self._name(text, span) for span in spans])
        if spans := _bulleted(text) or self._buttons(text):
            return Listing("", [self._name(text, span) for span in spans])
        if spans := self._enumerated(text):
            is_quoted = all(_QUOTED.match(text, *span) for span in spans)
            return Listing("", [self._name(text, span) for span in spans], is_prose=not is_quoted)
        return None

    def _buttons(self, text: str) -> list[_Span]:
        """A run of lines that are no sentences, which is how button titles reach the history."""
        lines = list(re.finditer(r"(?m)^.*[^\n。!?:~]$", text))
        if lines and lines[0].start() == 0 and re.search(self._prompt, lines[0].group()):
            del lines[0]
        if len(lines) > 2 and re.search(self._instruction, lines[-1].group()):
            del lines[-1]
        in_a_row = all(first.end() + 1 == second.start() for first, second in pairwise(lines))
        return [line.span() for line in lines] if len(lines) > 1 and in_a_row else []

    def _name(self, text: str, span: _Span) -> _Span | None:
        """An item's name, without its price or description."""
        start, end = span
        if quoted := _QUOTED.match(text, start, end):
            return quoted.span(1)
        item = text[start:end].lstrip()
        start = end - len(item)
        item = item.split("\n")[0].split("。")[0].rstrip(" ,;、.")
        name = self._after_name.split(item, maxsplit=1)[0].rstrip(" 、")
        is_clear = 1 < len(name) <= _LONGEST_NAME and not name.isdigit() and "《" not in name
        return (start, start + len(name)) if is_clear else None

    def _enumerated(self, text: str) -> list[_Span]:
        """A、B和C. Only a reply with exactly one such run has an order to count in."""
        clauses = [
            clause
            for clause in re.finditer(
                r"(?:《[^《》\n]*》,?(?=《)|《[^《》\n]*》|\([^()\n]*\)|[^,;。!?\n])+", text
            )
            if re.search(self._run["separator"], clause.group())
        ]
        if len(clauses) != 1:
            return []
        offset = clauses[0].start()
        # Whatever stands in a title or in brackets separates nothing.
        clause = re.sub(r"(?<=[《(])[^》)]*", lambda inner: "_" * len(inner.group()), clauses[0].group())
        cuts = [found.span() for found in re.finditer(self._run["separator"], clause)]
        if not cuts:
            return []
        if last := re.compile(self._run["last_separator"]).search(clause, cuts[-1][1] + 2):
            cuts.append(last.span())
        lead_in = re.match(self._run["lead_in"], clause[: max(0, cuts[0][0] - 2)])
        start = clause.index("《") if "《" in clause[: cuts[0][0]] else lead_in.end() if lead_in else 0
        tail = re.compile(self._run["tail"]).search(clause, cuts[-1][1] + 2)
        edges = [(0, start), *cuts, (tail.start() if tail else len(clause), 0)]
        return [(offset + left[1], offset + right[0]) for left, right in pairwise(edges)]


def _marked(text: str, markers: list[str]) -> list[_Span]:
    found: list[re.Match[str]] = []
    for marker in markers:
        matches = list(re.compile(marker).finditer(text, found[-1].end() if found else 0))
        # The 2. of 2.5 is a marker only where there is no better one.
        plain = [match for match in matches if not text[match.end() : match.end() + 1].isdigit()]
        if not matches:
            break
        if found and not plain and text[matches[0].start() - 1] not in " \n;,、":
            break
        found.append((plain or matches)[0])
    if len(found) < 2 or all(text[match.end() : match.end() + 1].isdigit() for match in found):
        return []
    return list(zip([m.end() for m in found], [m.start() for m in found[1:]] + [len(text)], strict=True))


def _bulleted(text: str) -> list[_Span]:
    spans = [found.span(1) for found in re.finditer(r"(?m)(?:^\s*[-*·]|[•●▪◆■]) *([^\n•●▪◆■]+)", text)]
    return spans if len(spans) > 1 else []
