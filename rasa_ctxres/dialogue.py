"""Turns of a conversation, and how far back the resolver looks."""

from __future__ import annotations

from dataclasses import dataclass

USER = "user"
BOT = "bot"

# Text is copied from this many turns before a message.
WINDOW = 6
# Earlier user turns are resolved this far back, so that a name survives a chain longer than the window.
CHAIN_REACH = 24


@dataclass(frozen=True)
class Turn:
    """One user message, or one whole reply of the bot.

    `text` is as typed. `rewrite` is what a user turn was resolved to, if that is already known.
    """

    speaker: str
    text: str
    rewrite: str | None = None

    def __post_init__(self) -> None:
        if self.speaker not in (USER, BOT):
            raise ValueError(f"speaker must be 'user' or 'bot', not {self.speaker!r}")
        if not isinstance(self.text, str):
            raise TypeError(f"text must be a string, not {self.text!r}")
        if not isinstance(self.rewrite, str | None):
            raise TypeError(f"rewrite must be a string or None, not {self.rewrite!r}")


def is_payload(text: str) -> bool:
    return text.lstrip().startswith("/")


def readable_text(turn: Turn) -> str:
    """The text that may be copied from a turn: a payload is an instruction to Rasa, not words."""
    text = turn.text if turn.rewrite is None else turn.rewrite
    return "" if turn.speaker == USER and is_payload(text) else text
