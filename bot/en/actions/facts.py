"""Answers a question about a country, a book or a writer, from the latest message alone."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher

FACTS = {
    name.lower(): own for name, own in json.loads(Path(__file__).with_suffix(".json").read_bytes()).items()
}


class Fact(Action):
    def name(self) -> str:
        return "action_fact"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Any]:
        intent, entities = tracker.latest_message["intent"]["name"], tracker.latest_message["entities"]
        known = [FACTS.get(entity["value"].lower(), {}) for entity in entities]
        answers = [facts[intent] for facts in known if intent in facts]
        dispatcher.utter_message(answers[0] if answers else "Sorry, who or what do you mean?")
        return []
