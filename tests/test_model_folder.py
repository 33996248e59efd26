import json
import shutil

import pytest

from rasa_ctxres import CtxresError, Resolver
from rasa_ctxres.models import folder
from tests.helpers import turns


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(folder.locate("zh"), tmp_path / "my-model")


def test_the_preset_is_small_and_holds_no_pickle():
    files = folder.files(folder.locate("zh"))
    assert {file.name for file in files} == {
        "checks.txt",
        "rehearsal.txt",
        "MODEL_CARD.md",
        "config.json",
        "lists.json",
        "vocabulary.txt",
        "weights.safetensors",
    }
    assert sum(file.stat().st_size for file in files) < 60e6


def test_a_loaded_folder_is_no_longer_needed(copy):
    resolver = Resolver.load(copy)
    shutil.rmtree(copy)
    assert resolver.resolve("它在哪", turns("故宫几点开门", "八点半。")).rewrite == "故宫在哪"


@pytest.mark.parametrize("name", [folder.CONFIG, folder.VOCABULARY, folder.WEIGHTS, folder.LISTS])
@pytest.mark.parametrize("is_missing", [True, False])
def test_a_damaged_folder_is_refused_by_name(copy, name, is_missing):
    path = copy / name
    path.unlink() if is_missing else path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(CtxresError, match="my-model"):
        Resolver.load(copy)


@pytest.mark.parametrize("change", [{"format_version": 2}, {"architecture": "future"}])
def test_a_newer_folder_asks_for_an_upgrade(copy, change):
    (copy / folder.CONFIG).write_text(json.dumps(folder.read_config(copy) | change))
    with pytest.raises(CtxresError, match=r"my-model.*upgrade"):
        Resolver.load(copy)


def test_the_preset_has_the_current_list_patterns(chinese):
    assert (folder.locate("zh") / folder.LISTS).read_bytes() == (chinese.folder / folder.LISTS).read_bytes()
