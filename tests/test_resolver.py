import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_ctxres import Edit, Resolver, Turn
from rasa_ctxres.dialogue import WINDOW
from rasa_ctxres.models.span_ranker import SpanRanker
from rasa_ctxres.resolution import KINDS, TYPES, apply_edits, compose
from tests.helpers import turns


def test_the_resolution_has_the_documented_form(resolver):
    found = resolver.resolve("他老爸是谁", turns("加拿大总理是谁", "贾斯汀鲁铎")).to_dict()
    assert 0.5 < found.pop("confidence") <= 1
    source = {"turn": -1, "start": 0, "end": 5, "text": "贾斯汀鲁铎"}
    edit = {"start": 0, "end": 1, "text": "贾斯汀鲁铎", "kind": "coreference", "type": "person"}
    assert found == {
        "version": 1,
        "original": "他老爸是谁",
        "rewrite": "贾斯汀鲁铎老爸是谁",
        "applied": True,
        "reason": None,
        "edits": [{**edit, "sources": [source]}],
    }


def test_a_substitution_is_copied_in_on_both_sides(resolver):
    edits = resolver.resolve("上海呢", turns("明天北京天气怎么样", "晴，20度。")).edits
    assert [(e.start, e.end, e.text, e.kind) for e in edits] == [
        (0, 0, "明天", "substitution"),
        (2, 3, "天气怎么样", "substitution"),
    ]


@pytest.mark.parametrize(
    ("history", "message", "rewrite"),
    [
        pytest.param(["故宫几点开门", "八点半。"], "门票多少钱", "故宫门票多少钱", id="ellipsis"),
        pytest.param(["故宮幾點開門", "八點半。"], "門票多少錢", "故宮門票多少錢", id="traditional"),
        pytest.param(["Kindle Oasis防水吗", "防水。"], "它多重😀", "Kindle Oasis多重😀", id="case and emoji"),
        pytest.param(["明天北京天气怎么样", "晴"], "上海呢", "明天上海天气怎么样", id="terse reply"),
        pytest.param(["明天北京天气怎么样"], "上海呢", "明天上海天气怎么样", id="no reply"),
        pytest.param(["明天北京天气怎么样", "晴。"], "那上海呢？", "明天上海天气怎么样？", id="fillers"),
    ],
)
def test_follow_ups_are_fixed(resolver, history, message, rewrite):
    assert resolver.resolve(message, turns(*history)).rewrite == rewrite


def test_a_conjunctive_follow_up_gets_the_earlier_clause(resolver):
    resolution = resolver.resolve("为什么", turns("我的退款到了吗", "您的退款申请被驳回了。"))
    assert "退款申请被驳回" in resolution.rewrite and "为什么" in resolution.rewrite
    assert {(edit.kind, edit.type) for edit in resolution.edits if edit.sources} == {
        ("conjunctive", "clause")
    }


@pytest.mark.parametrize("message", ["颐和园门票多少钱", "转人工", "谢谢", "吉他怎么换弦", "我哥说他明天到"])
def test_complete_messages_are_untouched(resolver, message):
    resolution = resolver.resolve(message, turns("故宫几点开门", "八点半。"))
    assert (resolution.rewrite, resolution.applied, resolution.edits) == (message, False, ())


@pytest.mark.parametrize(
    ("history", "message", "reason"),
    [
        (["故宫几点开门"], '/inform{"x": "它"}', "payload"),
        (["故宫几点开门"], " \n", "blank"),
        (["故宫几点开门"], "它" * 121, "too_long"),
        ([], "它多少钱", "no_history"),
        (["/greet"], "它多少钱", "no_history"),
    ],
)
def test_guards(resolver, history, message, reason):
    resolution = resolver.resolve(message, turns(*history))
    assert (resolution.rewrite, resolution.reason, resolution.confidence) == (message, reason, None)


def test_below_the_threshold_the_confidence_is_still_reported():
    resolution = Resolver.load("zh", threshold=1).resolve("门票多少钱", turns("故宫几点开门", "八点半。"))
    assert (resolution.rewrite, resolution.reason, resolution.edits) == ("门票多少钱", "unsure", ())
    assert 0.5 < resolution.confidence < 1


def test_a_name_survives_a_chain_longer_than_the_window(resolver):
    history = turns(
        "颐和园几点开门", "六点。", "门票多少钱", "30元。", "几点关门", "八点。", "它有多大", "290公顷。"
    )
    assert len(history) > WINDOW
    assert resolver.resolve("它在哪", history).rewrite == "颐和园在哪"


def test_a_stored_rewrite_is_used_as_it_is(resolver):
    history = [Turn("user", "几点开门", rewrite="天坛几点开门"), Turn("bot", "六点。")]
    assert resolver.resolve("它在哪", history).rewrite == "天坛在哪"


