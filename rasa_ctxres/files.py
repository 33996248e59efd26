"""The one place where users' text files are read."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from rasa_ctxres.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "gb18030"]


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
    # Short Chinese texts look like noise to the detector, so only a failure to decode rules an encoding out.
    readings = {match.encoding: match for match in from_bytes(content, cp_isolation=_ENCODINGS, threshold=99)}
    if "utf_8" not in readings and "utf_16" not in readings:
        # A UTF-8 file with one broken line often passes for GB18030 as a whole.
        lines = [(k, line) for k, line in enumerate(content.splitlines(), 1) if not line.isascii()]
        broken = [k for k, line in lines if line.decode(errors="ignore").encode() != line]
        if not readings or 0 < 2 * len(broken) <= len(lines):
            place = f"{name}, line {broken[0]}" if broken else name
            raise InputError(f"{place}: not text in UTF-8, UTF-16 or GB18030; save the file as UTF-8")
    return str(readings.get("utf_8") or next(iter(readings.values())))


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
