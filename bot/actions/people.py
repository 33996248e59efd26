"""Facts about a few people."""

from __future__ import annotations

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher

from .skill import entity, intent, load

PEOPLE = load("people")
HOLDERS = {role: name for name, person in PEOPLE.items() for role in person["roles"]}
ANSWERS = {
    "ask_who": "{name}是{summary}。",
    "ask_father": "{father}",
    "ask_birth": "{name}{born}出生于{birthplace}。",
}


class PersonFact(Action):
    def name(self) -> str:
        return "action_person_fact"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Any]:
        holder = HOLDERS.get(entity(tracker, "role"))
        name = holder or entity(tracker, "person")
        if holder and intent(tracker) == "ask_who":
            dispatcher.utter_message(holder)
        elif name in PEOPLE:
            dispatcher.utter_message(ANSWERS[intent(tracker)].format(name=name, **PEOPLE[name]))
        else:
            dispatcher.utter_message("请问您说的是谁？")
        return []
