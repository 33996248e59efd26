"""Sights of a city, and their tickets, hours and addresses."""

from __future__ import annotations

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher

from .skill import entity, intent, load

SIGHTS = load("sights")
ANSWERS = {
    "ask_ticket": "门票{ticket}。",
    "ask_hours": "开放时间是{hours}。",
    "ask_address": "在{city}{address}。",
}


class ListSights(Action):
    def name(self) -> str:
        return "action_list_sights"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Any]:
        names = [name for name, sight in SIGHTS.items() if sight["city"] == entity(tracker, "city")]
        listed = " ".join(f"{number}.{name}" for number, name in enumerate(names, 1))
        dispatcher.utter_message(f"为您推荐：{listed}" if names else "我只知道北京、上海、杭州和西安的景点。")
        return []


class SightFact(Action):
    def name(self) -> str:
        return "action_sight_fact"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Any]:
        name = entity(tracker, "sight")
        known = name in SIGHTS
        dispatcher.utter_message(
            name + ANSWERS[intent(tracker)].format(**SIGHTS[name]) if known else "请问是哪个景点？"
        )
        return []
