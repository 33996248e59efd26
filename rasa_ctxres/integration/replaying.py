"""Goes through a past conversation as the component would have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rasa.shared.core.events import Event, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.integration.conversation import resolve_next
from rasa_ctxres.integration.history import PARSE_DATA_KEY, is_typed
from rasa_ctxres.resolution import Resolution
from rasa_ctxres.resolver import Resolver


def replay(resolver: Resolver, events: Sequence[Event]) -> Iterator[tuple[Resolution, list[Turn]]]:
    """Each typed message's resolution, and its history. Stored resolutions are replaced by these."""
    tracker = DialogueStateTracker("replay", slots=None)
    for event in events:
        if isinstance(event, UserUttered) and is_typed(event):
            resolution, history = resolve_next(resolver, event.text, tracker, event.timestamp)
            event.parse_data[PARSE_DATA_KEY] = resolution.to_dict()
            yield resolution, history
        tracker.update(event)
