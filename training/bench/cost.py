"""Time and memory: a stock bot and the same bot with the resolver, side by side over REST."""

from __future__ import annotations

import json
import shutil
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from tqdm import tqdm

from bot import servers
from rasa_ctxres import Resolver, Turn
from rasa_ctxres.dialogue import USER
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import Case
from rasa_ctxres.models import folder
from training import suites

HEADINGS = ["measure", "stock bot", "with the resolver", "added", "added / stock"]

_DEMO = Path(servers.__file__).parent
_HISTORY_TURNS = 4
_MESSAGES = 150
_STOCK_PIPELINE: list[dict[str, Any]] = [
    {"name": "JiebaTokenizer"},
    {"name": "CountVectorsFeaturizer"},
    {"name": "DIETClassifier", "epochs": 5},  # more epochs would not change its speed
]


def _train(bot: Path, name: str, pipeline: list[dict[str, Any]]) -> Path:
    """The demo's intents, each answered by a fixed text, so that no action server adds to the stock time."""
    intents = [
        line.split()[-1]
        for line in (_DEMO / "data" / "nlu.yml").read_text("utf-8").split("\n")
        if "- intent:" in line
    ]
    config = {"recipe": "default.v1", "assistant_id": name, "language": "zh", "pipeline": pipeline}
    rules = [{"rule": intent, "steps": [{"intent": intent}, {"action": "utter_ok"}]} for intent in intents]
    files = {
        "config.yml": {**config, "policies": [{"name": "RulePolicy"}]},
        "domain.yml": {"version": "3.1", "intents": intents, "responses": {"utter_ok": [{"text": "ok"}]}},
        "endpoints.yml": {},
    }
    (bot / "data").mkdir(exist_ok=True)
    shutil.copy(_DEMO / "data" / "nlu.yml", bot / "data")
    for file, content in files.items():
        (bot / file).write_text(json.dumps(content))
    (bot / "data" / "rules.yml").write_text(f'version: "3.1"\nrules: {json.dumps(rules)}\n')
    result = servers.train(bot, "--fixed-model-name", name)
    if result.returncode:
        raise RuntimeError(result.stdout)
    return bot / "models" / f"{name}.tar.gz"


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


def _megabytes(pid: int | None = None) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6


def rows(model: str) -> Iterator[list[str]]:
    cases = [case for case in suites.written_cases() if len(case.history) == _HISTORY_TURNS]
    groups = {
        "follow-up": [case for case in cases if case.kind != KEEP][:_MESSAGES],
        "complete message": [case for case in cases if case.kind == KEEP][:_MESSAGES],
    }
    component = {"name": "rasa_ctxres.ContextResolver", "model": str(folder.locate(model).resolve())}
    with ExitStack() as stack:
        bot = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pipelines = tqdm(
            {"stock": _STOCK_PIPELINE, "ours": [component, *_STOCK_PIPELINE]}.items(), "training bots"
        )
        archives = [_train(bot, name, pipeline) for name, pipeline in pipelines]
        with ThreadPoolExecutor() as pool:  # each takes a minute to start, on one core
            starts = [servers.rasa_server(bot, archive, bot / "endpoints.yml") for archive in archives]
            both = list(pool.map(stack.enter_context, starts))
        for number, (name, group) in enumerate(groups.items()):
            times = [
                [_reply_time(s, f"user-{number}-{k}", case) for s in both] for k, case in enumerate(group)
            ]
            stock, ours = map(median, zip(*times, strict=True))
            yield _row(f"median reply to a {name}", stock, ours, "ms")
        stock, ours = (_megabytes(server.process.pid) for server in both)
        yield _row("resident memory", stock, ours, "MB")


def growth(model: str) -> str:
    """In this process, since Rasa's own tracker grows with a conversation and would hide the answer."""
    resolver, sizes = Resolver.load(model), {}
    history: list[Turn] = []
    for number, case in enumerate(islice(cycle(suites.written_cases()), 1000), 1):
        rewrite = resolver.resolve(case.message, history).rewrite
        history += [Turn(USER, case.message, rewrite), case.history[-1]]
        if number in (250, 1000):
            sizes[2 * number] = _megabytes()
    return (
        f"From turn 500 to turn 2,000 of one conversation, memory grew by {sizes[2000] - sizes[500]:.1f} MB."
    )
