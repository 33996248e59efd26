import asyncio
import json

import pytest
from rasa.core.tracker_store import SQLTrackerStore
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActiveLoop, BotUttered, SessionStarted, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker, EventVerbosity

from rasa_ctxres import Resolver
from rasa_ctxres.cli import main
from rasa_ctxres.knowledge.rewrites_file import read_rewrites
from rasa_ctxres.learning.material import Material
from rasa_ctxres.learning.teaching import teach
from rasa_ctxres.models import folder
from rasa_ctxres.options import Options

EVENTS = [
    *(UserUttered("故宫几点开门"), SlotSet("sight", "故宫"), BotUttered("八点半。")),
    *(UserUttered("门票多少钱"), BotUttered("60元。"), ActiveLoop("order_form")),
    *(UserUttered("它在哪"), SessionStarted(), UserUttered("它在哪")),
]
TRACKER = DialogueStateTracker.from_events("ann", EVENTS)
EXPORT = TRACKER.current_state(EventVerbosity.ALL)
SUMMARY = "4 messages in 1 conversations rewritten, by kind: 1 ellipsis 1 "
SUMMARY += "left alone, by reason: 3 no_history 2 form 1"


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(content, *arguments):
        (tmp_path / "input").write_text(content, encoding="utf-8")
        capsys.readouterr()
        status = main(["replay", *arguments, "input"])
        printed = capsys.readouterr()
        return status, " ".join((printed.err if status else printed.out).split())

    return run


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(json.dumps(EXPORT, indent=2), id="a tracker"),
        pytest.param(json.dumps([EXPORT]), id="a list"),
        pytest.param(json.dumps([e | {"parse_data": None} for e in EXPORT["events"]]), id="no parse data"),
        pytest.param("\n".join(json.dumps(e | {"sender_id": "ann"}) for e in EXPORT["events"]), id="events"),
    ],
)
def test_an_export_is_replayed_and_counted(replay, content):
    status, printed = replay(content)
    assert status == 0 and printed.endswith(f"ellipsis 门票多少钱 => 故宫门票多少钱 {SUMMARY}")


def test_a_tracker_store_is_replayed(replay):
    store = "tracker_store: {type: SQL, dialect: sqlite, db: bot.db}"
    assert "bot.db, which is not here" in replay(store, "--endpoints")[1]
    asyncio.run(SQLTrackerStore(Domain.empty(), db="bot.db").save(TRACKER))
    assert replay(store, "--endpoints")[1].endswith(SUMMARY)
    assert "has no tracker_store" in replay("action_endpoint: {}", "--endpoints")[1]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (json.dumps(EXPORT) + "\n{oops", "input, line 2: not JSON"),
        ('{"events": [\n7]}', "input, event 1: expected an object"),
        ("", "input is empty"),
        ('[{"history": []}]', "input, entry 1: expected a tracker"),
    ],
)
def test_a_broken_export_is_reported(replay, content, problem):
    status, printed = replay(content)
    assert status == 2 and problem in printed


def test_a_draft_holds_the_doubtful_cases_trains_and_is_never_overwritten(replay, tmp_path):
    arguments = [json.dumps(EXPORT), "--threshold", "1", "--draft", "draft.yml"]
    assert replay(*arguments)[1].endswith("draft.yml: 1")
    rewrites = read_rewrites(tmp_path / "draft.yml")
    teach(folder.locate("zh"), tmp_path / "model", Material(), rewrites, Options())
    (case,) = rewrites.corrections
    assert (
        Resolver.load(tmp_path / "model", threshold=1).resolve(case.message, case.history).rewrite
        == "故宫门票多少钱"
    )
    status, printed = replay(*arguments)
    assert status == 2 and "draft.yml exists" in printed
