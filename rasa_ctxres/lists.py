"""Finds a list in a bot's reply: numbered, lettered, bulleted, buttons, or an enumeration in a sentence."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

_Span = tuple[int, int]

_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩"
_QUOTED = re.compile(r"\s*(?:[《“「\"]([^》”」\"]+)[》”」\"]|【([^】]+)】(?!\w))")
_TAG = re.compile(r"\s*(?:【[^】]*】)?\s*")
# For a lists.json that does not give its own.
_LONGEST_NAME = 30
_CLAUSE = r"(?:《[^《》\n]*》(?:,(?=《))?|\([^()\n]*\)|[^,;。!?\n])+"
_LONGEST_REPLY = 2000


class Listing(NamedTuple):
    """`labels` is "numbers", "letters" or "". An item whose name is unclear is None."""

    labels: str
    items: list[_Span | None]
    is_prose: bool = False  # in a sentence, only a guess parts the first and last items from the words around


class ListParser:
    def __init__(self, fold: Callable[[str], str], patterns: Mapping[str, Any]) -> None:
        self._fold, self._patterns = fold, patterns
        numbers = [str(number) for number in range(1, 21)]
        numerals = {value: numeral for numeral, value in reversed(patterns["numerals"].items())}
        # One list keeps to one style of marker, so the 2: of a film's title cannot follow a 1.
        styles = [r"[(\[【]{}[)\]】]", r"{}\.", "{}、", r"{}\)", r"{}:(?!\d)"]
        self._markers = [
            *(("numbers", [r"(?<![a-z0-9.])" + style.format(n) for n in numbers]) for style in styles),
            ("numbers", list(_CIRCLED)),
            ("numbers", [rf"(?m)^{number} " for number in numbers]),
            ("numbers", [rf"(?<!\w){numerals[number]}、" for number in sorted(numerals)]),
            *(
                ("letters", [r"(?<![a-z0-9])" + style.format(letter) for letter in "abcdefgh"])
                for style in [*styles, r"(?<!\w){} "]
            ),
        ]

    def parse(self, reply: str) -> Listing | None:
        reply = reply[:_LONGEST_REPLY].replace("\r", "\n")
        # Folding would turn ① into a bare digit.
        text = "".join(c if c in _CIRCLED else f for c, f in zip(reply, self._fold(reply), strict=True))
        for labels, markers in self._markers:
            if spans := _marked(text, markers):
                return Listing(labels, self._names(text, spans))
        if spans := _bulleted(text) or self._buttons(text):
            return Listing("", self._names(text, spans))
        if spans := self._enumerated(text):
            is_quoted = all(_QUOTED.match(text, *span) for span in spans)
            return Listing("", self._names(text, spans), is_prose=not is_quoted)
        return None

    def _names(self, text: str, spans: Sequence[_Span]) -> list[_Span | None]:
        """Each item without its price or description, unless only those tell it from another."""
        wholes = [_trimmed(text, span) for span in spans]
        shorts = [self._without_details(text, whole) for whole in wholes]
        names = [text[slice(*short)] for short in shorts]
        chosen = [s if names.count(n) == 1 else w for s, n, w in zip(shorts, names, wholes, strict=True)]
        longest = self._patterns.get("longest_name", _LONGEST_NAME)
        return [span if _is_name(text[slice(*span)], longest) else None for span in chosen]

    def _without_details(self, text: str, item: _Span) -> _Span:
        if quoted := _QUOTED.match(text, *item):
            return quoted.span(quoted.lastindex or 1)
        start = item[0] + len(re.findall(self._patterns.get("before_name", _TAG), text[slice(*item)])[0])
        name = re.split(self._patterns["after_name"], text[start : item[1]], maxsplit=1)[0]
        return start, start + len(name.rstrip(" 、"))

    def _buttons(self, text: str) -> list[_Span]:
        """The lines after the last prompt, which is how button titles reach the history."""
        lines = list(re.finditer(r"[^\n]+", text))
        if len(lines) > 2 and re.search(self._patterns["instruction"], lines[-1].group()):
            del lines[-1]
        prompts = [k for k, line in enumerate(lines) if re.search(self._patterns["prompt"], line.group())]
        if lines and re.search(self._patterns["first_line_prompt"], lines[0].group()):
            prompts.append(0)
        # A question is the prompt, unless it is one of a menu of questions.
        ends = [line.group()[-1] for line in lines]
        prompts += [k for k, end in enumerate(ends) if end == "?" != ends[-1] and ":" not in ends[:k]]
        titles = lines[max(prompts, default=-1) + 1 :]
        return [line.span() for line in titles] if len(titles) > 1 else []

    def _enumerated(self, text: str) -> list[_Span]:
        """A、B和C. Only a reply with exactly one such run has an order to count in."""
        run = self._patterns["run"]
        clauses = [
            clause
            for clause in re.finditer(run.get("clause", _CLAUSE), text)
            if re.search(run["separator"], clause.group())
        ]
        if len(clauses) != 1:
            return []
        offset = clauses[0].start()
        # Whatever stands in a title or in brackets separates nothing.
        clause = re.sub(r"(?<=[《(])[^》)]*", lambda inner: "_" * len(inner.group()), clauses[0].group())
        cuts = [found.span() for found in re.finditer(run["separator"], clause)]
        if not cuts:
            return []
        if last := re.compile(run["last_separator"]).search(clause, cuts[-1][1] + 2):
            cuts.append(last.span())
        lead_in = re.match(run["lead_in"], clause[: max(0, cuts[0][0] - 2)])
        start = clause.index("《") if "《" in clause[: cuts[0][0]] else lead_in.end() if lead_in else 0
        tail = re.compile(run["tail"]).search(clause, cuts[-1][1] + 2)
        edges = [(0, start), *cuts, (tail.start() if tail else len(clause), 0)]
        return [(offset + left[1], offset + right[0]) for left, right in pairwise(edges)]


def _trimmed(text: str, span: _Span) -> _Span:
    item = text[slice(*span)].lstrip()
    start = span[1] - len(item)
    return start, start + len(re.split("[\n。]", item)[0].rstrip(" ,;、.?"))


def _is_name(text: str, longest: int) -> bool:
    return 1 < len(text) <= longest and not text.isdigit() and "《" not in text


def _marked(text: str, markers: list[str]) -> list[_Span]:
    def is_decimal(match: re.Match[str]) -> bool:
        return match.group().endswith(".") and text[match.end() : match.end() + 1].isdigit()

    def stands_apart(match: re.Match[str]) -> bool:
        return not text[: match.start()][-1:].isalnum()

    found: list[re.Match[str]] = []
    for marker in markers:
        matches = re.compile(marker).finditer(text, found[-1].end() if found else 0)
        # The 2. of 2.5 is a marker only where there is no better one.
        usable = [match for match in matches if stands_apart(match) or not is_decimal(match)]
        if not usable:
            break
        found.append(min(usable, key=lambda match: (is_decimal(match), not stands_apart(match))))
    if len(found) < 2 or all(map(is_decimal, found)):
        return []
    return list(zip([m.end() for m in found], [m.start() for m in found[1:]] + [len(text)], strict=True))


def _bulleted(text: str) -> list[_Span]:
    spans = [found.span(1) for found in re.finditer(r"(?m)(?:^ *[-*·]|[•●▪◆■]) *([^\n•●▪◆■]+)", text)]
    return spans if len(spans) > 1 else []
