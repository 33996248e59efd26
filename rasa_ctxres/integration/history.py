"""Tracker events to turns."""

from __future__ import annotations

from collections.abc import Iterator, Reversible
from itertools import groupby, islice
from typing import Any

from rasa.shared.core.constants import EXTERNAL_MESSAGE_PREFIX
from rasa.shared.core.events import (
    ActionExecuted,
    ActionReverted,
    BotUttered,
    Event,
    Restarted,
    SessionStarted,
    UserUtteranceReverted,
    UserUttered,
)

from rasa_ctxres.dialogue import BOT, CHAIN_REACH, USER, Turn

PARSE_DATA_KEY = "context_resolution"
_MOST_PARTS = 50


def recent_turns(events: Reversible[Event]) -> list[Turn]:
    """The last turns of the current session, oldest first. Older events are never looked at."""
    return list(islice(_turns_backwards(events), CHAIN_REACH))[::-1]


def _turns_backwards(events: Reversible[Event]) -> Iterator[Turn]:
    utterances = (turn for event in _standing_backwards(events) if (turn := _as_turn(event)))
    for speaker, run in groupby(utterances, key=lambda turn: turn.speaker):
        if speaker == USER:
            yield from run
            continue
        parts = [part.text for part in islice(run, _MOST_PARTS)]
        yield Turn(BOT, "\n".join(reversed(parts)))
        if len(parts) == _MOST_PARTS:
            return


def _standing_backwards(events: Reversible[Event]) -> Iterator[Event]:
    """Not `applied_events()`: that reads the whole tracker, and drops the answers given inside a form."""
    undoing: list[type[Event]] = []
    for event in reversed(events):
        if isinstance(event, Restarted | SessionStarted):
            return
        if isinstance(event, UserUtteranceReverted):
            undoing.append(UserUttered)
        elif isinstance(event, ActionReverted):
            undoing.append(ActionExecuted)
        elif not undoing:
            yield event
        elif isinstance(event, undoing[-1]):
            undoing.pop()


def _as_turn(event: Event) -> Turn | None:
    if isinstance(event, BotUttered):
        parts = [part for part in (event.text, *_titles(event.data or {})) if part not in (None, "")]
        return Turn(BOT, "\n".join(map(str, parts))) if parts else None
    if isinstance(event, UserUttered) and isinstance(event.text, str):
        is_typed = event.text.strip() and not event.text.startswith(EXTERNAL_MESSAGE_PREFIX)
        return Turn(USER, event.text, _stored_rewrite(event)) if is_typed else None
    return None


def _titles(data: dict[str, Any]) -> Iterator[Any]:
    for key in ("elements", "buttons", "quick_replies"):
        if isinstance(data.get(key), list):
            yield from (item.get("title") for item in data[key] if isinstance(item, dict))


def _stored_rewrite(event: UserUttered) -> str | None:
    stored = event.parse_data.get(PARSE_DATA_KEY)
    rewrite = stored.get("rewrite") if isinstance(stored, dict) else None
    if isinstance(rewrite, str):
        return rewrite
    parsed = event.parse_data.get("text")
    return parsed if isinstance(parsed, str) and parsed not in ("", event.text) else None
