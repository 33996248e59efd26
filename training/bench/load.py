"""Many conversations at once, a very long one, and model swaps."""

from __future__ import annotations

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from statistics import median, quantiles
from typing import NamedTuple

from bot import servers
from rasa_ctxres import Resolver
from training.bench.pair import Running, megabytes

HEADINGS = ["measure", "stock bot", "with the resolver"]

# One for each conversation. No character is in two of them, so even part of a name gives its sender away.
_NAMES = [
    *("颐和园", "天坛", "黄鹤楼", "灵隐寺", "雷峰塔", "兵马俑", "故宫", "鼓浪屿", "都江堰", "少林"),
    *("峨眉山", "洱海", "莫高窟", "外滩", "乌镇", "九寨沟", "长城", "西湖", "赵州桥", "平遥"),
]
_SCRIPT = ["{}几点开门", "门票多少钱", "它在哪", "{}附近有停车场吗", "那里人多吗", "明天会下雨吗"]
_ROUNDS, _MESSAGES_PER_ROUND = 3, 12
_SWAPS = 10
_TURNS = (5, 5000)


class _Answer(NamedTuple):
    seconds: float
    is_lost: bool
    is_rewritten: bool
    is_foreign: bool


def _converse(server: servers.Server, sender: str, name: str) -> list[_Answer]:
    answers, others = [], {*"".join(_NAMES)} - {*name} - {*"".join(_SCRIPT)}
    for line in islice(cycle(_SCRIPT), _MESSAGES_PER_ROUND):
        message, start = line.format(name), time.perf_counter()
        body = server.call("/webhooks/rest/webhook?resolution=true", {"sender": sender, "message": message})
        seconds = time.perf_counter() - start
        if isinstance(body, list):  # Rasa's own channel
            body = {"messages": body, "resolution": {"original": message, "rewrite": message}}
        original, rewrite = body["resolution"]["original"], body["resolution"]["rewrite"]
        is_lost = [reply["recipient_id"] for reply in body["messages"]] != [sender] or original != message
        answers.append(_Answer(seconds, is_lost, rewrite != message, not others.isdisjoint(rewrite)))
    return answers


def _round(server: servers.Server, number: int) -> tuple[float, list[_Answer]]:
    start = time.perf_counter()
    with ThreadPoolExecutor(len(_NAMES)) as pool:
        talks = [pool.submit(_converse, server, f"load-{number}-{k}", name) for k, name in enumerate(_NAMES)]
    return time.perf_counter() - start, [answer for talk in talks for answer in talk.result()]


def _under_load(rounds: list[tuple[float, list[_Answer]]]) -> dict[str, str]:
    answers = [answer for _, own in rounds for answer in own]
    cuts = quantiles([1000 * answer.seconds for answer in answers], n=100)
    return {
        "messages a second": f"{len(answers) / sum(seconds for seconds, _ in rounds):.1f}",
        "p50 / p95 / p99": f"{cuts[49]:.0f} / {cuts[94]:.0f} / {cuts[98]:.0f} ms",
        f"rewritten, of {len(answers)}": str(sum(answer.is_rewritten for answer in answers)),
        "lost": str(sum(answer.is_lost for answer in answers)),
        "with another sender's words": str(sum(answer.is_foreign for answer in answers)),
    }


def _memory_over_swaps(bot: Running) -> str:
    sizes = []
    for number in range(_SWAPS):
        bot.server.call("/model", {"model_file": str(bot.archive)}, "PUT")
        for line in _SCRIPT:
            bot.server.say(f"swap-{number}", line.format(_NAMES[0]))
        sizes.append(megabytes(bot.server.process.pid))
    return " / ".join(f"{sizes[swap - 1]:.0f}" for swap in (1, 4, 7, 10)) + " MB"


def rows(both: list[Running]) -> Iterator[list[str]]:
    rounds = [[_round(bot.server, number) for bot in both] for number in range(_ROUNDS + 1)][1:]
    stock, ours = (_under_load(list(own)) for own in zip(*rounds, strict=True))
    for name in stock:
        yield [name, stock[name], ours[name]]
    with ThreadPoolExecutor() as pool:
        yield ["memory after 1 / 4 / 7 / 10 model swaps", *pool.map(_memory_over_swaps, both)]


def long_conversation(model: str) -> str:
    """From the tracker to the resolution. The rest of Rasa slows with a tracker's length by itself."""
    from rasa.shared.core.events import BotUttered, UserUttered
    from rasa.shared.core.trackers import DialogueStateTracker

    from rasa_ctxres.integration.conversation import resolve_next

    resolver, text = Resolver.load(model), _SCRIPT[0].format(_NAMES[0])
    exchange = [
        UserUttered(text, parse_data={"context_resolution": {"rewrite": text}}),
        BotUttered("八点半。"),
    ]
    trackers = [DialogueStateTracker.from_events("long", (exchange * turns)[-turns:]) for turns in _TURNS]

    def timed(tracker: DialogueStateTracker) -> float:
        start = time.perf_counter()
        resolve_next(resolver, _SCRIPT[1], tracker, time.time())
        return 1000 * (time.perf_counter() - start)

    short, long = map(
        median, zip(*([timed(tracker) for tracker in trackers] for _ in range(100)), strict=True)
    )
    return f"The resolver takes {short:.1f} ms after 5 turns, and {long:.1f} ms after 5,000."
