"""Trains the demo with `rasa train`, and talks to it and its actions over REST."""

import json
from uuid import uuid4

import pytest
from rasa.shared.utils.io import read_yaml_file, write_yaml

from bot import servers
from rasa_ctxres.cli import main
from tests.helpers import as_row


class Chat:
    def __init__(self, server):
        self.server, self.sender = server, uuid4().hex

    def say(self, *messages):
        """The reply to the last one."""
        replies = [self.server.say(self.sender, message) for message in messages]
        return "\n".join(part["text"] for part in replies[-1])

    @property
    def parsed(self):
        events = self.server.call(f"/conversations/{self.sender}/tracker")["events"]
        return [event for event in events if event["event"] == "user"][-1]["parse_data"]


@pytest.fixture
def chat(server):
    return Chat(server)


@pytest.mark.parametrize(
    ("messages", "reply"),
    [
        pytest.param(["加拿大总理是谁", "他老爸是谁"], "皮埃尔鲁铎", id="pronoun"),
        pytest.param(["故宫几点开门", "门票多少钱"], "故宫门票60元。", id="ellipsis"),
        pytest.param(["明天北京天气怎么样", "上海呢"], "上海明天阴，16到22度。", id="substitution"),
        pytest.param(["北京有什么景点", "第二个门票多少钱"], "颐和园门票30元。", id="list"),
        pytest.param(["/offer", "第二个门票多少钱"], "豫园门票40元。", id="buttons"),
        pytest.param(["故宫几点开门", "天坛门票多少钱"], "天坛门票15元。", id="complete"),
        pytest.param(["故宫几点开门", "票价是多少"], "请问是哪个景点？", id="an NLU example"),
        pytest.param(["门票多少钱"], "请问是哪个景点？", id="no history"),
        pytest.param(["故宫几点开门", "/restart", "门票多少钱"], "请问是哪个景点？", id="restart"),
        pytest.param(["故宫几点开门", "/session_start", "门票多少钱"], "请问是哪个景点？", id="new session"),
        pytest.param(["故宫几点开门", "天坛在哪", "/back", "门票多少钱"], "故宫门票60元。", id="reverted"),
    ],
)
def test_conversations(chat, messages, reply):
    assert chat.say(*messages) == reply


def test_parse_data_holds_the_rewrite_and_entities_index_it(chat):
    chat.say("故宫几点开门", "它在哪")
    parsed = chat.parsed
    assert parsed["text"] == parsed["context_resolution"]["rewrite"] == "故宫在哪"
    assert [parsed["text"][entity["start"] : entity["end"]] for entity in parsed["entities"]] == ["故宫"]


def test_payloads_and_blanks_pass_through(chat):
    assert chat.say("故宫几点开门", '/ask_ticket{"sight": "天坛"}') == "天坛门票15元。"
    assert chat.server.call("/model/parse", {"text": "  "})["context_resolution"]["reason"] == "blank"


def test_an_answer_to_a_form_is_left_alone_and_stays_in_the_history(chat):
    chat.say("故宫几点开门", "/note", "门票多少钱")
    assert (chat.parsed["text"], chat.parsed["context_resolution"]["reason"]) == ("门票多少钱", "form")
    assert chat.say("/session_start", "/note", "我想去颐和园", "那里门票多少钱") == "颐和园门票30元。"


def test_conversations_share_nothing_and_repeat_exactly(server):
    first, other, again = Chat(server), Chat(server), Chat(server)
    for chat, sight in ((first, "故宫"), (other, "豫园"), (again, "故宫")):
        chat.say(f"{sight}几点开门")
    assert [chat.say("门票多少钱") for chat in (first, other, again)] == [
        "故宫门票60元。",
        "豫园门票40元。",
        "故宫门票60元。",
    ]
    assert first.parsed["context_resolution"] == again.parsed["context_resolution"]


def test_the_command_line_and_rest_agree_on_a_chain(chat, archive, tmp_path, capsys):
    said, rows, over_rest = [], [], []
    for message in [
        "明天北京天气怎么样",
        "上海呢",
        "后天呢",
        "故宫几点开门",
        "门票多少钱",
        "它在哪",
        "天坛呢",
    ]:
        rows.append(json.dumps(as_row(*said, message)))
        said += [message, chat.say(message)]
        over_rest.append(chat.parsed["context_resolution"])
    (tmp_path / "chain.jsonl").write_text("\n".join(rows))
    capsys.readouterr()
    main(["rewrite", "--model", str(archive), str(tmp_path / "chain.jsonl")])
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == over_rest
    assert [over_rest[index]["rewrite"] for index in (2, 6)] == ["后天上海天气怎么样", "天坛在哪"]


def test_training_adapts_and_says_what_came_of_it(training):
    assert "Adapting to the bot: 100%" in training and "examples kept aside" in training


def test_a_correction_in_the_data_folder_comes_out_as_written(chat):
    chat.say("天坛在哪", "贵不")
    assert (chat.parsed["text"], chat.parsed["context_resolution"]["confidence"]) == ("天坛贵不", 1)


def test_ctxres_test_counts_the_right_skills_with_and_without_the_resolver(archive, tmp_path, capsys):
    rows = [
        as_row("故宫几点开门", "八点半。", "门票多少钱")
        | {"intent": "ask_ticket", "entities": {"sight": "故宫"}},
        as_row("故宫几点开门", "八点半。", "天坛在哪") | {"intent": "ask_address", "kind": "keep"},
        as_row("故宫几点开门", "八点半。", "它在哪")
        | {"intent": "ask_address", "entities": {"sight": "天坛"}},
    ]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    status = main(
        ["test", str(tmp_path / "cases.jsonl"), "--model", str(archive.parent), "--min-right-skill", "90"]
    )
    printed = " ".join(capsys.readouterr().out.split())
    assert status == 1 and "all 33.3% (1/3) 66.7% (2/3)" in printed
    assert "reaches ask_address sight=故宫" in printed


def test_rasa_train_fails_plainly_when_the_component_follows_the_tokenizer(bot, tmp_path):
    config = read_yaml_file(bot / "config.yml")
    config["pipeline"][:2] = config["pipeline"][1::-1]
    write_yaml(config, tmp_path / "config.yml")
    failed = servers.train(bot, "nlu", "--config", str(tmp_path / "config.yml"), "--out", str(tmp_path))
    assert failed.returncode == 1
    assert "to the first place" in failed.stdout and "Traceback" not in failed.stdout
