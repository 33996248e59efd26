"""Made-up forecasts for a few cities."""

from __future__ import annotations

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher

from .skill import entity, load

FORECASTS = load("weather")


class Weather(Action):
    def name(self) -> str:
        return "action_weather"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Any]:
        city, day = entity(tracker, "city"), entity(tracker, "day") or "今天"
        known = city in FORECASTS
        dispatcher.utter_message(
            f"{city}{day}{FORECASTS[city][day]}。" if known else "请问是哪个城市的天气？"
        )
        return []
