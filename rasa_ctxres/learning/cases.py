"""Reads the JSON Lines files of dialogues and cases (see docs/formats.md)."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.errors import InputError
from rasa_ctxres.files import read_json_lines
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import Case


def _text(place: str, row: dict[str, Any], key: str) -> str:
    if not isinstance(row.get(key), str):
        found = f"is {row[key]!r}" if key in row else "is missing"
        raise InputError(f'{place}: "{key}" must be a string, and {found}')
    return row[key]


def _list(place: str, row: dict[str, Any], key: str, of: type, example: str) -> list[Any]:
    items = [] if row.get(key) is None else row[key]
    if not isinstance(items, list) or not all(isinstance(item, of) for item in items):
        raise InputError(f'{place}: "{key}" must be a list such as [{example}]')
    return items


def parse_dialogue(place: str, row: dict[str, Any]) -> tuple[str, list[Turn]]:
    if "history" not in row:
        raise InputError(f'{place}: "history" is missing; write "history": [] for an opening message')
    history = []
    for turn in _list(place, row, "history", dict, '{"speaker": "user", "text": "..."}'):
        speaker, text = _text(place, turn, "speaker").strip().lower(), _text(place, turn, "text")
        try:
            history.append(Turn(speaker, text, turn.get("rewrite")))
        except (TypeError, ValueError) as error:
            raise InputError(f"{place}: {error}") from error
    return _text(place, row, "message"), history


def read_cases(path: str | Path) -> list[Case]:
    cases = []
    for place, row in read_json_lines(path):
        message, history = parse_dialogue(place, row)
        kind = _text(place, row, "kind").strip().lower() if "kind" in row else ""
        rewrite = message if kind == KEEP else _text(place, row, "rewrite")
        must, must_not = (tuple(_list(place, row, key, str, '"text"')) for key in ("must", "must_not"))
        kind = kind or (KEEP if rewrite == message else "other")
        cases.append(Case(str(row.get("id", place)), kind, tuple(history), message, rewrite, must, must_not))
    if not cases:
        raise InputError(f"{path} holds no cases")
    return cases
