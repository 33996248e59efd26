"""Reads past conversations: from Rasa's JSON, or from the tracker store that an endpoints.yml names."""

from __future__ import annotations

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rasa.shared.core.events import Event

from rasa_ctxres.errors import InputError
from rasa_ctxres.files import name_of, numbered_lines, parse_json_lines, read_text

Conversation = tuple[str, list[Event]]

_NEEDED_EVENTS = {
    *("user", "bot", "action", "active_loop", "form"),
    *("restart", "session_started", "rewind", "undo"),
}


def read_export(path: str) -> Iterator[Conversation]:
    """One tracker, a list of trackers or of events, or either of those on each line."""
    loose_events: dict[str, list[Event]] = defaultdict(list)
    for place, row in _rows(path):
        if not isinstance(row, dict) or not (isinstance(row.get("events"), list) or "event" in row):
            raise InputError(f'{place}: expected a tracker with a list of "events", or one event')
        if "event" in row:
            loose_events[str(row.get("sender_id", name_of(path)))] += _events(place, row)
        else:
            events = [
                e for k, raw in enumerate(row["events"], 1) for e in _events(f"{place}, event {k}", raw)
            ]
            yield str(row.get("sender_id", place)), events
    yield from loose_events.items()


def _rows(path: str) -> list[tuple[str, Any]]:
    name, text = name_of(path), read_text(path)
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        if not text.strip():
            raise InputError(f"{name} is empty") from error
        if error.msg == "Extra data":
            return list(parse_json_lines(numbered_lines(name, text)))
        raise InputError(f"{name}, line {error.lineno}: not JSON ({error.msg})") from error
    if isinstance(whole, list):
        return [(f"{name}, entry {number}", row) for number, row in enumerate(whole, 1)]
    return [(name, whole)]


def _events(place: str, raw: Any) -> list[Event]:
    """None for a slot or a bot's own kind of event, which say nothing of the history."""
    if not isinstance(raw, dict) or not isinstance(raw.get("event"), str):
        raise InputError(f'{place}: expected an object with an "event"')
    if (name := raw["event"].strip().lower()) not in _NEEDED_EVENTS:
        return []
    for key, kind in {"timestamp": (int, float), "parse_data": dict, "data": dict, "metadata": dict}.items():
        if raw.get(key) is not None and not isinstance(raw[key], kind):  # type: ignore[arg-type]
            raise InputError(f'{place}: its "{key}" is not as Rasa writes it: {raw[key]!r}')
    try:
        given = {key: value for key, value in raw.items() if value is not None}
        return [Event.from_parameters({"parse_data": {}, **given, "event": name})]
    except Exception as error:  # Rasa checks little, and fails in many ways
        raise InputError(f"{place}: Rasa cannot read this event ({error})") from error


def read_store(endpoints: str) -> Iterator[Conversation]:
    # With no domain, Rasa would complain of every slot.
    logging.getLogger("rasa.shared.core.trackers").setLevel(logging.CRITICAL)
    loop = asyncio.new_event_loop()
    try:
        store = _open_store(endpoints)
        # Redis gives its keys with their prefix, and MongoDB may give one twice.
        prefix = getattr(getattr(store, "_tracker_store", store), "key_prefix", "")
        keys = {k.decode() if isinstance(k, bytes) else str(k) for k in loop.run_until_complete(store.keys())}
        for sender in sorted(key.removeprefix(prefix) for key in keys):
            if tracker := loop.run_until_complete(store.retrieve_full_tracker(sender)):
                yield sender, [event for event in tracker.events if event.type_name in _NEEDED_EVENTS]
    except InputError:
        raise
    except Exception as error:  # each store's client has errors of its own
        raise InputError(f"cannot read the tracker store in {endpoints}: {error}") from error
    finally:
        loop.close()


def _open_store(endpoints: str) -> Any:
    from rasa.core.tracker_store import InMemoryTrackerStore, TrackerStore
    from rasa.shared.utils.io import read_yaml
    from rasa.utils.endpoints import EndpointConfig

    settings = (read_yaml(read_text(endpoints)) or {}).get("tracker_store")
    if not settings:
        raise InputError(f"{endpoints} has no tracker_store, so the bot has kept no conversations")
    config = EndpointConfig.from_dict(settings)
    database = Path(str(config.kwargs.get("db", "rasa.db")))
    is_sqlite = str(config.type).lower() == "sql" and config.kwargs.get("dialect", "sqlite") == "sqlite"
    if is_sqlite and not config.url and not database.is_file():  # Rasa would create it
        raise InputError(
            f"{endpoints} names the database {database}, which is not here; run this in the bot's folder"
        )
    store = TrackerStore.create(config)
    if isinstance(store, InMemoryTrackerStore):
        raise InputError(
            f"the tracker store in {endpoints} is of an unknown type, or lives in the bot's memory"
        )
    return store
