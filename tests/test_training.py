import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from rasa_ctxres import CtxresError, Resolver, Turn
from rasa_ctxres.learning.fitting import Fitter
from tests.helpers import TINY_DIALOGUE, tiny_sizes
from training import recipe
from training.corpora import files
from training.plans import load_plan


def test_a_stopped_run_resumes_and_gives_a_model_that_has_learnt(monkeypatch, tmp_path, vocabulary):
    plan = replace(
        load_plan("zh"),
        start=lambda *_: (vocabulary, tiny_sizes(vocabulary), {}),
        mixture=lambda *_: {"tiny": [TINY_DIALOGUE] * 250},
        peak_rate=2e-3,
        frozen_layers=1,
        rows_per_batch=1,
    )
    monkeypatch.setattr(recipe, "STEPS_PER_CHECKPOINT", 10)
    rates, real_step = [], Fitter.step

    def step(self, batch, rate):
        rates.append(rate)
        if len(rates) == 25:
            raise KeyboardInterrupt
        return real_step(self, batch, rate)

    monkeypatch.setattr(Fitter, "step", step)
    with pytest.raises(KeyboardInterrupt):
        recipe.train(plan, files.Corpora(), tmp_path)
    resolver = Resolver.load(recipe.train(plan, files.Corpora(), tmp_path))

    assert rates[25:30] == rates[20:25] and rates[0] not in rates[25:30]
    history = [Turn(turn.speaker, turn.text, turn.text) for turn in TINY_DIALOGUE.turns]
    for example in TINY_DIALOGUE.examples:
        assert resolver.resolve(example.message, history[: example.position]).rewrite == example.rewrite


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """A server on loopback that holds one file at one commit."""
    path = tmp_path / "site" / "team" / "repo" / "abc123" / "data.txt"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"rows")
    source = {"repository": "team/repo", "commit": "abc123", "path": "data.txt"}
    monkeypatch.setitem(
        files.SOURCES, "mine/data.txt", source | {"sha256": hashlib.sha256(b"rows").hexdigest()}
    )
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield files.Corpora(cache=tmp_path / "cache", host=f"http://127.0.0.1:{server.server_port}"), path
        server.shutdown()


def test_a_corpus_is_downloaded_by_commit_once(publisher):
    corpora, published = publisher
    assert corpora.lines("mine/data.txt") == ["rows"]
    published.unlink()
    assert corpora.lines("mine/data.txt") == ["rows"]


def test_a_changed_or_missing_corpus_is_refused(publisher, tmp_path):
    corpora, published = publisher
    published.write_bytes(b"other rows")
    with pytest.raises(CtxresError, match="sha256"):
        corpora.path("mine/data.txt")
    assert not corpora.cache.exists()
    published.unlink()
    with pytest.raises(CtxresError, match="--corpora"):
        corpora.path("mine/data.txt")
    with pytest.raises(CtxresError, match="is missing"):
        files.Corpora(tmp_path).path("mine/data.txt")
