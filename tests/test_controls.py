"""The options of config.yml that act on a conversation."""

import pytest
from rasa.shared.core.events import ActionExecuted, ActiveLoop, BotUttered, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_ctxres import Resolver
from rasa_ctxres.integration.conversation import resolve_next
from rasa_ctxres.options import Options

NOW = 1000
EXCHANGE = [
    UserUttered("故宫几点开门", timestamp=NOW - 120),
    ActionExecuted("action_hours", timestamp=NOW - 120),
    BotUttered("八点半。", metadata={"utter_action": "utter_hours"}, timestamp=NOW - 120),
]


@pytest.fixture
def resolve(resolver):
    def run(*later_events, **config):
        tracker = DialogueStateTracker.from_events("a", [*EXCHANGE, *later_events])
        return resolve_next(Resolver(resolver._loaded, Options.read(config)), "门票多少钱", tracker, NOW)[0]

    return run


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        ({}, None),
        ({"kinds": ["ellipsis"]}, None),
        ({"kinds": ["coreference", "substitution"]}, "kind_off"),
        ({"max_history_minutes": 2.5}, None),
        ({"max_history_minutes": 1}, "no_history"),
        ({"free_text_after": ["utter_other"]}, None),
        ({"free_text_after": ["utter_hours"]}, "free_text"),
        ({"free_text_after": ["action_hours"]}, "free_text"),
    ],
)
def test_controls(resolve, config, reason):
    assert resolve(**config).reason == reason


def test_nothing_is_copied_from_before_the_limit_in_turns(resolve):
    assert "故宫" in resolve(max_history_turns=2).rewrite
    assert "故宫" not in resolve(max_history_turns=1).rewrite


def test_free_text_lasts_for_one_message(resolve):
    assert resolve(UserUttered("故宫在哪"), BotUttered("北京。"), free_text_after=["utter_hours"]).applied


def test_forms_are_rewritten_on_request(resolve):
    assert resolve(ActiveLoop("order_form")).reason == "form"
    assert resolve(ActiveLoop("order_form"), rewrite_in_forms=True).rewrite == "故宫门票多少钱"


def test_nothing_is_copied_from_an_ignored_reply(resolve):
    advert = [ActionExecuted("utter_advert"), BotUttered("为您推荐欢乐谷。")]
    assert resolve(*advert, ignore_in_history=["utter_advert"]) == resolve()
