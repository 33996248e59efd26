"""The choice between the preset and the adapted weights. tests/test_bot.py runs the real fitting."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rasa.shared.nlu.training_data.loading import load_data

from rasa_ctxres import Resolver
from rasa_ctxres.integration.nlu_data import read_material
from rasa_ctxres.learning import adapting
from rasa_ctxres.learning.alignment import can_copy
from rasa_ctxres.learning.bot_dialogues import BotDialogues
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.material import Material, Request, Slot
from rasa_ctxres.models import folder
from tests.helpers import lay_out, turns


@pytest.fixture(scope="module")
def material():
    return read_material(
        load_data(str(Path(__file__).parent.parent / "data" / "bots" / "gadgets" / "nlu.yml"))
    )


@pytest.fixture(scope="module")
def requests(material, chinese):
    return material.complete_requests(chinese)


@pytest.fixture
def model(tmp_path):
    folder.copy(folder.locate("zh"), tmp_path)
    return tmp_path


@settings(max_examples=10)
@given(seed=st.integers(0, 1000))
def test_a_bot_s_dialogues_are_seeded_and_can_be_copied_back(chinese, vocabulary, material, requests, seed):
    dialogue, again = (
        BotDialogues(chinese, requests, material.values, ["好的。"], seed).dialogue() for _ in range(2)
    )
    assert dialogue == again and any(example.kind == KEEP for example in dialogue.examples)
    for example in (example for example in dialogue.examples if example.kind != KEEP):
        assert can_copy(
            vocabulary, lay_out(vocabulary, dialogue.turns[: example.position], example.message), example
        )


@pytest.mark.parametrize(
    ("own", "general", "is_kept"),
    [
        pytest.param((60, 2), (49, 3), True, id="helps"),
        pytest.param((51, 5), (50, 3), False, id="no gain"),
        pytest.param((60, 16), (50, 3), False, id="more wrong rewrites"),
        pytest.param((70, 0), (40, 3), False, id="forgets"),
    ],
)
def test_adapted_weights_are_kept_only_where_they_help(model, material, monkeypatch, own, general, is_kept):
    counts = iter([[(50, 5), (50, 3)], [own, general]])
    monkeypatch.setattr(
        adapting, "_scores", lambda *_: [adapting._Score(*pair, 200) for pair in next(counts)]
    )
    monkeypatch.setattr(
        adapting, "_fit", lambda _, __, stored, *rest: stored | {"gate.bias": stored["gate.bias"] + 1}
    )
    before = folder.digest(model)
    assert adapting.adapt(model, material, None) == is_kept == (folder.digest(model) != before)


def test_a_bot_with_ten_examples_keeps_the_preset(model, material):
    before = folder.digest(model)
    assert not adapting.adapt(model, Material(material.requests[:10]), None)
    assert folder.digest(model) == before


def test_a_bot_without_entities_gets_follow_ups_from_the_tagger(chinese, requests):
    plain = [request._replace(slots=()) for request in requests]
    dialogues = adapting._generate(chinese, plain, Material(plain), ["好的。"], 50)
    assert {example.kind for d in dialogues for example in d.examples} >= {KEEP, "ellipsis", "pronoun"}


def test_an_english_bot_is_adapted_too(tmp_path, monkeypatch):
    plans = ["Nova Pad", "Slate Air", "Kite Mini", "Orbit Max"]
    openings = ["", "please ", "hi, ", "ok ", "quick question, ", "sorry, ", "hello, ", "also "]
    shapes = ["how much is the ", "what is the warranty on the ", "I want to return my ", "do you stock the "]
    shapes += ["where can I buy the ", "how do I reset my ", "show reviews of the "]
    starts = [opening + shape for opening in openings for shape in shapes]
    requests = [Request(f"{s}Nova Pad", "ask", (Slot(len(s), len(s) + 8, "product"),)) for s in starts]
    folder.copy(folder.locate("en"), tmp_path)
    for name, value in {"MOST_STEPS": 2, "_CHECKED_CASES": 20, "_LEAST_GAIN": -1, "_MOST_LOSS": 1}.items():
        monkeypatch.setattr(adapting, name, value)
    before = folder.digest(tmp_path)
    assert adapting.adapt(tmp_path, Material(requests, {"product": plans}), None)
    assert folder.digest(tmp_path) != before
    resolution = Resolver.load(tmp_path).resolve(
        "can I return it", turns("how much is the Kite Mini", "$99.")
    )
    assert resolution.rewrite == "can I return the Kite Mini"
