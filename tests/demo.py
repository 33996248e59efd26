"""Fixtures: the demo, trained with `rasa train` and running with its actions."""

import shutil
from pathlib import Path

import pytest
from rasa.shared.utils.io import read_yaml_file, write_yaml

from bot import servers

FORM_RULES = """
version: "3.1"
rules:
  - rule: start
    steps: [{intent: note}, {action: note_form}, {active_loop: note_form}]
  - rule: finish
    condition: [{active_loop: note_form}]
    steps: [{action: note_form}, {active_loop: null}, {action: utter_welcome}]
  - rule: offer
    steps: [{intent: offer}, {action: utter_welcome}, {action: utter_offer}]
"""
REWRITES = """
rewrites:
  - history:
      - user: 天坛在哪
    message: 贵不
    rewrite: 天坛贵不
"""


def add_a_form_and_buttons(bot):
    domain = read_yaml_file(bot / "domain.yml")
    domain["intents"] += ["note", "offer"]
    mapping = {"type": "from_text", "conditions": [{"active_loop": "note_form", "requested_slot": "note"}]}
    domain["slots"] = {"note": {"type": "text", "influence_conversation": False, "mappings": [mapping]}}
    domain["forms"] = {"note_form": {"required_slots": ["note"]}}
    buttons = [{"title": title, "payload": "/greet"} for title in ("天坛", "豫园")]
    domain["responses"] |= {
        "utter_ask_note": [{"text": "请留言。"}],
        "utter_offer": [{"text": "想去哪里？", "buttons": buttons}],
    }
    write_yaml(domain, bot / "domain.yml")
    (bot / "data" / "form.yml").write_text(FORM_RULES)
    (bot / "data" / "rewrites.yml").write_text(REWRITES, encoding="utf-8")


@pytest.fixture(scope="session")
def bot(tmp_path_factory):
    leftovers = shutil.ignore_patterns("models", ".rasa", "en")
    return shutil.copytree(
        Path(servers.__file__).parent, tmp_path_factory.mktemp("demo") / "bot", ignore=leftovers
    )


@pytest.fixture(scope="session")
def training(bot):
    """What `rasa train` printed."""
    add_a_form_and_buttons(bot)
    config = read_yaml_file(bot / "config.yml")
    config["pipeline"][0]["adapt"] = True
    write_yaml(config, bot / "config.yml")
    trained = servers.train(bot, "--fixed-model-name", "demo")
    assert trained.returncode == 0, trained.stdout
    return trained.stdout


@pytest.fixture(scope="session")
def archive(bot, training):
    return bot / "models" / "demo.tar.gz"


@pytest.fixture(scope="session")
def endpoints(bot):
    with servers.action_server(bot) as path:
        yield path


@pytest.fixture(scope="session")
def server(bot, archive, endpoints):
    with servers.rasa_server(bot, archive, endpoints) as running:
        yield running
