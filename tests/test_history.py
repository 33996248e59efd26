from rasa.shared.core.events import (
    ActionExecuted,
    ActionReverted,
    BotUttered,
    Restarted,
    SessionStarted,
    SlotSet,
    UserUtteranceReverted,
    UserUttered,
)

from rasa_ctxres import Turn
from rasa_ctxres.dialogue import CHAIN_REACH
from rasa_ctxres.integration.history import recent_turns


def exchange(message, reply):
    return [
        UserUttered(message),
        ActionExecuted("utter_it"),
        BotUttered(reply),
        ActionExecuted("action_listen"),
    ]


def texts(events):
    return [turn.text for turn in recent_turns(events)]


def test_utterances_are_counted_and_not_events():
    assert texts([*exchange("a", "b"), *[SlotSet("x", 1)] * 500, *exchange("c", "d")]) == list("abcd")


def test_only_the_end_of_a_long_tracker_is_read():
    read = []

    class Events(list):
        def __reversed__(self):
            for event in self[::-1]:
                read.append(event)
                yield event

    assert len(recent_turns(Events(exchange("a", "b") * 5000))) == CHAIN_REACH
    assert len(read) < 3 * CHAIN_REACH


def test_history_stops_at_a_restart_or_a_new_session():
    for boundary in (Restarted(), SessionStarted()):
        assert texts([*exchange("a", "b"), boundary, *exchange("c", "d")]) == ["c", "d"]


def test_what_was_reverted_is_dropped():
    three = [*exchange("a", "b"), *exchange("c", "d"), *exchange("e", "f")]
    assert texts([*three, UserUtteranceReverted()]) == list("abcd")
    assert texts([*three, UserUtteranceReverted(), UserUtteranceReverted()]) == list("ab")
    assert texts([*three, ActionExecuted("utter_g"), BotUttered("g"), ActionReverted()]) == list("abcdef")


def test_a_reply_in_parts_with_buttons_is_one_turn():
    buttons = {"buttons": [{"title": "小杯", "payload": "/s"}, {"title": 500, "payload": "/l"}]}
    parts = [
        BotUttered("好的"),
        ActionExecuted("x"),
        BotUttered(None, {"image": "a.png"}),
        BotUttered("选", buttons),
    ]
    assert recent_turns([UserUttered("咖啡"), *parts])[1] == Turn("bot", "好的\n选\n小杯\n500")


def test_external_events_are_not_turns():
    assert texts([UserUttered("a"), UserUttered.create_external("remind"), UserUttered(None)]) == ["a"]


def test_the_stored_rewrite_is_passed_on_whatever_else_is_stored():
    stored = {"context_resolution": {"version": 9, "rewrite": "故宫在哪", "unknown": 1}}
    assert recent_turns([UserUttered("它在哪", parse_data=stored)]) == [Turn("user", "它在哪", "故宫在哪")]


def test_replies_are_ignored_by_action_or_by_response():
    survey = [ActionExecuted("action_survey"), BotUttered("rate us"), BotUttered("please")]
    advert = [
        ActionExecuted("action_answer"),
        BotUttered("c"),
        BotUttered("sale", None, {"utter_action": "utter_ad/x"}),
    ]
    turns = recent_turns([*exchange("a", "b"), *survey, *advert], ignored=["action_survey", "utter_ad"])
    assert [turn.text for turn in turns] == ["a", "b\nc"]


def test_history_is_limited_in_time():
    events = [
        UserUttered("old", timestamp=10),
        BotUttered("reply", timestamp=11),
        UserUttered("new", timestamp=99),
    ]
    assert [turn.text for turn in recent_turns(events, since=50)] == ["new"]
