"""The talk's resolvers, on parses given in the tests. Nothing here downloads a parser or a language model."""

import hashlib
import io
import subprocess
import sys
import tarfile
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from rasa_ctxres import CtxresError, Edit, Source
from rasa_ctxres.models.seam import Proposal
from training.talk import resources, storage
from training.talk.agreement import Agreeing
from training.talk.hard import analysis, counts, lexical, polarity
from training.talk.hard import problems as hard_problems
from training.talk.hard import ranker as hard_ranker
from training.talk.hard.chains import Chains
from training.talk.hard.frames import Frames
from training.talk.zero import METHODS, candidates, generative, ilp, preferences, resolvers
from training.talk.zero import problems as zero_problems
from training.talk.zero.attributes import PRONOUNS, VALUES
from training.talk.zero.experiment import recall_precision_f


def parsed(description, spaced=False):
    """From "word/tag/relation/head[/entity]" for each word. Tags serve as parts of speech too."""
    rows = [[*item.split("/"), ""] for item in description.split()]
    words, tags, relations, heads, entities = ([row[k] for row in rows] for k in range(5))
    return Doc(
        Vocab(),
        words,
        [spaced] * len(words),
        deps=relations,
        heads=[*map(int, heads)],
        lemmas=[word.removesuffix("ed") for word in words],
        ents=[f"B-{entity}" if entity else "O" for entity in entities],
        **{"pos" if spaced else "tags": tags},
    )


def written(tmp_path, *lines):
    path = tmp_path / "input.txt"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


CHINESE = {
    document.text: document
    for document in map(
        parsed,
        [
            "王伟/NR/nsubj/1/PERSON 买/VV/ROOT/1 手机/NN/dobj/1",
            "手机/NN/nsubj/1 砸/VV/ROOT/1 王伟/NR/dobj/1/PERSON",
            "找/VV/ROOT/0 王伟/NR/dobj/0/PERSON",
            "找/VV/ROOT/0 手机/NN/dobj/0",
            "他/PN/nsubj/1 哭/VV/ROOT/1",
            "它/PN/nsubj/1 坏/VV/ROOT/1",
            "哭/VV/ROOT/0",
            "坏/VV/ROOT/0",
        ],
    )
}
HISTORIES = [("王伟买手机",), ("手机砸王伟",)]


@pytest.fixture
def zero(monkeypatch):
    for module in (candidates, preferences):
        monkeypatch.setattr(module, "parse", lambda texts: {text: CHINESE[text] for text in texts})
    Problem = zero_problems.Problem
    overt = [Problem(h, "他哭", 0, "他", "王伟") for h in [*HISTORIES, ("找王伟",)]]
    overt += [Problem(h, "它坏", 0, "它", "手机") for h in [*HISTORIES, ("找手机",)]]
    gaps = [
        Problem(h, verb, 0, "", noun) for h in HISTORIES for verb, noun in (("哭", "王伟"), ("坏", "手机"))
    ]
    overt, gaps = candidates.contexts(overt * 10), candidates.contexts(gaps)
    return resolvers.train(overt, preferences.count(["他哭", "它坏"]), gaps), overt, gaps


@pytest.mark.parametrize("method", ["ranker", "ilp"])
def test_overt_pronouns_teach_which_subject_a_verb_lacks(zero, method):
    trained, _, gaps = zero
    assert [trained.resolve(gap, method).antecedent for gap in gaps] == ["王伟", "手机"] * 2
    assert [trained.resolve(gap, "nearest").antecedent for gap in gaps] == ["手机", "手机", "王伟", "王伟"]


def test_em_learns_agreement_without_reading_an_antecedent(zero):
    trained, overt, gaps = zero
    blind = [context._replace(problem=context.problem._replace(antecedent="")) for context in overt]
    assert generative.train(blind) == trained.em_table
    for gap in gaps:
        best = [generative.scores(trained.em_table, gap, pronoun).argmax() for pronoun in "他它"]
        assert [gap.candidates[index].text for index in best] == ["王伟", "手机"]


