"""What `rasa train` teaches without adapting: names, examples and corrections."""

import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rasa.shared.nlu.training_data.formats.rasa_yaml import RasaYAMLReader

from rasa_ctxres import CtxresError, Edit, Resolver, Turn
from rasa_ctxres.integration.nlu_data import read_material
from rasa_ctxres.knowledge.bot import Knowledge
from rasa_ctxres.knowledge.corrections import Correction, copying_edits
from rasa_ctxres.knowledge.names import Names
from rasa_ctxres.knowledge.rewrites_file import draft, read_rewrites
from rasa_ctxres.learning.material import Material, Request
from rasa_ctxres.learning.teaching import teach
from rasa_ctxres.models import folder
from rasa_ctxres.options import Options
from rasa_ctxres.resolution import apply_edits
from tests.helpers import turns

NLU = """
version: "3.1"
nlu:
- intent: fee
  examples: |
    - [云栖卡](card)年费多少
    - [那朵云](card)怎么办理
    - 怎么办理
    - 它怎么注销
    - 上海呢
    - 有其他卡吗
- synonym: 云栖卡
  examples: |
    - 小云卡
- lookup: card
  examples: |
    - 想要就要
    - Nova Pay Go
    - 2024
"""
REWRITES = """\
version: "3.1"
rewrites:
  - history:
      - user: 云栖卡年费多少
      - bot: 每年200元，金卡免年费。
    message: 能免吗
    rewrite: 云栖卡的年费能免吗
  - history:
      - user: 故宫几点开门
    message: 门票多少钱
    leave: true
never_edit:
  - 它山石
"""


@pytest.fixture(scope="module")
def material():
    return read_material(RasaYAMLReader().reads(NLU))


@pytest.fixture(scope="module")
def taught(material, tmp_path_factory):
    def resolver(rewrites):
        path = tmp_path_factory.mktemp("taught")
        (path / "rewrites.yml").write_text(rewrites, encoding="utf-8")
        teach(folder.locate("zh"), path / "model", material, read_rewrites(path / "rewrites.yml"), Options())
        return Resolver.load(path / "model")

    return resolver


@pytest.fixture(scope="module")
def own(taught):
    return taught(REWRITES)


def test_names_come_from_entities_synonyms_and_lookup_tables(material, chinese):
    assert material.names(chinese) == {"card": ["Nova Pay Go", "云栖卡", "小云卡", "想要就要", "那朵云"]}


def test_an_example_is_complete_unless_it_holds_a_referring_word(material, chinese, own):
    complete = {request.text for request in material.complete_requests(chinese)}
    assert complete == {"云栖卡年费多少", "那朵云怎么办理", "怎么办理", "有其他卡吗"}
    history = turns("云栖卡年费多少", "200元。")
    assert own.resolve("怎麼辦理？", history).reason == "complete"
    assert own.resolve("它怎么注销", history).rewrite == "云栖卡怎么注销"


@pytest.mark.parametrize("name", ["想要就要", "那朵云", "Nova Pay Go"])
def test_the_bot_s_names_are_copied_whole(own, name):
    history = turns(f"{name}年费多少", "200元。")
    _, _, proposals = own._explain("它有什么权益", history)
    copied = [source for proposal in proposals for edit in proposal.edits for source in edit.sources]
    cuts = {offset for source in copied if source.turn == -2 for offset in (source.start, source.end)}
    assert cuts and cuts.isdisjoint(range(1, len(name)))
    swapped = own.resolve(f"那{name}呢？", turns("小云卡的年费多少", "200元。"))
    assert (swapped.rewrite, swapped.edits[0].kind) == (f"{name}的年费多少？", "substitution")


def test_a_name_is_not_found_inside_a_word(english):
    names = Names(english, {"product": ["Nova", "Nova Pad"]})
    assert [mention[:2] for mention in names.find("innovate on NOVA pad's nova")] == [(12, 20), (23, 27)]


def test_a_correction_comes_out_as_written_and_shows_its_sources(own):
    history = turns("你好", "您好", "云栖卡年费多少？", "每年200元，金卡免年费。")
    resolution = own.resolve("能免吗？", history)
    assert (resolution.rewrite, resolution.confidence) == ("云栖卡的年费能免吗？", 1)
    assert [source.text for source in resolution.edits[0].sources] == ["云栖卡", "年费"]
    assert own.resolve("能免吗", turns("小云卡年费多少", "100元。")).confidence != 1


def test_leave_as_is_holds_after_its_own_history_alone(own):
    assert own.resolve("门票多少钱", turns("故宫几点开门", "任何回答")).reason == "correction"
    assert own.resolve("门票多少钱", turns("天坛几点开门", "六点。")).applied


