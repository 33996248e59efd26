"""The thesis's networks, at their real sizes, on a few sentences."""

import itertools
import json
import shutil

import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given
from hypothesis import strategies as st
from rasa.core.agent import Agent

from rasa_ctxres import CtxresError, Resolver
from rasa_ctxres.cli import main
from rasa_ctxres.learning.marking import Sentence
from rasa_ctxres.learning.thesis import scoring, training
from rasa_ctxres.learning.thesis.fitting import Budget, fit, hinge_loss
from rasa_ctxres.learning.thesis.samples import Sample
from rasa_ctxres.learning.thesis.vectors import build_lexicon, train_vectors
from rasa_ctxres.models import folder, thesis
from rasa_ctxres.models.thesis import storage
from rasa_ctxres.models.thesis.bigram import Bigrams
from rasa_ctxres.models.thesis.entities import EntityFinder
from rasa_ctxres.models.thesis.labels import labels_of, likeliest_gap
from rasa_ctxres.models.thesis.lexicon import batch_of, tokenize
from rasa_ctxres.models.thesis.networks import Network, word_embedding
from tests.helpers import turns
from tests.test_component import COMPONENT, TOKENIZER, parse, train  # noqa: F401
from training.thesis import split

# A message, the words that its gap covers, and what fills it.
GAPS = {
    "noun_phrase": [("它多少钱", (0, 1), "门票"), ("怎么充电", (0, 0), "手机"), ("它好吃吗", (0, 1), "火锅")],
    "location": [("那里冷吗", (0, 1), "北京")],
    "person": [("他是谁", (0, 1), "李白")],
    "time": [("那天下雨吗", (0, 1), "明天")],
}
COMPLETE = ["门票多少钱", "手机怎么充电", "火锅好吃吗", "北京冷吗", "李白是谁", "明天下雨吗"]
SENTENCES = [
    noun + question
    for noun in ("手机", "电脑", "冰箱", "空调", "相机", "耳机")
    for question in ("多少钱", "怎么充电", "的价格是多少")
]


def samples(lexicon, word_type):
    def encoded(text):
        return lexicon.encode(lexicon.read(text))

    own = [Sample(encoded(text), gap, encoded(phrase)) for text, gap, phrase in GAPS[word_type]]
    others = [text for name, gaps in GAPS.items() if name != word_type for text, _, _ in gaps]
    return own + [Sample(encoded(text)) for text in COMPLETE + others]


@pytest.fixture(scope="module")
def trained(chinese):
    tf.keras.utils.set_random_seed(0)
    texts = [tokenize(chinese, text) for text in COMPLETE + [t for gaps in GAPS.values() for t, _, _ in gaps]]
    lexicon = build_lexicon(chinese, texts * 3)
    vectors = train_vectors(lexicon, texts, passes=1, seed=0)
    embedding, parts = word_embedding(vectors), {thesis.BIGRAM: Bigrams(map(lexicon.encode, texts))}
    for name in {*thesis.WORD_TYPES, *thesis.RANKERS} - {thesis.BIGRAM}:
        tf.keras.utils.set_random_seed(0)
        parts[name] = Network(name, embedding, len(lexicon.tags))
        batch = samples(lexicon, name if name in GAPS else "noun_phrase")
        fit(parts[name], itertools.repeat(batch), Budget(float("inf"), 70), lambda: 0.0)
    return storage.Trained(lexicon, vectors, parts)


@pytest.fixture(scope="module")
def models(trained, tmp_path_factory):
    root = tmp_path_factory.mktemp("thesis")
    for ranker in thesis.RANKERS:
        storage.write(root / ranker, trained, ranker)
    return root


@pytest.mark.parametrize("name", [*thesis.WORD_TYPES, thesis.END_TO_END])
def test_each_detector_fits_a_tiny_set(trained, name):
    own = samples(trained.lexicon, name if name in GAPS else "noun_phrase")
    assert scoring.detection(trained.parts[name], own) == (100, 100, 100)


@pytest.mark.parametrize("name", thesis.RANKERS)
def test_each_ranker_fits_a_tiny_set(trained, name):
    assert scoring.top_three(trained.parts[name], samples(trained.lexicon, "noun_phrase"))[0] == 100


def test_the_traced_network_answers_as_keras_does_whatever_else_is_in_the_batch(trained):
    network, sentences = trained.parts["person"], [s.sentence for s in samples(trained.lexicon, "person")]
    words, tags = batch_of(sentences[:1])
    eager = tf.nn.softmax(network(words, tags, words)["labels"])[0, :-1]
    np.testing.assert_allclose(network.detect(sentences)[0], eager, atol=1e-4)


@pytest.mark.parametrize("ranker", thesis.RANKERS)
def test_each_model_is_saved_loaded_and_runs_in_a_rasa_pipeline(trained, models, ranker, train):  # noqa: F811
    loaded = storage.read(models / ranker, folder.read_config(models / ranker))
    for name, part in loaded.parts.items():
        for stored, fitted in zip(part.arrays(), trained.parts[name].arrays(), strict=True):
            np.testing.assert_allclose(stored, fitted, atol=2e-3)
    agent = Agent.load(train([COMPONENT | {"model": str(models / ranker), "threshold": 0.1}, TOKENIZER]))
    assert parse(agent, "那里冷吗", after="上海几点天亮")["text"] == "上海冷吗"
    assert parse(agent, "它好吃吗", after="有手机，也有火锅")["text"] == "火锅好吃吗"
    assert parse(agent, "北京冷吗")["context_resolution"]["reason"] == "complete"


