"""The one place where users' text files are read."""

from __future__ import annotations

import codecs
import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rasa_ctxres.errors import InputError


def name_of(path: str | Path) -> str:
    return "standard input" if path == "-" else str(path)


def read_text(path: str | Path) -> str:
    """`-` is standard input. Every line ends in a line feed."""
    name = name_of(path)
    try:
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    return re.sub(r"\r\n?", "\n", _decoded(name, content)).lstrip("\ufeff")


def _decoded(name: str, content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in content:  # no text holds one, but in UTF-16 every line feed and Latin letter does
        encoding = "utf-16-be" if content[::2].count(0) > content[1::2].count(0) else "utf-16-le"
    else:
        # By its lines, since a UTF-8 file with one broken line often passes for GB18030 as a whole.
        lines = [line for line in content.splitlines() if not line.isascii()]
        encoding = "utf-8" if 2 * sum(map(_is_utf8, lines)) >= len(lines) else "gb18030"
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(
            f"{name}, line {line}: not text in UTF-8, UTF-16 or GB18030; save it as UTF-8"
        ) from error


def _is_utf8(content: bytes) -> bool:
    return content.decode(errors="ignore").encode() == content


def numbered_lines(name: str, text: str) -> Iterator[tuple[str, str]]:
    """Yields each line that is not blank, after its place ("file, line 3")."""
    # Not splitlines(): U+2028 and its like may stand inside a JSON string.
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip().lstrip("\ufeff"):
            yield f"{name}, line {number}", line


def read_lines(path: str | Path) -> Iterator[tuple[str, str]]:
    return numbered_lines(name_of(path), read_text(path))


def read_json_lines(path: str | Path) -> Iterator[tuple[str, dict[str, Any]]]:
    return parse_json_lines(read_lines(path))


def parse_json_lines(lines: Iterable[tuple[str, str]]) -> Iterator[tuple[str, dict[str, Any]]]:
    for place, line in lines:
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{place}: not JSON ({error.msg}, column {error.colno}); write one whole object on each line"
            ) from error
        except (RecursionError, ValueError) as error:
            raise InputError(f"{place}: cannot be read as JSON ({error})") from error
        if not isinstance(row, dict):
            raise InputError(f"{place}: expected a JSON object, found {line[:40]}")
        yield place, row