def test_a_protected_phrase_is_never_edited(taught):
    history = turns("故宫几点开门", "八点半。")
    protected = taught("never_edit: [它的门票]")
    assert protected.resolve("它的门票多少钱", history).reason == "protected"
    assert protected.resolve("它在哪", history).applied


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("云栖卡的年费能免吗", "星河卡能免吗", "line 3: the rewrite adds '星河'"),
        ("    message: 能免吗\n", "", "line 3: a case needs 'message'"),
        ("- bot:", "- robot:", "line 5: unknown key 'robot'. Did you mean 'bot'"),
        ("message: 能免吗", "message: '能免吗", "line 6: not YAML"),
        ("message: 能免吗", "message: [能免吗]", "line 6: the message must be some text"),
        ("message: 能免吗", "message: 订单 #12能免吗", "line 6: YAML cuts the message"),
        ("leave: true", "leave: false", "line 11: 'leave' can only be true"),
        ("  - 它山石", "  它山石", "line 13: 'never_edit' must be a list"),
        ('version: "3.1"', "format_version: 2", "line 1: this release reads format 1"),
        (
            "never_edit",
            "  - {history: [user: 故宫几点开门], message: 门票多少钱, rewrite: 故宫门票多少钱}\nnever_edit",
            "line 12: .* conflicts with .* line 8",
        ),
    ],
)
def test_a_mistake_is_reported_with_its_line(taught, old, new, problem):
    with pytest.raises(CtxresError, match=problem):
        taught(REWRITES.replace(old, new))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_the_file_reads_the_same_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "rewrites.yml"
    path.write_bytes(REWRITES.encode())
    plain = read_rewrites(path)
    path.write_bytes((REWRITES.replace("user:", "User:") + "\n\n").replace("\n", "\r\n").encode(encoding))
    assert read_rewrites(path) == plain


texts = st.text(min_size=1, max_size=8).map(str.strip).filter(bool)


@given(reply=texts, message=texts, rewrite=texts)
def test_a_draft_reads_back_as_it_was(tmp_path_factory, reply, message, rewrite):
    path = tmp_path_factory.getbasetemp() / "draft.yml"
    path.write_text(draft([(Correction((Turn("bot", reply),), message, rewrite), "why")]), encoding="utf-8")
    (case,) = read_rewrites(path).corrections
    assert (case.history[0].text, case.message, case.rewrite) == (reply, message, rewrite)


@given(
    st.lists(st.text("山水云海", max_size=3), min_size=3, max_size=3),
    st.text("松竹梅", min_size=2, max_size=5),
)
def test_a_correction_s_edits_give_its_rewrite(chinese, typed, reply):
    rewrite = "".join(itertools.chain(*zip(typed, (reply[:2], "的", reply[1:]), strict=True)))
    edits = copying_edits(chinese, "".join(typed), rewrite, turns("", reply))
    assert apply_edits("".join(typed), edits) == rewrite


def test_a_newer_or_damaged_bot_file_is_refused_by_name(tmp_path):
    folder.copy(folder.locate("zh"), tmp_path)
    (tmp_path / "bot.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(CtxresError, match=r"bot\.json of format 2"):
        Resolver.load(tmp_path)
    (tmp_path / "bot.json").write_text("{")
    with pytest.raises(CtxresError, match="is damaged"):
        Resolver.load(tmp_path)


@pytest.mark.parametrize(
    ("request_", "message", "rewrite"),
    [
        ("flights from Paris", "What about Rome?", "flights from Rome?"),
        ("flights from Paris", "and from Rome", "flights from Rome"),
        ("flights from Paris", "what about to Rome", None),
        ("hotels in the Gambia", "what about Rome", None),
        ("from Paris to the Gambia", "what about Rome", None),
    ],
)
def test_a_known_value_is_swapped_only_where_nothing_is_in_doubt(english, request_, message, rewrite):
    edits = Knowledge(english, {"place": ["Paris", "Rome", "Gambia"]}).swap(message, turns(request_))
    assert (apply_edits(message, edits) if edits else None) == rewrite


def test_a_swap_adds_no_space(chinese):
    edits = Knowledge(chinese, {"train": ["101", "102"]}).swap("102呢", turns("G101几点发车"))
    assert apply_edits("102呢", chinese.fit_all("102呢", edits, is_swap=True)) == "G102几点发车"


def test_an_annotated_reference_is_no_name_and_its_example_is_not_complete(english):
    texts = ["how much is the second one", "option 2", "they're broken", "is there a gym"]
    material = Material(
        [Request(text, "ask") for text in texts], {"mention": ["the second one", "that card"]}
    )
    assert material.names(english) == {"mention": []}
    assert [request.text for request in material.complete_requests(english)] == texts[-1:]


def test_an_english_correction_keeps_its_typed_word(english):
    edits = copying_edits(english, "what about Rome", "Rome weather", turns("Paris weather"))
    assert apply_edits("what about Rome", edits) == "Rome weather"


def test_a_listed_reply_in_two_parts_fits_the_tracker_s_one_turn(taught):
    split = taught(REWRITES.replace("200元，", "200元\n      - bot: "))
    assert split.resolve("能免吗", turns("云栖卡年费多少", "每年200元\n金卡免年费。")).confidence == 1


@pytest.mark.parametrize(
    ("message", "edit", "is_complete"),
    [
        ("它它乐坏了", Edit(0, 3, "云雀环", "coreference"), True),
        ("它它乐能退吗", Edit(5, 5, "云雀环", "ellipsis"), True),
        ("和它它乐比呢", Edit(0, 0, "云雀环", "ellipsis"), False),
        ("九号仓有吗", Edit(4, 4, "云雀环", "ellipsis"), False),
    ],
)
def test_a_message_that_names_its_own_subject_is_complete(chinese, message, edit, is_complete):
    knowledge = Knowledge(chinese, {"device": ["它它乐", "云雀环"], "store": ["九号仓"]})
    assert knowledge.has_own_subject(message, [edit]) == is_complete
