"""Tracker events to turns."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Reversible
from itertools import groupby, islice, takewhile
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


def recent_turns(
    events: Reversible[Event], ignored: Collection[str] = (), since: float | None = None
) -> list[Turn]:
    """The last turns of the current session, oldest first. Older events are never looked at.

    The replies of the responses and actions in `ignored` are left out, as is all before the time `since`.
    """
    standing = _standing_backwards(events)
    if ignored:
        standing = _without_replies(standing, ignored)
    if since is not None:
        standing = takewhile(lambda event: event.timestamp >= since, standing)
    return list(islice(_turns_backwards(standing), CHAIN_REACH))[::-1]


def last_reply_names(events: Reversible[Event]) -> set[str]:
    """The actions and responses since the user last spoke."""
    since_user = takewhile(lambda event: not isinstance(event, UserUttered), _standing_backwards(events))
    return {name for event in since_user for name in _names(event)}


def _names(event: Event) -> set[str]:
    if isinstance(event, ActionExecuted):
        return {event.action_name or ""}
    response = event.metadata.get("utter_action") if isinstance(event, BotUttered) else None
    # utter_faq stands for utter_faq/opening_hours too.
    return {response, response.partition("/")[0]} if isinstance(response, str) else set()


def _without_replies(backwards: Iterator[Event], ignored: Collection[str]) -> Iterator[Event]:
    replies: list[Event] = []  # held back until the action that gave them is reached
    for event in backwards:
        is_ignored = not _names(event).isdisjoint(ignored)
        if isinstance(event, BotUttered):
            replies += [] if is_ignored else [event]
        elif isinstance(event, ActionExecuted | UserUttered):
            yield from [] if is_ignored else replies
            yield event
            replies = []
    yield from replies


def _turns_backwards(backwards: Iterator[Event]) -> Iterator[Turn]:
    utterances = (turn for event in backwards if (turn := _as_turn(event)))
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
    if isinstance(event, UserUttered) and is_typed(event):
        return Turn(USER, event.text, _stored_rewrite(event))
    return None


def is_typed(event: UserUttered) -> bool:
    text = event.text
    return isinstance(text, str) and bool(text.strip()) and not text.startswith(EXTERNAL_MESSAGE_PREFIX)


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
