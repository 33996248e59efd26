"""The component's options. They need no Rasa, since the command line reads them from a trained bot too."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any

from rasa_ctxres.dialogue import WINDOW
from rasa_ctxres.resolution import KINDS

_Rule = tuple[Callable[[Any], bool], str]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_names(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)


_SWITCH: _Rule = (lambda value: isinstance(value, bool), "true or false")
_NAMES: _Rule = (_is_names, "a list of response or action names, such as [utter_greet]")
_RULES: dict[str, _Rule] = {
    "threshold": (lambda value: _is_number(value) and 0 <= value <= 1, "a number from 0 to 1, such as 0.6"),
    "model": (lambda value: isinstance(value, str), "the path of a model folder"),
    "adapt": _SWITCH,
    "rewrites": (lambda value: isinstance(value, str) and value != "", "the path of a YAML file"),
    "shadow": _SWITCH,
    "kinds": (lambda value: _is_names(value) and {*value} <= {*KINDS}, f"a list from: {', '.join(KINDS)}"),
    "max_history_turns": (
        lambda value: type(value) is int and 1 <= value <= WINDOW,
        f"a whole number from 1 to {WINDOW}",
    ),
    "max_history_minutes": (lambda value: _is_number(value) and value > 0, "a number above 0"),
    "rewrite_in_forms": _SWITCH,
    "ignore_in_history": _NAMES,
    "free_text_after": _NAMES,
    "log_text": _SWITCH,
}


@dataclass(frozen=True)
class Options:
    """docs/component.md says what each means."""

    threshold: float | None = None
    model: str | None = None
    adapt: bool = False
    rewrites: str | None = None
    shadow: bool = False
    kinds: Sequence[str] = KINDS
    max_history_turns: int = WINDOW
    max_history_minutes: float | None = None
    rewrite_in_forms: bool = False
    ignore_in_history: Sequence[str] = ()
    free_text_after: Sequence[str] = ()
    log_text: bool = False

    def __post_init__(self) -> None:
        for field in fields(self):
            value, (is_valid, expected) = getattr(self, field.name), _RULES[field.name]
            if not (value is None or is_valid(value)):
                raise ValueError(f"{field.name} must be {expected}, not {value!r}")

    @classmethod
    def read(cls, config: Mapping[str, Any]) -> Options:
        """An option with no value has its default."""
        for name in config.keys() - _RULES.keys():
            raise ValueError(unknown("option", name, list(_RULES)))
        return cls(**{name: value for name, value in config.items() if value is not None})


def unknown(what: str, name: object, known: Sequence[str]) -> str:
    close = get_close_matches(str(name), known, n=1)
    fix = f"Did you mean '{close[0]}'?" if close else "Remove it."
    return f"unknown {what} '{name}'. {fix} The {what}s are: {', '.join(known)}."