def test_a_verb_prefers_the_subjects_that_it_was_seen_with(zero):
    crying, breaking = (preferences.of_verb(zero[0].verb_counts, verb)[3] for verb in "哭坏")
    assert crying["animate"] > 0.5 > breaking["animate"]


def test_stored_resolvers_answer_as_before_and_a_newer_file_is_refused(zero, tmp_path):
    trained, _, gaps = zero
    path = tmp_path / "zero.json"
    storage.save(path, trained._asdict())
    loaded = storage.load(path, resolvers.Resolvers)
    for method in METHODS:
        assert loaded.resolve(gaps[0], method) == trained.resolve(gaps[0], method)
        assert loaded.resolve(gaps[0]._replace(candidates=()), method).antecedent is None
    storage.save(path, {"format_version": 2})
    with pytest.raises(CtxresError, match="format version 2"):
        storage.load(path, resolvers.Resolvers)


@given(st.integers(0, 10**6), st.integers(1, 6))
def test_the_solver_finds_the_best_of_all_agreeing_pairs(seed, count):
    dice = np.random.default_rng(seed)
    ranked, weights = dice.dirichlet(np.ones(count), len(PRONOUNS)), dice.random(len(VALUES))
    wishes = [dict(zip(values, dice.dirichlet(np.ones(len(values))), strict=True)) for values in VALUES]
    values = ilp.objective(ranked, wishes, weights)
    assert values[ilp.solve(ranked, wishes, weights)] == pytest.approx(values.max(), rel=1e-3)


def test_a_gap_with_no_answer_costs_recall_and_not_precision():
    problems = [zero_problems.Problem((), "", 0, antecedent="甲")] * 4
    assert recall_precision_f(["甲", "乙", None, None], problems) == pytest.approx([25, 50, 100 / 3])


def test_a_gap_is_read_after_turns_or_after_clauses(tmp_path):
    found = zero_problems.read_marked(
        written(tmp_path, "认识王伟吗\t认识\t听说*pro*很高", "我买了手机，*pro*很贵。")
    )
    assert [problem[:3] for problem in found] == [
        (("认识王伟吗", "认识"), "听说很高", 2),
        (("我买了手机，",), "很贵。", 0),
    ]


@pytest.fixture
def punished(tmp_path, monkeypatch):
    (problem,) = hard_problems.read_marked(written(tmp_path, "[Ed] punished [Tim] because [he] cheated"))
    document = parsed(
        "Ed/PROPN/nsubj/1 punished/VERB/ROOT/1 Tim/PROPN/dobj/1 because/SCONJ/mark/5 he/PRON/nsubj/5 "
        "cheated/VERB/advcl/1",
        spaced=True,
    )
    for token in document:
        document.vocab[token.text].lower_, document.vocab[token.text].is_alpha = token.text.lower(), True
    monkeypatch.setattr(analysis, "parser", lambda _: SimpleNamespace(pipe=lambda _: [document]))
    return analysis.analyse([problem])[0]


def test_a_chain_links_the_one_who_is_punished_to_the_one_who_cheats(punished):
    ed, tim = Chains(["punish-o cheat-s", "punish-s judge-s"]).features(punished)
    assert (ed["shares a chain"], tim["shares a chain"]) == (False, True)


def test_the_pronoun_has_the_rank_of_the_one_who_comes_off_badly_unless_clauses_contrast(punished, tmp_path):
    (tmp_path / "positive-words.txt").write_text("punish\n")
    (tmp_path / "negative-words.txt").write_text("cheat\n")
    lexicon = polarity.OpinionLexicon(tmp_path)
    for connective, wanted in (("because", [-1, 1]), ("although", [1, -1])):
        pair = lexicon.features(punished._replace(connective=connective))
        assert [own["same rank, event, s"] for own in pair] == wanted


