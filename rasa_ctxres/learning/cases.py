"""Reads the JSON Lines files of dialogues and cases (see docs/formats.md)."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.errors import InputError
from rasa_ctxres.files import read_json_lines
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import Case, Skill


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


def _skill(place: str, row: dict[str, Any]) -> Skill | None:
    if row.get("intent") is None:
        if row.get("entities"):
            raise InputError(f'{place}: "entities" need an "intent" beside them')
        return None
    entities = row.get("entities") or {}
    if isinstance(entities, dict):
        pairs = [
            (name, v) for name, own in entities.items() for v in (own if isinstance(own, list) else [own])
        ]
    else:
        listed = _list(place, row, "entities", dict, '{"entity": "city", "value": "Oslo"}')
        pairs = [(entity.get("entity"), entity.get("value")) for entity in listed]
    if not all(isinstance(name, str) and isinstance(value, str | int | float) for name, value in pairs):
        raise InputError(f'{place}: "entities" must give names and values, such as {{"city": "Oslo"}}')
    return Skill(_text(place, row, "intent"), frozenset((name, str(value)) for name, value in pairs))


def read_cases(path: str | Path, with_skills: bool = False) -> list[Case]:
    cases = []
    for place, row in read_json_lines(path):
        message, history = parse_dialogue(place, row)
        kind = _text(place, row, "kind").strip().lower() if "kind" in row else ""
        has_rewrite = kind == KEEP or "rewrite" in row or "intent" not in row
        if not (has_rewrite or with_skills):
            raise InputError(
                f'{place}: "rewrite" is missing, and an "intent" needs a trained Rasa model in --model'
            )
        rewrite = _text(place, row, "rewrite") if has_rewrite and kind != KEEP else message
        must, must_not = (tuple(_list(place, row, key, str, '"text"')) for key in ("must", "must_not"))
        kind = kind or (KEEP if has_rewrite and rewrite == message else "other")
        skill = _skill(place, row) if with_skills else None
        name = str(row.get("id", place))
        cases.append(Case(name, kind, tuple(history), message, rewrite, must, must_not, skill, has_rewrite))
    if not cases:
        raise InputError(f"{path} holds no cases")
    return cases
