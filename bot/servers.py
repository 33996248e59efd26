"""Runs Rasa and its action server on loopback, for the demo, the tests and the benchmark."""

from __future__ import annotations

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DEMOS = {"zh": Path(__file__).parent, "en": Path(__file__).parent / "en"}
HOST = "127.0.0.1"
RASA = [sys.executable, "-m", "rasa"]
ENVIRONMENT = {
    **os.environ,
    "RASA_TELEMETRY_ENABLED": "false",
    "SANIC_HOST": HOST,
    "TF_CPP_MIN_LOG_LEVEL": "2",
    "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
    "PYTHONWARNINGS": "ignore",
}
_START_SECONDS = 400
_NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]

    def call(self, path: str, body: Any = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(
            f"http://{HOST}:{self.port}{path}", data, {"Content-Type": "application/json"}, method=method
        )
        with _NO_PROXY.open(request, timeout=180) as response:
            return json.loads(response.read() or "null")

    def say(self, sender: str, message: str) -> list[dict[str, Any]]:
        return self.call("/webhooks/rest/webhook", {"sender": sender, "message": message})


@contextmanager
def _serving(command: list[str], folder: Path, health: str, variables: Mapping[str, str]) -> Iterator[Server]:
    port = free_port()
    with tempfile.TemporaryFile() as log:
        # In its own session, so that Ctrl-C in the shell reaches it only through the clean-up below.
        process = subprocess.Popen(
            [*command, "--port", str(port)],
            cwd=folder,
            env={**ENVIRONMENT, **variables},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            server = Server(port, process)
            if not _comes_up(server, health):
                log.seek(0)
                raise RuntimeError(
                    f"{' '.join(command)} did not start:\n{log.read().decode(errors='replace')}"
                )
            yield server
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # its workers too
            process.wait()


def _comes_up(server: Server, health: str) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        try:
            server.call(health)
            return True
        except OSError:
            time.sleep(0.3)
    return False


@contextmanager
def action_server(bot: Path) -> Iterator[Path]:
    """Runs the bot's actions on a free port. Yields an endpoints file that points to them."""
    command = [sys.executable, "-m", "rasa_sdk", "--actions", "actions"]
    with _serving(command, bot, "/health", {}) as server, tempfile.TemporaryDirectory() as folder:
        endpoints = Path(folder) / "endpoints.yml"
        endpoints.write_text(f"action_endpoint:\n  url: http://{HOST}:{server.port}/webhook\n")
        yield endpoints


@contextmanager
def rasa_server(bot: Path, model: Path, endpoints: Path, *options: str, **variables: str) -> Iterator[Server]:
    command = [*RASA, "run", "--enable-api", "-i", HOST, "--model", str(model), "--endpoints", str(endpoints)]
    with _serving([*command, *options], bot, "/status", variables) as server:
        yield server


def train(bot: Path, *options: str) -> subprocess.CompletedProcess[str]:
    """Runs `rasa train`, with all that it prints in `stdout`."""
    return subprocess.run(
        [*RASA, "train", *options],
        cwd=bot,
        env=ENVIRONMENT,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
