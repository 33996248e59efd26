"""Resolves a message at the end of a tracker. The component and `ctxres replay` share it."""

from __future__ import annotations

from rasa.shared.core.constants import ACTION_TWO_STAGE_FALLBACK_NAME
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.integration.history import last_reply_names, recent_turns
from rasa_ctxres.resolution import Resolution, left_alone
from rasa_ctxres.resolver import Resolver


def resolve_next(
    resolver: Resolver, text: str, tracker: DialogueStateTracker, now: float
) -> tuple[Resolution, list[Turn]]:
    """The resolution, and the history that it was made from."""
    options = resolver._options
    in_form = tracker.active_loop_name not in (None, ACTION_TWO_STAGE_FALLBACK_NAME)
    if in_form and not options.rewrite_in_forms:
        return left_alone(text, resolver._guard(text) or "form"), []
    if options.free_text_after and not last_reply_names(tracker.events).isdisjoint(options.free_text_after):
        return left_alone(text, resolver._guard(text) or "free_text"), []
    since = now - 60 * options.max_history_minutes if options.max_history_minutes else None
    history = recent_turns(tracker.events, options.ignore_in_history, since)
    return resolver.resolve(text, history), history
