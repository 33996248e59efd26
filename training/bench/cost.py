"""Time and memory: a stock bot and the same bot with the resolver, side by side over REST."""

from __future__ import annotations

import time
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median
from typing import Any

from bot import servers
from rasa_ctxres import Resolver, Turn
from rasa_ctxres.dialogue import USER
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import Case
from training import suites
from training.bench.pair import Running, megabytes

HEADINGS = ["measure", "stock bot", "with the resolver", "added", "added / stock"]

_HISTORY_TURNS = 4
_MESSAGES = 150


def _events(case: Case) -> Iterator[dict[str, Any]]:
    listen = {"event": "action", "name": "action_listen"}
    for turn in case.history:
        if turn.speaker == USER:
            parsed = {
                "text": turn.text,
                "intent": {"name": "greet"},
                "context_resolution": {"rewrite": turn.text},
            }
            yield {"event": "user", "text": turn.text, "parse_data": parsed}
        else:
            yield from ({"event": "action", "name": "utter_ok"}, {"event": "bot", "text": turn.text}, listen)


def _reply_time(server: servers.Server, sender: str, case: Case) -> float:
    server.call(f"/conversations/{sender}/tracker/events", list(_events(case)))
    start = time.perf_counter()
    server.say(sender, case.message)
    return 1000 * (time.perf_counter() - start)


def _row(name: str, stock: float, ours: float, unit: str) -> list[str]:
    return [
        name,
        *(f"{value:.1f} {unit}" for value in (stock, ours, ours - stock)),
        f"{ours / stock - 1:.2f}",
    ]


def rows(language: str, both: list[Running]) -> Iterator[list[str]]:
    cases = [case for case in suites.written_cases(language) if len(case.history) == _HISTORY_TURNS]
    groups = {
        "follow-up": [case for case in cases if case.kind != KEEP][:_MESSAGES],
        "complete message": [case for case in cases if case.kind == KEEP][:_MESSAGES],
    }
    for number, (name, group) in enumerate(groups.items()):
        times = [[_reply_time(b.server, f"user-{number}-{k}", c) for b in both] for k, c in enumerate(group)]
        stock, ours = map(median, zip(*times, strict=True))
        yield _row(f"median reply to a {name}", stock, ours, "ms")
    stock, ours = (megabytes(bot.server.process.pid) for bot in both)
    yield _row("resident memory", stock, ours, "MB")


def growth(model: str, language: str) -> str:
    """In this process, since Rasa's own tracker grows with a conversation and would hide the answer."""
    resolver, sizes = Resolver.load(model), {}
    history: list[Turn] = []
    for number, case in enumerate(islice(cycle(suites.written_cases(language)), 1000), 1):
        rewrite = resolver.resolve(case.message, history).rewrite
        history += [Turn(USER, case.message, rewrite), case.history[-1]]
        if number in (250, 1000):
            sizes[2 * number] = megabytes()
    return (
        f"From turn 500 to turn 2,000 of one conversation, memory grew by {sizes[2000] - sizes[500]:.1f} MB."
    )