def test_a_long_reply_is_cut_and_its_sources_index_the_whole(resolver):
    reply = "温馨提示，请留意保管好随身物品。" * 300 + "为您推荐雷峰塔。"
    (edit,) = resolver.resolve("它的门票多少钱", turns("推荐个景点", reply)).edits
    assert edit.text == reply[edit.sources[0].start : edit.sources[0].end] == "雷峰塔"


def test_earlier_turns_are_not_resolved_again_for_each_message(monkeypatch):
    resolver, calls, propose = Resolver.load("zh"), [], SpanRanker.propose
    monkeypatch.setattr(SpanRanker, "propose", lambda *arguments: calls.append(1) or propose(*arguments))
    history = turns(*["故宫几点开门", "八点半。"] * 2500)
    first = resolver.resolve("门票多少钱", history)
    calls.clear()
    assert resolver.resolve("门票多少钱", history) == first and len(calls) == 1


@pytest.mark.parametrize(
    ("history", "message", "kept"),
    [
        (["订单Ａ２０２４０９１８８７６５到哪了", "已发货。"], "它什么时候到", "Ａ２０２４０９１８８７６５"),
        (["Nova Pad Pro多少钱", "2999元。"], "它和https://a.cn/p?id=7这个比呢", "https://a.cn/p?id=7"),
        (["故宫几点开门", "八点半。"], "门票多少钱👨‍👩‍👧🙏🏻", "故宫门票多少钱👨‍👩‍👧🙏🏻"),
    ],
)
def test_input_as_it_really_comes_survives(resolver, history, message, kept):
    assert kept in resolver.resolve(message, turns(*history)).rewrite


def test_a_burst_of_messages_is_history_too(resolver):
    burst = [Turn("user", text) for text in ("你好", "我想去颐和园", "周六去")]
    assert resolver.resolve("那里几点开门", burst).rewrite == "颐和园几点开门"


def test_wrong_arguments_are_named(resolver):
    with pytest.raises(TypeError, match="Turn objects"):
        resolver.resolve("它呢", [{"speaker": "user", "text": "你好"}])
    with pytest.raises(ValueError, match="'assistant'"):
        Turn("assistant", "你好")
    with pytest.raises(ValueError, match="from 0 to 1"):
        Resolver.load("zh", threshold=60)


def test_resolving_loads_neither_rasa_nor_tensorflow():
    code = "import sys, rasa_ctxres as c; c.Resolver.load('zh').resolve('它呢', [c.Turn('user', '天气')]); "
    code += "print({'rasa', 'tensorflow', 'keras'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.fixture(scope="module", params=["zh", "en"])
def eager(request):
    return Resolver.load(request.param, threshold=0)


WORDS = [
    "它",
    "他",
    "那里",
    "呢",
    "那",
    "故宫",
    "上海",
    "天气",
    "多少钱",
    "第二个",
    "为什么",
    "Nova Pad",
    "１２８G",
]
WORDS += ["門票", "1.天坛 2.北海", "😀", " ", "\n", "？", "，", "İ", "ß", "\ud800", "\u200b", "http://a.cn/b"]
WORDS += [
    "it ",
    "What about ",
    "her ",
    "Lena's ",
    "The second one",
    "Why",
    "the price of ",
    "é",
    "’s",
    "A-1029384756",
]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6).map("".join)


@given(message=texts, earlier=st.lists(texts, max_size=4))
def test_edits_only_copy(eager, message, earlier):
    history = [Turn(turn.speaker, turn.text, turn.text) for turn in turns(*earlier)]
    resolution = eager.resolve(message, history)
    assert resolution == eager.resolve(message, history)
    assert apply_edits(message, resolution.edits) == resolution.rewrite
    assert resolution.applied == bool(resolution.edits) == (resolution.reason is None)
    json.dumps(resolution.to_dict())
    language = eager._loaded.language
    for edit in resolution.edits:
        assert edit.kind in KINDS and edit.type in (*TYPES, None)
        rest = language.fold(edit.text)
        for source in edit.sources:
            assert history[source.turn].text[source.start : source.end] == source.text
            assert source.text.lower() in edit.text.lower()
            rest = rest.replace(language.fold(source.text), " ", 1)
        # A word of the message may come back in another letter case.
        allowed = [*language.function_words, language.fold(message[edit.start : edit.end])]
        assert re.fullmatch(f"(?: |{'|'.join(map(re.escape, allowed))})*", rest)


@given(st.data(), st.text("abc", max_size=6))
def test_composed_edits_give_what_they_give_one_after_the_other(data, message):
    def an_edit(text):
        start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
        return Edit(start, end, data.draw(st.text("xy", min_size=1, max_size=3)), "ellipsis")

    first = an_edit(message)
    between = apply_edits(message, [first])
    second = an_edit(between)
    if composed := compose(first, [second]):
        assert apply_edits(message, composed) == apply_edits(between, [second])
    else:
        assert second.end > first.start and second.start < first.start + len(first.text)
