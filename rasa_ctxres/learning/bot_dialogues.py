"""Runs the generator on a bot's own requests, using what its entities say about which words are alike."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.examples import Dialogue, Example, complete
from rasa_ctxres.learning.generator import Reducer
from rasa_ctxres.learning.marking import Mark, Marker, Sentence, SentenceType
from rasa_ctxres.learning.material import Request, Slot

# An entity that this share of an intent's examples hold is one without which the request is incomplete.
_REQUIRED = 0.6
_LONGEST_REQUEST = 80
_LONGEST_VALUE = 26


class BotDialogues:
    """`replies` are other bots', as Rasa shows a component none of the bot's own."""

    def __init__(
        self,
        language: Language,
        requests: Sequence[Request],
        values: Mapping[str, Sequence[str]],
        replies: Sequence[str],
        seed: int,
    ) -> None:
        self._language, self._replies = language, replies
        self._data, self._random = language.data("generator"), random.Random(seed)
        self._marker, self._reducer = Marker(language), Reducer(language, self._random)
        self._values = {e: [v for v in own if len(v) <= _LONGEST_VALUE] for e, own in values.items()}
        usable = [r for r in requests if len(r.text) <= _LONGEST_REQUEST]
        usable = [r._replace(slots=tuple(s for s in r.slots if self._values.get(s.entity))) for r in usable]
        totals = Counter(request.intent for request in usable)
        holders = Counter((r.intent, entity) for r in usable for entity in {slot.entity for slot in r.slots})
        self._required = {pair for pair, count in holders.items() if count >= _REQUIRED * totals[pair[0]]}
        self._about: dict[str, list[Request]] = defaultdict(list)
        for request in usable:
            for slot in request.slots:
                self._about[slot.entity].append(request)
        self.with_slots = [request for request in usable if request.slots]
        # "多少钱" among examples that name a product is there for the bot to ask back, and is not complete.
        needy = {intent for intent, _ in self._required}
        self._plain = [r.text for r in usable if not r.slots and r.intent not in needy]
        self._types = {entity: self._type_of(own) for entity, own in self._values.items() if own}

    def _type_of(self, values: Sequence[str]) -> str:
        name, count = Counter(map(self._language.type_of, values[:30])).most_common(1)[0]
        return name if name in self._data["references"] and 2 * count > len(values[:30]) else "noun_phrase"

    def dialogue(self) -> Dialogue:
        """One history about a value, and several messages that may follow it."""
        request = self._random.choice(self.with_slots)
        entity = self._random.choice(request.slots).entity
        value, turns = self._value(entity), []
        if self._random.random() < 0.35:  # an older topic, which is a wrong candidate
            older = self._random.choice([entity, self._random.choice(list(self._about))])
            turns += self._exchange(self._asking_about(older, self._value(older))[0], entity)
        asked = None
        if self._random.random() < 0.15:
            templates = self._random.choice(self._data["introductions"][self._types[entity]])
            turns += [Turn(USER, templates[0].format(value)), Turn(BOT, templates[1].format(value))]
        else:
            asked = self._filled(request, entity, value)
            turns += self._exchange(asked[0], entity, value)
        examples = self._next_messages(len(turns), entity, value, asked)
        if self._plain and self._random.random() < 0.1:  # a side question
            turns += self._exchange(self._random.choice(self._plain), entity)
            examples += self._follow_up(len(turns), entity, value)
        elif self._random.random() < 0.3:  # a chain
            asked = self._asking_about(entity, value)
            turns += self._exchange(asked[0], entity, value)
            examples += self._next_messages(len(turns), entity, value, asked)
        return Dialogue("bot", turns, examples)

    def _value(self, entity: str) -> str:
        return self._random.choice(self._values[entity])

    def _filled(self, request: Request, entity: str, value: str) -> tuple[str, Slot, str]:
        """The request with `value` in it, that value's place, and the request's intent."""
        chosen = self._random.choice([slot for slot in request.slots if slot.entity == entity])
        start = chosen.start
        text = request.text[:start] + value + request.text[chosen.end :]
        return text, Slot(start, start + len(value), entity), request.intent

    def _asking_about(self, entity: str, value: str) -> tuple[str, Slot, str]:
        return self._filled(self._random.choice(self._about[entity]), entity, value)

    def _exchange(self, request: str, entity: str, value: str = "") -> list[Turn]:
        reply = self._random.choice(self._random.choice([self._replies] * 3 + [self._data["replies"]]))
        if value and self._random.random() < 0.25:
            reply = self._language.join(value, reply)
        if self._random.random() < 0.3:  # bots advertise, and users go on with what they asked about
            other = self._random.choice([entity, self._random.choice(list(self._about))])
            template = self._random.choice(self._data["adverts"])
            reply = self._language.join(reply, template.format(self._value(other)))
        return [Turn(USER, request), Turn(BOT, reply)]

    def _next_messages(
        self, position: int, entity: str, value: str, asked: tuple[str, Slot, str] | None
    ) -> list[Example]:
        examples = self._follow_up(position, entity, value) + self._follow_up(position, entity, value)
        new = self._value(entity)
        if asked and new not in asked[0]:
            text, slot, _ = asked
            message = self._random.choice(self._data["swaps"]).format(new)
            rewrite = text[: slot.start] + new + text[slot.end :]
            examples.append(Example(position, message, rewrite, "substitution"))
        alike = self._asking_about(entity, self._random.choice([value, new, new]))[0]
        any_request = self._random.choice(self.with_slots).text
        examples.append(complete(position, self._random.choice([alike, alike, any_request])))
        return examples + [
            complete(position, text) for text in self._random.sample(self._plain, bool(self._plain))
        ]

    def _follow_up(self, position: int, entity: str, value: str) -> list[Example]:
        text, slot, intent = self._asking_about(entity, value)
        mark, types = self._marker.analyse(Sentence(text, (Mark(slot.start, slot.end, self._types[entity]),)))
        may_go = (intent, entity) in self._required and self._types[entity] != "time"
        usable = [t for t in types if SentenceType.DELETABLE < t < SentenceType.REFERRING]
        usable += [SentenceType.DELETABLE] * 2 * (may_go and SentenceType.DELETABLE in types)
        if not mark or not usable:
            return []
        example = self._reducer.reduce(position, text, mark, self._random.choice(usable))
        return [] if example.message in self._plain else [example]
