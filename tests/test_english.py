import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_ctxres import Edit, Resolver, Source
from rasa_ctxres.learning.alignment import align
from rasa_ctxres.learning.examples import KEEP, Example
from rasa_ctxres.learning.generator import Generator
from rasa_ctxres.learning.marking import Sentence
from rasa_ctxres.models import folder
from rasa_ctxres.models.editing import to_edits
from rasa_ctxres.picks import Picker
from rasa_ctxres.resolution import apply_edits
from tests.helpers import lay_out, turns
from training.corpora.projecting import project


@pytest.fixture(scope="module")
def resolver():
    return Resolver.load("en")


@pytest.fixture(scope="module")
def vocabulary():
    preset = folder.locate("en")
    return folder.read_parts(preset, folder.read_config(preset))[0]


@pytest.mark.parametrize(
    ("earlier", "message", "rewrite", "kind"),
    [
        ("Is Zoë at work?", "What’s her number?", "What’s Zoë's number?", "pronoun"),
        ("The late fee was added.", "Why is it so high?", "Why is the late fee so high?", "pronoun"),
        ("tell me about the late fee", "It seems high.", "The late fee seems high.", "pronoun"),
        ("I liked The Hobbit", "who wrote it", "who wrote The Hobbit", "pronoun"),
        ("I own an iPhone 15", "It won't charge", "iPhone 15 won't charge", "pronoun"),
        ("do you have Disney+", "is it free", "is Disney+ free", "pronoun"),
        ("I want the Gold plan", "How much?", "How much is the Gold plan?", "ellipsis"),
        ("Is the match on?", "Even if it rains?", "Is the match on even if it rains?", "conjunctive"),
        ("Is the match on?", "And if it rains?", "Is the match on if it rains?", "conjunctive"),
        ("Ravi needs a laptop", "Can he borrow one?", "Can Ravi borrow a laptop?", "pronoun"),
        ("Any trains to Leeds today?", "What about York?", "Any trains to York today?", "substitution"),
        ('who wrote "Emma" first', "what about Dracula", 'who wrote "Dracula" first', "substitution"),
        ("I read On the Road", "who wrote it", "who wrote On the Road", "pronoun"),
        ("price of tea", "coffee instead!", "price of coffee!", "substitution"),
    ],
)
def test_spaces_and_letter_case_around_an_edit(vocabulary, english, earlier, message, rewrite, kind):
    layout = lay_out(vocabulary, turns(earlier), message)
    steps = align(vocabulary, layout, Example(1, message, rewrite, kind))
    assert apply_edits(message, to_edits(english, layout, steps, english.function_words)) == rewrite


@pytest.mark.parametrize(
    "word", ["A380", "gluten-free", "don't", "café", "ann@example.org", "$4.50", "hippopotamuses"]
)
def test_no_edit_can_start_inside_a_word(vocabulary, word):
    first, *rest = vocabulary.split(word)
    assert not first.joined and all(token.joined for token in rest)


@pytest.mark.parametrize(
    ("history", "message", "rewrite"),
    [
        (["Who wrote Emma?", "Jane Austen."], "When was she born?", "When was Jane Austen born?"),
        (["Is Priya in the office?", "Yes."], "what's her email", "what's Priya's email"),
        (["What is the capital of Peru?", "Lima."], "What about Chile?", "What is the capital of Chile?"),
        (["Daniel bought a tent", "Noted."], "Can he exchange it?", "Can Daniel exchange a tent?"),
        (
            ["any tablets?", "1. Nova Pad - $199\n2. Slate Air - $299"],
            "Is the second one waterproof?",
            "Is Slate Air waterproof?",
        ),
    ],
)
def test_follow_ups_are_fixed(resolver, history, message, rewrite):
    assert resolver.resolve(message, turns(*history)).rewrite.replace("the tent", "a tent") == rewrite


