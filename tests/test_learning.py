import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_ctxres import CtxresError
from rasa_ctxres.languages import load_language
from rasa_ctxres.learning.alignment import align, can_copy, occurrences
from rasa_ctxres.learning.examples import KEEP, Example, read_dialogues
from rasa_ctxres.learning.generator import Generator
from rasa_ctxres.learning.marking import Marker, Sentence, SentenceType
from rasa_ctxres.learning.multiplying import Multiplier
from rasa_ctxres.learning.scoring import Case
from rasa_ctxres.models.editing import to_edits
from rasa_ctxres.models.layout import SWAP
from rasa_ctxres.resolution import apply_edits
from tests.helpers import lay_out, turns
from training import written
from training.check_dialogues import problems

phrases = st.text("山水云海松竹的了", min_size=1, max_size=6)


@given(
    before=phrases,
    name=phrases,
    after=phrases,
    left=phrases,
    right=phrases,
    replaced=st.sampled_from(["", "它"]),
)
def test_aligned_steps_give_the_rewrite_back(vocabulary, chinese, before, name, after, left, right, replaced):
    example = Example(1, left + replaced + right, left + name + right, "pronoun")
    layout = lay_out(vocabulary, turns(before + name + after), example.message)
    edits = to_edits(chinese, layout, align(vocabulary, layout, example), chinese.function_words)
    assert apply_edits(example.message, edits) == example.rewrite


def test_a_substitution_is_one_decision(vocabulary):
    layout = lay_out(vocabulary, turns("明天北京天气怎么样", "晴"), "那上海呢")
    (step,) = align(vocabulary, layout, Example(2, "那上海呢", "明天上海天气怎么样", "substitution"))
    assert (step.action, layout.folded_text(step.gap), layout.folded_text(step.span)) == (
        SWAP,
        "上海",
        "北京",
    )


def test_every_occurrence_of_the_right_text_is_right(vocabulary):
    layout = lay_out(vocabulary, turns("故宫在哪", "故宫在北京"), "它多大")
    (step,) = align(vocabulary, layout, Example(2, "它多大", "故宫多大", "pronoun"))
    assert occurrences(layout, step) == [(1, 3), (6, 8)]


@pytest.mark.parametrize(
    ("text", "word", "word_type", "sentence_type"),
    [
        ("那你想怎么办", None, None, SentenceType.IDLE_REFERENCE),
        ("怎么这么慢", None, None, SentenceType.PLAIN),
        ("那你说北京大不大", "北京", "location", SentenceType.MARKED_WITH_IDLE_REFERENCE),
        ("北京和上海哪里大", "北京", "location", SentenceType.FIXED),
        ("葡萄酒放久了还能喝吗", "葡萄酒", "noun_phrase", SentenceType.DELETABLE),
        ("明天会不会很冷", "明天", "time", SentenceType.TAKES_DEMONSTRATIVE),
        ("李白是什么时候出生的", "李白", "person", SentenceType.TAKES_PRONOUN),
        ("上海房价高不高", "上海", "location", SentenceType.MODIFIER),
        ("他怎么还不来", None, None, SentenceType.REFERRING),
    ],
)
def test_the_nine_sentence_types(chinese, text, word, word_type, sentence_type):
    mark, types = Marker(chinese).analyse(Sentence(text))
    assert (mark and text[mark.start : mark.end], mark and mark.type) == (word, word_type)
    assert sentence_type in types


SENTENCES = [
    "北京有什么好吃的",
    "上海房价高不高",
    "李白是什么时候出生的",
    "葡萄酒放久了还能喝吗",
    "怎么这么慢",
]


@given(seed=st.integers(0, 1000))
def test_generated_follow_ups_can_be_copied_back(chinese, vocabulary, seed):
    generated = list(Generator(chinese, map(Sentence, SENTENCES), seed))
    assert generated == list(Generator(chinese, map(Sentence, SENTENCES), seed))
    for (dialogue, _, _), sentence in zip(generated, SENTENCES, strict=True):
        *follow_ups, negative = dialogue.examples
        assert (negative.kind, negative.message) == (KEEP, sentence)
        for example in follow_ups:
            assert can_copy(vocabulary, lay_out(vocabulary, dialogue.turns, example.message), example)


def test_the_generator_makes_every_kind(chinese):
    generated = Generator(chinese, map(Sentence, SENTENCES * 10))
    kinds = {example.kind for dialogue, _, _ in generated for example in dialogue.examples}
    assert kinds == {KEEP, "pronoun", "ellipsis", "substitution"}


@pytest.fixture
def read(tmp_path):
    def dialogues(text):
        (tmp_path / "mine.txt").write_text(text, encoding="utf-8")
        return read_dialogues(tmp_path / "mine.txt")

    return dialogues


HOTEL = "# 酒店\nU: {0}还有房吗\nB: 有的。\nU: 它含早餐吗 => {0}含早餐吗 | pronoun\n"


def test_swapping_names_changes_history_and_rewrite_alike(chinese, read):
    dialogues = read(HOTEL.format("青禾酒店") + HOTEL.format("云上酒店"))
    swapped = [Multiplier(chinese, dialogues, seed).swap_names(dialogues[0]) for seed in range(9)]
    names = [dialogue.turns[0].text.removesuffix("还有房吗") for dialogue in swapped]
    assert "云上酒店" in names
    assert [dialogue.examples[0].rewrite for dialogue in swapped] == [f"{name}含早餐吗" for name in names]


def test_the_checker_rejects_bad_dialogues(chinese, read):
    with pytest.raises(CtxresError, match=r"mine\.txt, line 4"):
        read(HOTEL.format("青禾酒店").replace("pronoun", "pronun"))
    (invented,) = problems(chinese, read(HOTEL.format("青禾酒店").replace("=> 青禾", "=> 云上")))
    assert "cannot give 云上酒店含早餐吗" in invented
    (repeated,) = problems(
        chinese, read(HOTEL.format("青禾酒店") + HOTEL.format("青禾酒店").replace("早餐吗", "早餐么"))
    )
    assert "line 5: nearly repeats" in repeated


@pytest.mark.parametrize(("code", "fewest"), [("zh", 4000), ("en", 3000)])
def test_the_written_dialogues_pass_the_checker(code, fewest):
    dialogues = written.read_all(code)
    assert problems(load_language(code), dialogues) == []
    domains = {dialogue.domain for dialogue in dialogues}
    assert len(dialogues) >= fewest and len(domains) >= 100 and domains > written.VALIDATION_DOMAINS[code]


@pytest.mark.parametrize(
    ("output", "passes"),
    [("nova多重", True), ("它多重", False), ("它Nova多重", False), ("Nova多重" + "啊" * 8, False)],
)
def test_how_a_case_is_judged(output, passes):
    case = Case("id", "pronoun", (), "它多重", "Nova多重", must=("Nova",), must_not=("它",))
    assert (case.fault(output) is None) == passes
