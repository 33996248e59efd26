"""The channel: its guards in this process, and its answers from the running demo."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from prometheus_client.parser import text_string_to_metric_families
from rasa.core.channels import RestInput, channel
from rasa.shared.exceptions import InvalidConfigException
from sanic import Sanic

from rasa_ctxres import ContextRestInput
from rasa_ctxres.integration.channel import _handle
from tests.helpers import request

WEBHOOK = "/webhooks/rest/webhook"


@pytest.mark.parametrize("order", [1, -1])
def test_it_refuses_to_start_beside_rest(order):
    with pytest.raises(InvalidConfigException, match="Remove 'rest:'"):
        channel.register([RestInput(), ContextRestInput()][::order], Sanic(f"a{uuid4().hex}"), "/webhooks/")


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"tokn": "a"}, "Did you mean 'token'"),
        ({"token": ""}, "token must be some text"),
        ({"token": None}, "token must be some text"),
        ({"page": "on"}, "true or false"),
        ({"max_body_bytes": 0}, "above 0"),
    ],
)
def test_a_wrong_setting_is_named(settings, problem):
    with pytest.raises(InvalidConfigException, match=problem):
        ContextRestInput.from_credentials(settings)


def test_a_failure_of_the_bot_is_logged_without_the_message(caplog):
    async def failing(message):
        raise KeyError(message.text)

    asyncio.run(_handle(failing, [], channel.UserMessage("my secret")))
    assert "KeyError" in caplog.text and "secret" not in caplog.text


def test_it_answers_as_rasa_s_channel_does(server):
    sender = uuid4().hex
    assert server.call("/webhooks/rest/") == {"status": "ok"}
    assert server.say(sender, "谢谢") == [{"recipient_id": sender, "text": "不客气。"}]
    assert server.call(WEBHOOK, {"message": "谢谢", "metadata": {"a": 1}})[0]["recipient_id"] == "default"
    status, streamed = request(
        server, f"{WEBHOOK}?stream=true&resolution=true", {"sender": 7, "message": "谢谢"}
    )
    reply, last = map(json.loads, streamed.splitlines())
    assert (status, reply["text"], last["resolution"]["original"]) == (200, "不客气。", "谢谢")


def test_overlapping_messages_of_one_sender_each_get_their_own_resolution(server):
    sender = uuid4().hex
    server.say(sender, "故宫几点开门")
    messages = ["门票多少钱", "它在哪", "/restart", "几点关门"]
    with ThreadPoolExecutor(len(messages)) as pool:
        bodies = [{"sender": sender, "message": message} for message in messages]
        answers = list(pool.map(lambda body: server.call(f"{WEBHOOK}?resolution=true", body), bodies))
    assert [answer["resolution"]["original"] for answer in answers] == messages
    assert all(answer.keys() == {"messages", "resolution"} for answer in answers)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b'{"message": ', 400, "not JSON"),
        pytest.param(b"[" * 100_000, 400, "not JSON", id="deep"),
        (b"[]", 400, "a JSON object"),
        (b'{"message": "\xff"}', 400, "UTF-8"),
        (rb'{"message": "\ud800"}', 400, "UTF-8"),
        ({"sender": "a"}, 400, '"message" is missing'),
        ({"message": 7}, 400, '"message" must be a string'),
        ({"message": "a", "sender": ["a"]}, 400, '"sender" must be'),
        ({"message": "a", "metadata": "a"}, 400, '"metadata" must be'),
        pytest.param({"message": "a" * 1_100_000}, 413, "1000000 bytes", id="large"),
    ],
)
def test_a_bad_body_gets_a_4xx_that_names_the_cause(server, body, status, cause):
    found, answer = request(server, WEBHOOK, body)
    assert found == status and cause in json.loads(answer)["error"]


def test_metrics_count_messages_by_outcome_kind_and_reason(server):
    def count(name, **labels):
        families = text_string_to_metric_families(request(server, "/webhooks/rest/metrics")[1])
        return sum(
            s.value for family in families for s in family.samples if (s.name, s.labels) == (name, labels)
        )

    def counts():
        return [
            count("ctxres_messages_total", outcome="rewritten", kind="ellipsis", reason="none"),
            count("ctxres_messages_total", outcome="unchanged", kind="none", reason="no_history"),
            count("ctxres_latency_seconds_count"),
        ]

    before, sender = counts(), uuid4().hex
    for message in ("故宫几点开门", "门票多少钱"):
        server.say(sender, message)
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [1, 1, 2]