def test_names_are_asked_about_by_their_roles(punished, tmp_path):
    (tmp_path / "a.xml").write_text(
        '<frame xmlns="x"><FE coreType="Core" name="Judge"/><FE coreType="Core" name="Wrong_doer"/>'
        '<lexUnit POS="V" name="punish.v"/></frame>'
    )
    asked = []

    class Searcher:
        def continuations(self, queries):
            asked.extend(queries)
            return [np.array([-len(opening)]) for opening, _ in queries]

    assert counts.search(Searcher(), [punished]) == [({}, {})]
    ((ed, tim),) = counts.frame_roles(Searcher(), Frames(tmp_path), [punished])
    assert asked == [("The judge", " cheated"), ("The wrong doer", " cheated")]
    assert (ed["verb"], tim["verb"]) == (-9, -14)


def test_each_candidate_is_tried_in_the_place_of_the_pronoun(tmp_path):
    (problem,) = hard_problems.read_marked(written(tmp_path, "[A cat] bit [Tim] and hurt [his] hand."))
    assert [
        (c.text, c.text[slice(*c.blank)], c.text[slice(*c.mention)])
        for c in counts._clozes(problem, ["A cat", "Tim"])
    ] == [
        ("A cat bit Tim and hurt the cat's hand.", "cat", "A cat"),
        ("A cat bit Tim and hurt Tim's hand.", "Tim", "Tim"),
    ]


def test_the_ranker_tells_twins_apart_by_their_words_and_not_without_them(punished):
    twin = punished._replace(pronoun=punished.pronoun._replace(verbs=("rage",)))
    components = [{"lexical features": lexical.features(one)} for one in (punished, twin)]
    differences = [hard_ranker.difference(own) for own in components]
    weights = hard_ranker.train(differences, [1, 0])
    assert [hard_ranker.choose(weights, own) for own in differences] == [1, 0]
    assert hard_ranker.difference(components[0], without="lexical features") == {}


@pytest.mark.parametrize(
    ("command", "line", "complaint"),
    [
        ("zero", "我买了手机，很贵。", "line 1: mark one gap"),
        ("zero", "我买了手机，*pro*很贵。", "run `make talk` first"),
        ("hard", "[Ed] punished Tim because [he] lied.", "line 1: mark two candidates"),
        ("hard", "[Ed] punished [Tim] because [he] lied.", "run `make talk` first"),
    ],
)
def test_the_commands_name_what_is_wrong(tmp_path, command, line, complaint):
    arguments = [
        sys.executable,
        "-m",
        f"training.talk.{command}",
        written(tmp_path, line),
        "--work",
        tmp_path,
    ]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


def test_a_package_is_unpacked_only_if_its_checksum_is_right(tmp_path):
    archive = tmp_path / "data-1-0.tar.bz2"
    with tarfile.open(archive, "w:bz2") as tar:
        for name in ("lib/wanted/a.txt", "lib/other/b.txt"):
            tar.addfile(tarfile.TarInfo(name), io.BytesIO())
    package, cache = resources.Package(archive.name, "0" * 64, r"lib/wanted/(.+)"), tmp_path / "cache"
    with pytest.raises(CtxresError, match="not the publisher's file"):
        resources.unpacked(package, cache, tmp_path.as_uri())
    assert not [*cache.iterdir()]
    package = package._replace(sha256=hashlib.sha256(archive.read_bytes()).hexdigest())
    assert [path.name for path in resources.unpacked(package, cache, tmp_path.as_uri()).iterdir()] == [
        "a.txt"
    ]


def test_agreement_passes_over_a_referent_of_the_wrong_sex(chinese):
    def proposal(name, confidence):
        return Proposal((Edit(0, 1, name, "coreference", "person", (Source(-1, 0, 2, name),)),), confidence)

    model = SimpleNamespace(propose=lambda *_: [proposal("爸爸", 0.6), proposal("妈妈", 0.2)])
    assert Agreeing(model, chinese).propose([], "她几岁") == [proposal("妈妈", 0.5)]
    assert Agreeing(model, chinese).propose([], "他几岁") == [proposal("爸爸", 0.6)]