def test_entities_fill_their_types_and_the_ranker_fills_noun_phrases(models):
    resolver = Resolver.load(models / thesis.WITH_PAD)
    history = turns("李白明天去北京", "有手机，也有火锅")
    found = [
        resolver.resolve(text, history)
        for text in ("他是谁", "那天下雨吗", "那里冷吗", "它好吃吗", "怎么充电")
    ]
    assert [(r.rewrite, r.edits[0].type) for r in found] == [
        ("李白是谁", "person"),
        ("明天下雨吗", "time"),
        ("北京冷吗", "location"),
        ("火锅好吃吗", "noun_phrase"),
        ("手机怎么充电", "noun_phrase"),
    ]
    assert not resolver.resolve("他是谁", turns("北京冷吗", "很冷")).applied


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"ranker": "trigram"}, "'trigram' is not one of"), ({"ranker": "bigram"}, "no weights")],
)
def test_a_damaged_folder_is_refused_by_name(models, tmp_path, change, complaint):
    copy = shutil.copytree(models / thesis.WITH_PAD, tmp_path / "copy")
    folder.write_config(copy, folder.read_config(copy) | change)
    with pytest.raises(CtxresError, match=complaint):
        Resolver.load(copy)


def test_fitting_goes_on_from_its_checkpoint(trained, tmp_path):
    batch, drawn, weights = samples(trained.lexicon, "time"), [], []
    for steps in (2, 3):
        network = Network("time", word_embedding(trained.vectors), len(trained.lexicon.tags))
        batches = (drawn.append(1) or batch for _ in itertools.count())
        fitted = fit(network, batches, Budget(float("inf"), steps), lambda: 0.0, tmp_path / "time")
        weights.append(network.arrays()[0])
    assert fitted.steps == len(drawn) == 3
    np.testing.assert_allclose(*weights, atol=1e-3)


@pytest.mark.parametrize(
    ("reply", "wanted"),
    [
        ("贾斯汀鲁铎", {"贾斯汀鲁铎": "person"}),
        ("是贾斯汀·特鲁多", {"贾斯汀·特鲁多": "person"}),
        ("手机\n电脑 冰箱", dict.fromkeys(["手机", "电脑", "冰箱"], "noun_phrase")),
        ("3月5日或下周三8:30去北京", {"3月5日": "time", "下周三8:30": "time", "北京": "location"}),
        ("手机7999元，见https://example.com/a", {"手机": "noun_phrase"}),
    ],
)
def test_the_entities_of_a_reply_are_whole(chinese, reply, wanted):
    found = EntityFinder(chinese).find(turns("好", reply), "呢")
    assert {entity.source.text: entity.type for entity in found} == wanted


def test_the_hinge_loss_puts_pad_between_the_right_phrase_and_the_wrong_ones():
    def loss(right, wrong, pad, has_null):
        return float(hinge_loss(tf.constant([[right, wrong, pad]]), tf.constant([[True, False]]), has_null))

    assert loss(1.0, -1.0, 0.0, True) == loss(1.0, 0.0, 9.0, False) == 0
    assert loss(1.0, -1.0, 0.5, True) == loss(1.0, -0.5, 0.0, True) == loss(1.0, 0.5, 0.0, False) == 0.5


@given(st.integers(2, 12), st.data())
def test_labels_give_their_gap_back(length, data):
    start = data.draw(st.integers(0, length))
    gap = data.draw(st.none() | st.tuples(st.just(start), st.integers(start, min(start + 4, length))))
    assert likeliest_gap(np.eye(3)[labels_of(length, gap)]) == (gap, 1)


@given(st.integers(0, 200))
def test_the_split_is_nine_to_one_and_loses_nothing(count):
    kept, held = split(range(count))
    assert sorted([*kept, *held]) == [*range(count)] and len(held) == count // 10


def test_a_sample_with_its_phrase_put_back_is_its_sentence(chinese):
    material = training.prepare(chinese, [Sentence(text) for text in SENTENCES])
    for sentence, (start, end), phrase in material.training["noun_phrase"].coreference:
        words = (*sentence.words[:start], *phrase.words, *sentence.words[end:])
        assert "".join(material.lexicon.words[word] for word in words) in SENTENCES
    assert material.training["noun_phrase"].coreference


def test_the_command_writes_a_folder_that_the_others_take(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sentences.txt").write_bytes("\r\n".join(SENTENCES).encode("gb18030"))
    command = [
        "train",
        "--architecture",
        "thesis",
        "sentences.txt",
        "--minutes",
        "0.01",
        "--ranker",
        "end-to-end",
    ]
    assert main(command) == 0
    output, log = capsys.readouterr()
    assert "too few to learn well" in log
    assert sorted(path.name for path in tmp_path.iterdir()) == ["sentences.txt", "thesis-model"]
    assert json.loads((tmp_path / "thesis-model" / "config.json").read_text())["architecture"] == "thesis"
    assert main(["explain", "--model", output.strip(), "手机多少钱", "两千", "怎么充电"]) == 0
    assert main(command) == 2
    assert "thesis-model already exists" in capsys.readouterr().err


def test_too_few_sentences_are_refused_and_leave_nothing_behind(tmp_path, capsys):
    (tmp_path / "few.txt").write_text("你好\n", encoding="utf-8")
    output = str(tmp_path / "model")
    assert main(["train", "--architecture", "thesis", str(tmp_path / "few.txt"), "--output", output]) == 2
    assert "training needs 10" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["few.txt"]