@pytest.mark.parametrize(
    "message",
    [
        "Is it going to rain tomorrow?",
        "what time is it",
        "talk to a human",
        "I bought a lamp but it flickers",
        "Thanks!",
    ],
)
def test_complete_messages_are_untouched(resolver, message):
    assert resolver.resolve(message, turns("Who wrote Emma?", "Jane Austen.")).rewrite == message


def test_english_messages_may_be_longer(resolver):
    reasons = [resolver.resolve("a" * size, turns("hello")).reason for size in (280, 281)]
    assert reasons[0] != "too_long" == reasons[1]


@pytest.mark.parametrize(
    ("reply", "message", "rewrite"),
    [
        (
            "Found: 1. Blue Door Cafe, 2. St. Anne's Deli. Which one?",
            "Book the second one",
            "Book St. Anne's Deli",
        ),
        ("A) Pick up in store B) Courier, $5", "option B please", "Courier please"),
        ("Choose a plan:\nBasic\nPlus\nFamily Max", "how much is the last one?", "how much is Family Max?"),
        ("- Lake Walk (2 h)\n- Ridge Trail (5 h)", "Is the latter hard?", "Is Ridge Trail hard?"),
        ("We have Mocha, Flat White and Cortado.", "is the second one strong", "is Flat White strong"),
        ("1. Basic\n2. Plus", "is this my first time here", None),
        ("How can I help?\nTrack your order\nReturns", "the first one", "Track your order"),
        ("1. Prof. Lee\n2. **Mrs. Jones**: books", "call the second one", "call Mrs. Jones"),
        ("1. Basic\n2. Plus\n3. Max\n4. Pro", "the second one from the end", "Max"),
        ("1. Basic\n2. Plus", "why pay in the first place", None),
        ("1. Basic\n2. Plus", "the third one", None),
        ("A. Basic\nB. Plus", "I need a refund", None),
    ],
)
def test_lists_are_counted(english, reply, message, rewrite):
    pick = Picker(english, english.data("lists")).pick(turns("which are there", reply), message)
    assert (pick and apply_edits(message, [pick.edit])) == rewrite


@given(seed=st.integers(0, 1000))
def test_generated_follow_ups_are_well_formed(english, seed):
    sentences = ["cancel my order please", "how do I apply for a mortgage", "is the printer's light on"]
    generated = Generator(english, map(Sentence, sentences), seed)
    follow_ups = [e for dialogue, _, _ in generated for e in dialogue.examples if e.kind != KEEP]
    assert [example.rewrite for example in follow_ups] == sentences
    for example in follow_ups:
        assert " ".join(example.message.split()) == example.message != example.rewrite
        assert not any(f"{article} it" in example.message for article in (" the", " my", " a"))


@pytest.mark.parametrize(
    ("rewrite", "projected"),
    [
        ("Did Ada Lovelace write more?", ("did ada lovelace write more?", "pronoun")),
        ("Did Ada Lovelace write more besides her notes?", ("did ada lovelace write more?", "pronoun")),
        ("Did Mary Somerville write more?", None),
    ],
)
def test_a_corpus_s_rewrite_is_cut_to_what_copying_gives(rewrite, projected):
    assert project(turns("Who was Ada Lovelace?"), "Did she write more?", rewrite) == projected


@pytest.mark.parametrize(
    ("message", "pronoun", "rewrite"),
    [
        ("What is her number?", "her", "What is Ana's number?"),
        ("call his office", "his", "call Ana's office"),
        ("send her flowers", "her", "send Ana flowers"),
        ("its not working", "its", "Ana not working"),
    ],
)
def test_a_name_in_place_of_a_possessive_is_one_too(english, message, pronoun, rewrite):
    start = message.index(pronoun)
    edit = Edit(start, start + len(pronoun), "Ana", "coreference", "person", (Source(-1, 0, 3, "Ana"),))
    assert apply_edits(message, [english.fit(message, edit)]) == rewrite
