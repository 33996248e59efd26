"""The component under Rasa's own trainer and graph, in this process."""

import asyncio
import json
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

from bot import servers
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


def parse(agent, message, after="故宫几点开门"):
    tracker = DialogueStateTracker.from_events("a", [UserUttered(after), BotUttered("八点半。")])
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
        ({"pipeline": [COMPONENT], "language": "de"}, "'language: zh'"),
        ({"pipeline": [COMPONENT | {"rewrites": "mine.yml"}]}, "there is no file mine.yml"),
        ({"pipeline": [COMPONENT | {"kinds": ["pronoun"]}]}, "a list from: coreference"),
        ({"pipeline": [COMPONENT | {"max_history_turns": 0}]}, "from 1 to 6"),
        ({"pipeline": [COMPONENT | {"shadow": "yes please"}]}, "true or false"),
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
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "rewrites.yml").write_text("never_edit: [Nova]")
    assert is_trained(component)
    (tmp_path / "data" / "rewrites.yml").write_text("never_edit: [Nova]\nrewrite: []")
    with pytest.raises(InvalidConfigException, match="line 2: unknown key 'rewrite'"):
        is_trained(component)


def test_the_archive_needs_no_preset_and_is_warm_when_loaded(train, monkeypatch, tmp_path):
    archive = train()
    with tarfile.open(archive) as content:
        names = {name.rpartition("/")[2] for name in content.getnames() if "ContextResolver0/model/" in name}
    assert names == {path.name for path in folder.files(folder.locate("zh"))} | {"bot.json"}

    monkeypatch.setattr(folder, "PRESETS", tmp_path / "gone")
    calls, propose = [], SpanRanker.propose
    monkeypatch.setattr(SpanRanker, "propose", lambda *arguments: calls.append(1) or propose(*arguments))
    agent = Agent.load(archive)
    assert calls
    assert parse(agent, "门票多少钱")["text"] == "故宫门票多少钱"


def test_the_threshold_option_is_used(train):
    agent = Agent.load(train([COMPONENT | {"threshold": 1}, TOKENIZER]))
    assert parse(agent, "门票多少钱")["context_resolution"]["reason"] == "unsure"


def test_shadow_mode_records_the_rewrite_and_text_is_logged_only_on_request(train, caplog):
    for log_text in (False, True):
        agent = Agent.load(train([COMPONENT | {"shadow": True, "log_text": log_text}, TOKENIZER]))
        with caplog.at_level(logging.DEBUG, "rasa_ctxres"):
            parsed = parse(agent, "门票多少钱")
        assert (
            any("门票" in r.message for r in caplog.records if r.name.startswith("rasa_ctxres")) == log_text
        )
    stored = parsed["context_resolution"]
    assert (parsed["text"], stored["rewrite"]) == ("门票多少钱", "故宫门票多少钱")
    assert (stored["applied"], stored["reason"], len(stored["edits"])) == (False, "shadow", 1)


def test_the_first_release_s_archive_layout_still_loads(train, tmp_path):
    """It had two options, and none of the optional files and keys."""
    with tarfile.open(train()) as content:
        content.extractall(tmp_path / "old")
    (model,) = (tmp_path / "old").glob("components/*/model")
    for name in ("bot.json", folder.REHEARSAL, folder.CHECKS):
        (model / name).unlink()
    folder.write_config(model, {k: v for k, v in folder.read_config(model).items() if k != "longest_message"})
    metadata = json.loads((tmp_path / "old" / "metadata.json").read_bytes())
    (node,) = [n for n in metadata["predict_schema"]["nodes"].values() if "ContextResolver" in n["uses"]]
    node["config"] = {"threshold": None, "model": None}
    (tmp_path / "old" / "metadata.json").write_text(json.dumps(metadata))
    old = shutil.make_archive(str(tmp_path / "old"), "gztar", tmp_path / "old")
    assert parse(Agent.load(old), "门票多少钱")["text"] == "故宫门票多少钱"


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


def test_the_english_demo_needs_the_same_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demo = servers.DEMOS["en"]
    agent = Agent.load(train_nlu(str(demo / "config.yml"), str(demo / "data" / "nlu.yml"), "models"))
    tracker = DialogueStateTracker.from_events(
        "a", [UserUttered("Who wrote Emma?"), BotUttered("Jane Austen.")]
    )
    parsed = asyncio.run(agent.processor.parse_message(UserMessage("When was she born?"), tracker))
    assert (parsed["intent"]["name"], parsed["entities"][0]["value"]) == ("ask_birth", "Jane Austen")
