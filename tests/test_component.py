"""The component under Rasa's own trainer and graph, in this process."""

import asyncio
import logging
import shutil
import tarfile

import pytest
from rasa.core.agent import Agent
from rasa.core.channels import UserMessage
from rasa.model_training import train_nlu
from rasa.shared.core.events import BotUttered, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.utils.io import write_yaml

from rasa_ctxres import Resolver
from rasa_ctxres.models import folder
from rasa_ctxres.models.span_ranker import SpanRanker

COMPONENT, TOKENIZER = {"name": "rasa_ctxres.ContextResolver"}, {"name": "JiebaTokenizer"}
NLU = 'version: "3.1"\nnlu:\n- intent: greet\n  examples: |\n    - 你好\n    - 您好\n'


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nlu.yml").write_text(NLU, encoding="utf-8")

    def run(pipeline=(COMPONENT, TOKENIZER), language="zh"):
        config = {
            "recipe": "default.v1",
            "assistant_id": "a",
            "language": language,
            "pipeline": list(pipeline),
        }
        write_yaml(config, "config.yml")
        return train_nlu("config.yml", "nlu.yml", "models", fixed_model_name="bot")

    return run


def parse(agent, message):
    tracker = DialogueStateTracker.from_events("a", [UserUttered("故宫几点开门"), BotUttered("八点半。")])
    return asyncio.run(agent.processor.parse_message(UserMessage(message), tracker))


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        (
            {"pipeline": [COMPONENT | {"treshold": 0.5}]},
            "unknown option 'treshold'. Did you mean 'threshold'",
        ),
        ({"pipeline": [COMPONENT | {"threshold": "high"}]}, "from 0 to 1"),
        ({"pipeline": [COMPONENT | {"model": "nowhere"}]}, "'nowhere' is neither"),
        ({"pipeline": [COMPONENT], "language": "de"}, "Set 'language: zh'"),
    ],
)
def test_a_wrong_config_says_how_to_fix_it(train, arguments, fix):
    with pytest.raises(InvalidConfigException, match=fix):
        train(**arguments)


def test_the_cache_is_hit_only_while_weights_language_and_place_are_the_same(train, tmp_path, caplog):
    model = shutil.copytree(folder.locate("zh"), tmp_path / "mine")
    component = COMPONENT | {"model": "mine"}

    def is_trained(*pipeline, language="zh"):
        caplog.clear()
        with caplog.at_level(logging.INFO):
            train(pipeline, language)
        return "Starting to train component 'ContextResolver'" in caplog.text

    assert is_trained(component)
    assert not is_trained(component)
    with pytest.raises(InvalidConfigException, match="not 'de'"):
        is_trained(component, language="de")
    with pytest.raises(InvalidConfigException, match="first place"):
        is_trained(TOKENIZER, component)
    config = folder.read_config(model)
    vocabulary, stored = folder.read_parts(model, config)
    folder.write(model, config, vocabulary, stored | {"gate.bias": stored["gate.bias"] + 1})
    assert is_trained(component)


def test_the_archive_needs_no_preset_and_is_warm_when_loaded(train, monkeypatch, tmp_path):
    archive = train()
    with tarfile.open(archive) as content:
        names = {name.rpartition("/")[2] for name in content.getnames() if "ContextResolver0/model/" in name}
    assert names == {path.name for path in folder.files(folder.locate("zh"))}

    monkeypatch.setattr(folder, "PRESETS", tmp_path / "gone")
    calls, propose = [], SpanRanker.propose
    monkeypatch.setattr(SpanRanker, "propose", lambda *arguments: calls.append(1) or propose(*arguments))
    agent = Agent.load(archive)
    assert calls
    assert parse(agent, "门票多少钱")["text"] == "故宫门票多少钱"


def test_the_threshold_option_is_used(train):
    agent = Agent.load(train([COMPONENT | {"threshold": 1}, TOKENIZER]))
    assert parse(agent, "门票多少钱")["context_resolution"]["reason"] == "unsure"


def test_after_an_internal_error_the_message_goes_on(train, monkeypatch, caplog):
    agent = Agent.load(train())
    caplog.clear()
    with monkeypatch.context() as broken:
        broken.setattr(Resolver, "resolve", lambda _, message, history: {}[message])
        parsed = parse(agent, "门票多少钱")
    assert (parsed["text"], parsed["context_resolution"]["reason"]) == ("门票多少钱", "error")
    (record,) = [record for record in caplog.records if record.name.startswith("rasa_ctxres")]
    assert "KeyError" in record.message and "门票" not in record.message and not record.exc_info
    assert parse(agent, "门票多少钱")["text"] == "故宫门票多少钱"
