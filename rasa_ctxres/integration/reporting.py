"""Tells Prometheus, the log and the channel what became of a message."""

from __future__ import annotations

import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess

from rasa_ctxres.resolution import Resolution

logger = logging.getLogger(__name__)

_MESSAGES = Counter("ctxres_messages", "Messages seen by the resolver.", ["outcome", "kind", "reason"])
_LATENCY = Histogram(
    "ctxres_latency_seconds",
    "Time that the resolver adds to a message.",
    buckets=(0.001, 0.005, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.25, 0.5, 1),
)
# Rasa parses a message in the task that handles its request, so overlapping requests each have their own.
_LISTENER: ContextVar[list[Resolution] | None] = ContextVar("resolutions", default=None)


def report(resolution: Resolution, seconds: float, log_text: bool) -> None:
    outcome = "rewritten" if resolution.applied else "shadow" if resolution.edits else "unchanged"
    kind, reason = resolution.edits[0].kind if resolution.edits else "none", resolution.reason or "none"
    _MESSAGES.labels(outcome, kind, reason).inc()
    _LATENCY.observe(seconds)
    if log_text:
        logger.info(
            "%s (%s): %r -> %r", outcome, resolution.reason or kind, resolution.original, resolution.rewrite
        )
    if (heard := _LISTENER.get()) is not None:
        heard.append(resolution)


def describe_error(error: BaseException) -> str:
    """Only its type and place, since its own text may quote the user."""
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(where.filename).name}:{where.lineno}"


@contextmanager
def listening(heard: list[Resolution]) -> Iterator[None]:
    """Adds to `heard` the resolutions that this task makes meanwhile."""
    token = _LISTENER.set(heard)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def metrics_text() -> bytes:
    if not os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)
    return generate_latest(registry)
