"""Reads and drafts rewrites.yml (see docs/formats.md)."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import yaml

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.errors import InputError
from rasa_ctxres.files import read_text
from rasa_ctxres.knowledge.corrections import Correction
from rasa_ctxres.options import unknown

FORMAT_VERSION = 1

_NULL = "tag:yaml.org,2002:null"


class Rewrites(NamedTuple):
    corrections: Sequence[Correction] = ()
    never_edit: Sequence[str] = ()


def read_rewrites(path: Path) -> Rewrites:
    text = read_text(path)
    try:
        # Nodes keep their line, and leave `no` and `007` as the text that was typed.
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        if error.context_mark and error.context and "scanning" in error.context:
            mark = error.context_mark  # an open quote is only noticed at the end of the file
        line = mark.line + 1 if mark else 1
        raise InputError(f"{path}, line {line}: not YAML ({error.problem})") from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{path}, line {line}: not YAML ({error.reason})") from error
    return _Reader(path, text).file(root) if root else Rewrites()


class _Reader:
    def __init__(self, path: Path, content: str) -> None:
        self._path, self._content = path, content

    def _place(self, node: yaml.Node) -> str:
        return f"{self._path}, line {node.start_mark.line + 1}"

    def _error(self, node: yaml.Node, problem: str) -> InputError:
        return InputError(f"{self._place(node)}: {problem}")

    def _mapping(self, node: yaml.Node, keys: Sequence[str]) -> dict[str, yaml.Node]:
        if not isinstance(node, yaml.MappingNode):
            raise self._error(node, f"expected 'key: value' with the keys {', '.join(keys)}")
        found = {}
        for key, value in node.value:
            name = self._text(key, "a key").lower()
            if name not in keys:
                raise self._error(key, unknown("key", key.value, keys))
            if name in found:
                raise self._error(key, f"'{name}' stands twice; is a '- ' missing before it?")
            found[name] = value
        return found

    def _list(self, node: yaml.Node | None, name: str) -> list[yaml.Node]:
        if node is None or node.tag == _NULL:
            return []
        if not isinstance(node, yaml.SequenceNode):
            raise self._error(node, f"'{name}' must be a list, with '- ' before each entry")
        return node.value

    def _text(self, node: yaml.Node, name: str) -> str:
        if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
            raise self._error(
                node, f"{name} must be some text; put it in quotes if it holds ': ', '#' or '['"
            )
        if not node.style and re.compile(r" +#\S").match(self._content, node.end_mark.index):
            raise self._error(node, f"YAML cuts {name} at its '#'; put it in quotes")
        return node.value.strip()

    def file(self, root: yaml.Node) -> Rewrites:
        if isinstance(root, yaml.MappingNode):  # first, as a newer format may have other keys
            for version in (value for key, value in root.value if key.value == "format_version"):
                if self._text(version, "format_version") != str(FORMAT_VERSION):
                    problem = f"this release reads format {FORMAT_VERSION}, not {version.value}"
                    raise self._error(version, f"{problem}; upgrade rasa-ctxres")
        # `version` is Rasa's own, which builders put at the top of every file.
        parts = self._mapping(root, ["rewrites", "never_edit", "format_version", "version"])
        return Rewrites(
            [self._case(node) for node in self._list(parts.get("rewrites"), "rewrites")],
            [self._text(node, "a phrase") for node in self._list(parts.get("never_edit"), "never_edit")],
        )

    def _case(self, node: yaml.Node) -> Correction:
        parts = self._mapping(node, ["history", "message", "rewrite", "leave"])
        if "message" not in parts or ("rewrite" in parts) == ("leave" in parts):
            raise self._error(node, "a case needs 'message', and either 'rewrite' or 'leave: true'")
        if "leave" in parts and self._text(parts["leave"], "leave").lower() not in ("true", "yes"):
            raise self._error(parts["leave"], "'leave' can only be true; give a 'rewrite' instead")
        message = self._text(parts["message"], "the message")
        rewrite = self._text(parts["rewrite"], "the rewrite") if "rewrite" in parts else message
        said = [
            (speaker, self._text(text, "a turn"))
            for entry in self._list(parts.get("history"), "history")
            for speaker, text in self._mapping(entry, [USER, BOT]).items()
        ]
        history: tuple[Turn, ...] = ()
        for speaker, run in groupby(said, key=lambda turn: turn[0]):
            texts = [text for _, text in run]  # a reply in several parts is one turn, as in the tracker
            history += tuple(
                Turn(speaker, text) for text in (["\n".join(texts)] if speaker == BOT else texts)
            )
        if rewrite != message and not history:
            raise self._error(node, "a rewrite needs the 'history' that its words are copied from")
        return Correction(history, message, rewrite, self._place(node))


def draft(cases: Iterable[tuple[Correction, str]]) -> str:
    """A file of these cases, each under its comment."""
    lines = [
        "# A draft. Correct each rewrite, put 'leave: true' in its place, or delete the case.",
        f"format_version: {FORMAT_VERSION}",
        "rewrites:",
    ]
    for case, comment in cases:
        lines += [f"  # {comment}", "  - history:"]
        lines += [f"      - {turn.speaker}: {_quoted(turn.text)}" for turn in case.history]
        lines += [f"    message: {_quoted(case.message)}", f"    rewrite: {_quoted(case.rewrite)}"]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    """Not `yaml.dump`, which would escape every emoji."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
