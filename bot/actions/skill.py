"""What the skills share: their data files, and the entities of the latest message."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from rasa_sdk import Tracker


def load(name: str) -> dict[str, Any]:
    return json.loads((Path(__file__).parent / "knowledge" / f"{name}.json").read_text(encoding="utf-8"))


def entity(tracker: Tracker, name: str) -> str:
    return next(tracker.get_latest_entity_values(name), "")


def intent(tracker: Tracker) -> str:
    return tracker.latest_message["intent"]["name"]
