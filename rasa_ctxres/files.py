"""The one place where users' text files are read."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from rasa_ctxres.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "gb18030"]


def read_lines(path: str | Path) -> Iterator[tuple[str, str]]:
    """Yields each line that is not blank, after its place ("file, line 3"). `-` is standard input."""
    name = "standard input" if path == "-" else str(path)
    try:
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    # Short Chinese texts look like noise to the detector, so only a failure to decode rules an encoding out.
    readings = {match.encoding: match for match in from_bytes(content, cp_isolation=_ENCODINGS, threshold=99)}
    if not readings:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or GB18030; save it as UTF-8")
    text = str(readings.get("utf_8") or next(iter(readings.values())))
    # Not splitlines(): U+2028 and its like may stand inside a JSON string.
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if line := line.strip().lstrip("\ufeff"):
            yield f"{name}, line {number}", line


def read_json_lines(path: str | Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for place, line in read_lines(path):
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{place}: not JSON ({error.msg}, column {error.colno}); write one whole object on each line"
            ) from error
        if not isinstance(row, dict):
            raise InputError(f"{place}: expected a JSON object, found {line[:40]}")
        yield place, row
