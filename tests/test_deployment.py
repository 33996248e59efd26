"""Two servers that share a real Redis, set up by the files in docker/."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from bot import servers
from rasa_ctxres.cli import main
from tests.helpers import program, request

DOCKER = Path(__file__).parent.parent / "docker"
TOKEN = "open-sesame"


@pytest.fixture(scope="module")
def variables(endpoints, tmp_path_factory):
    port = str(servers.free_port())
    command = [program("redis-server"), "--bind", servers.HOST, "--port", port, "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path_factory.mktemp("redis"), stdout=subprocess.DEVNULL) as redis:
        actions = yaml.safe_load(endpoints.read_text())["action_endpoint"]["url"]
        yield {"CTXRES_TOKEN": TOKEN, "ACTIONS_URL": actions, "REDIS_HOST": servers.HOST, "REDIS_PORT": port}
        redis.terminate()


@pytest.fixture(scope="module")
def start(bot, archive, variables):
    files = [DOCKER / "endpoints.yml", "--credentials", str(DOCKER / "credentials.yml")]
    with ExitStack() as stack:
        yield lambda: stack.enter_context(servers.rasa_server(bot, archive, *files, **variables))


@pytest.fixture(scope="module")
def pair(start):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda _: start(), range(2)))


def say(server, message):
    body, headers = {"sender": "ann", "message": message}, {"Authorization": f"Bearer {TOKEN}"}
    return json.loads(request(server, "/webhooks/rest/webhook", body, headers)[1])[0]["text"]


@pytest.mark.parametrize("route", ["", "chat", "metrics", "webhook"])
def test_the_token_guards_every_route(pair, route):
    path, body = f"/webhooks/rest/{route}", {"message": "你好"} if route == "webhook" else None
    assert request(pair[1], path, body)[0] == 401
    assert request(pair[1], f"{path}?token=%E9%94%99", body, {"Authorization": "Bearer wrong"})[0] == 401
    assert request(pair[1], f"{path}?token={TOKEN}", body)[0] == 200


def test_a_conversation_alternates_between_servers_and_outlives_one(
    pair, start, variables, monkeypatch, capsys
):
    first, second = pair
    say(first, "故宫几点开门")
    assert say(second, "门票多少钱") == "故宫门票60元。"
    assert say(first, "天坛呢") == "天坛门票15元。"
    first.process.kill()
    assert say(second, "它几点开门").startswith("天坛开放时间")
    assert say(start(), "豫园呢").startswith("豫园开放时间")
    assert say(second, "它在哪").startswith("豫园在上海")

    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert main(["replay", "--endpoints", str(DOCKER / "endpoints.yml")]) == 0
    assert "门票多少钱 => 故宫门票多少钱" in capsys.readouterr().out


def test_the_compose_file_sets_what_the_other_files_read_and_the_image_is_not_root():
    services = yaml.safe_load((DOCKER / "compose.yml").read_text())["services"]
    settings = (DOCKER / "endpoints.yml").read_text() + (DOCKER / "credentials.yml").read_text()
    assert {part.partition("}")[0] for part in settings.split("${")[1:]} <= services["bot"][
        "environment"
    ].keys()
    assert services.keys() == {"bot", "actions", "redis"}
    assert [line for line in (DOCKER / "Dockerfile").read_text().split("\n") if line.startswith("USER")] == [
        "USER 1001"
    ]
