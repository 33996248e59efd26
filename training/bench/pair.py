"""A stock bot and the same bot with the resolver, both running."""

from __future__ import annotations

import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from bot import servers
from rasa_ctxres.models import folder

_TOKENIZERS = {"zh": "JiebaTokenizer"}
_STOCK_PIPELINE: list[dict[str, Any]] = [
    {"name": "CountVectorsFeaturizer"},
    {"name": "DIETClassifier", "epochs": 5},  # more epochs would not change its speed
]


class Running(NamedTuple):
    server: servers.Server
    archive: Path


def megabytes(pid: int | None = None) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6


def _train(bot: Path, language: str, first: list[dict[str, Any]], channel: str) -> Path:
    """The demo's intents, each answered by a fixed text, so that no action server adds to the stock time."""
    nlu = servers.DEMOS[language] / "data" / "nlu.yml"
    intents = re.findall(r"- intent: (\S+)", nlu.read_text("utf-8"))
    pipeline = [*first, {"name": _TOKENIZERS.get(language, "WhitespaceTokenizer")}, *_STOCK_PIPELINE]
    config = {"recipe": "default.v1", "assistant_id": bot.name, "language": language, "pipeline": pipeline}
    rules = [{"rule": intent, "steps": [{"intent": intent}, {"action": "utter_ok"}]} for intent in intents]
    files = {
        "config.yml": {**config, "policies": [{"name": "RulePolicy"}]},
        "domain.yml": {"version": "3.1", "intents": intents, "responses": {"utter_ok": [{"text": "ok"}]}},
        "endpoints.yml": {},
        "credentials.yml": {channel: None},
    }
    (bot / "data").mkdir(parents=True)
    shutil.copy(nlu, bot / "data")
    for file, content in files.items():
        (bot / file).write_text(json.dumps(content))
    (bot / "data" / "rules.yml").write_text(f'version: "3.1"\nrules: {json.dumps(rules)}\n')
    result = servers.train(bot, "--fixed-model-name", "bench")
    if result.returncode:
        raise RuntimeError(result.stdout)
    return bot / "models" / "bench.tar.gz"


@contextmanager
def running_pair(model: str, language: str) -> Iterator[list[Running]]:
    """The stock bot first. Adapting is off, as it changes the weights' values and not their number."""
    component = {
        "name": "rasa_ctxres.ContextResolver",
        "model": str(folder.locate(model).resolve()),
        "adapt": False,
    }
    with ExitStack() as stack:
        directory = stack.enter_context(tempfile.TemporaryDirectory())

        def start(name: str, first: list[dict[str, Any]], channel: str) -> Running:
            archive = _train(bot := Path(directory, name), language, first, channel)
            return Running(
                stack.enter_context(servers.rasa_server(bot, archive, bot / "endpoints.yml")), archive
            )

        with ThreadPoolExecutor() as pool:  # each takes two minutes, on one core
            both = list(
                pool.map(
                    start, ("stock", "ours"), ([], [component]), ("rest", "rasa_ctxres.ContextRestInput")
                )
            )
        yield both
