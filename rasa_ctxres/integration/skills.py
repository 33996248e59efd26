"""Asks a trained Rasa model which intent and entities it finds in a text."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from pathlib import Path

from rasa.core.agent import Agent

from rasa_ctxres.errors import ModelError
from rasa_ctxres.learning.scoring import Skill


def parse_all(archive: Path, texts: Iterable[str]) -> dict[str, Skill]:
    """With no history, so that the model's own resolver leaves each text as it is."""
    try:
        agent = Agent.load(str(archive))
    except Exception as error:  # any component may fail to load, each in its own way
        raise ModelError(f"Rasa cannot load {archive}: {error}") from error
    if not agent.is_ready():
        raise ModelError(f"Rasa cannot load {archive}")

    async def parse(text: str) -> Skill:
        parsed = await agent.parse_message(text)
        intent = parsed["intent"].get("full_retrieval_intent_name") or parsed["intent"].get("name") or ""
        return Skill(intent, frozenset((e["entity"], str(e["value"])) for e in parsed["entities"]))

    async def parse_each() -> dict[str, Skill]:
        return {text: await parse(text) for text in dict.fromkeys(texts)}

    return asyncio.run(parse_each())
