"""Rasa's NLU training data, as the core's `Material`."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import Any

from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_ctxres.dialogue import is_payload
from rasa_ctxres.files import read_lines
from rasa_ctxres.learning.material import Material, Request, Slot


def read_material(data: TrainingData) -> Material:
    requests = []
    values: dict[str, set[str]] = defaultdict(set)
    meanings: dict[str, set[str]] = defaultdict(set)  # the entities of each value that synonyms map to
    for example in data.intent_examples:
        text, entities = example.get("text") or "", example.get("entities") or []
        if text.strip() and not is_payload(text):
            slots = _slots(text, entities)
            requests.append(Request(text, example.get_full_intent(), slots))
            for slot in slots:
                values[slot.entity].add(text[slot.start : slot.end])
            for entity in entities:
                meanings[str(entity.get("value"))].add(entity["entity"])
    for table in data.lookup_tables:
        elements = table["elements"]
        if isinstance(elements, str):  # Rasa's JSON format may name a file
            elements = [line for _, line in read_lines(Path(elements))]
        values[table["name"]].update(str(element).strip() for element in elements)
    for synonym, value in data.entity_synonyms.items():
        owners = meanings[str(value)] | {entity for entity, own in values.items() if str(value) in own}
        for entity in owners or [f"synonym of {value}"]:
            values[entity] |= {str(synonym), str(value)} if _is_words(value) else {str(synonym)}
    return Material(sorted(requests), {entity: sorted(values[entity] - {""}) for entity in sorted(values)})


def _is_words(value: object) -> bool:
    """Not an identifier such as card_gold, which no user types."""
    return isinstance(value, str) and "_" not in value


def _slots(text: str, entities: list[dict[str, Any]]) -> tuple[Slot, ...]:
    slots: list[Slot] = []
    for slot in sorted(Slot(e.get("start", 0), e.get("end", 0), e["entity"]) for e in entities):
        if text[slot.start : slot.end].strip() and (not slots or slots[-1].end <= slot.start):
            slots.append(slot)
    return tuple(slots)
