"""What the Chinese preset starts from, and what it is trained on, pass by pass."""

from __future__ import annotations

import random
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from rasa_ctxres.languages import load_language
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.batches import ROW_TOKENS, grow_trees, make_batch, pack_rows
from rasa_ctxres.learning.examples import Dialogue, Example
from rasa_ctxres.learning.generator import Generator
from rasa_ctxres.learning.marking import Sentence
from rasa_ctxres.learning.multiplying import Multiplier
from rasa_ctxres.models.sizes import Sizes
from training import written
from training.corpora import crosswoz, csrl, kdconv, rewrite, sentences
from training.corpora.files import Corpora
from training.plans.mixing import add_stranger, share
from training.plans.plan import Plan, Start
from training.pretrained import load_pretrained

PRETRAINED = "google-bert/bert-base-chinese"
REACHABLE = re.compile(r"(##)?[a-z0-9]+|[!-~\u00a1-\u00ff\u2010-\u303f\u4e00-\u9fff]")
PASSES = 3
_PRUNING_ROWS = 80

# Two cores cannot give every file every pass, and new dialogues teach more than a third look at old ones.
_PLAIN = ["devices", "finance", "knowledge", "living", "public", "retail", "travel", "workplace"]
_LONG = ["bookings", "hotlines", "shops", "speaker"]
_HARD = [f"hard_{name}" for name in ("care", "facts", "home", "money", "office", "shops", "trips")]
_FILES_LEFT_OUT = [_LONG + _HARD, _HARD, _PLAIN]
_TWO_GAPS, _CASUAL, _TWINS = _LATE = "gaps_", "casual_", written.TWINS


def _start(corpora: Corpora, work: Path) -> Start:
    from training.pruning import prune  # loads TensorFlow

    language = load_language("zh")
    vocabulary, arrays = load_pretrained(PRETRAINED, REACHABLE, language, Sizes.layers)
    sizes = Sizes(len(vocabulary.entries), len(language.function_words))
    path = work / "pruned.safetensors"
    if not path.exists():
        dice = random.Random(0)
        dialogues = dice.sample(_written(), 260) + dice.sample(rewrite.read(corpora, "train"), 260)
        rows = pack_rows([tree for d in dialogues for tree in grow_trees(vocabulary, d)], random.Random(0))
        sample = make_batch(vocabulary, rows[:_PRUNING_ROWS], dice)
        pruned = {name: np.ascontiguousarray(array) for name, array in prune(sizes, arrays, sample).items()}
        save_file(pruned, path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)
    return vocabulary, sizes, {f"encoder.{name}": array for name, array in load_file(path).items()}


def _written(leaving_out: Collection[str] = ()) -> list[Dialogue]:
    return written.read("zh", "train", lambda name: not name.startswith(_LATE) and name not in leaving_out)


def _mixture(corpora: Corpora, number: int) -> dict[str, list[Dialogue]]:
    language = load_language("zh")
    if number >= PASSES:
        return (_terse_pass, _casual_pass, _twins_pass)[number - PASSES](language, corpora)
    dice = random.Random(number)
    originals = _written(_FILES_LEFT_OUT[number])
    multiplier = Multiplier(language, originals, seed=number)
    varied = [
        multiplier.add_complete_twins(multiplier.vary(d, 0.6 if number == 1 else 0.2), 0.2) for d in originals
    ]

    questions = share(sentences.duqm(corpora), number)
    strangers = [
        *share(sentences.massive(corpora, "train"), number, parts=2),
        *questions[:900],
        *share(sentences.chase(corpora), number, 200),
        *dice.sample(multiplier.names, 200),
    ]
    for message in strangers:
        add_stranger(varied, message, dice)
    for other in dice.sample(originals, 700):
        add_stranger(varied, other.turns[0].text, dice, unless_domain=other.domain)

    inputs = share(sentences.nlpcc(corpora), number, 400) + [Sentence(text) for text in questions[-300:]]
    chats = share(rewrite.read(corpora, "train"), number, parts=2 if number else 1)
    return {
        "written": varied,
        "rewrite": [multiplier.add_complete_twins(dialogue, 0.05) for dialogue in chats],
        "generated": [generated.dialogue for generated in Generator(language, inputs, seed=number)],
        "crosswoz": share(crosswoz.read(corpora, "train"), number, parts=2),
        "kdconv": share(kdconv.read(corpora), number, 60),
        "csrl": share(csrl.read(corpora, "train"), number, parts=2),
    }


def _terse_pass(language: Language, corpora: Corpora) -> dict[str, list[Dialogue]]:
    """A short pass over terse substitutions.

    The rewrite corpus has two turns, no punctuation, many forecasts and no swaps. Without dialogues that look
    the same and do swap, the network takes that look for a sign that 上海呢 only lacks some words.
    """
    dice = random.Random(PASSES)
    originals = _written()
    multiplier = Multiplier(language, originals, seed=PASSES)
    swaps = [_last_exchange(d, e, dice) for d in originals for e in d.examples if e.kind == "substitution"]
    forecasts = [swap for swap in swaps if swap.domain == "天气"]
    usual = [multiplier.add_complete_twins(dialogue, 0.2) for dialogue in dice.sample(originals, 220)]
    for message in dice.sample(sentences.massive(corpora, "train"), 400):
        add_stranger(usual, message, dice)
    chats = [d for d in rewrite.read(corpora, "train") if not _is_bare_question(d.examples[0].message)]
    return {
        "terse": [multiplier.drop_punctuation(swap) for swap in forecasts * 4 + dice.sample(swaps, 800)],
        "written": usual,
        "rewrite": dice.sample(chats, 1900),
        "crosswoz": dice.sample(crosswoz.read(corpora, "train"), 8),
        "csrl": dice.sample(csrl.read(corpora, "train"), 40),
    }


def _casual_pass(language: Language, corpora: Corpora) -> dict[str, list[Dialogue]]:
    """Colloquial users, and messages that lack two things, since the network otherwise stops after one."""
    dice = random.Random(PASSES + 1)
    gaps = written.read("zh", "train", lambda name: name.startswith(_TWO_GAPS))
    casual = written.read("zh", "train", lambda name: name.startswith(_CASUAL))
    originals = _written()
    multiplier = Multiplier(language, originals + gaps, seed=PASSES + 1)
    chosen = casual + gaps + [multiplier.vary(d, 0.8) for d in gaps] + dice.sample(originals, 700)
    usual = [multiplier.add_complete_twins(dialogue, 0.15) for dialogue in chosen]
    for message in dice.sample(sentences.massive(corpora, "train"), 1500):
        add_stranger(usual, message, dice)
    chats = [d for d in rewrite.read(corpora, "train") if not _is_bare_question(d.examples[0].message)]
    return {
        "written": usual,
        "terse": dice.sample(_terse_pass(language, corpora)["terse"], 600),
        "rewrite": dice.sample(chats, 2800),
        "crosswoz": dice.sample(crosswoz.read(corpora, "train"), 20),
        "csrl": dice.sample(csrl.read(corpora, "train"), 70),
    }


def _twins_pass(language: Language, corpora: Corpora) -> dict[str, list[Dialogue]]:
    """Pairs of dialogues in which only the meaning of a few words decides the referent."""
    dice = random.Random(PASSES + 2)
    twins = written.read("zh", "train", lambda name: name.startswith(_TWINS))
    earlier = {name: dice.sample(own, len(own) // 2) for name, own in _casual_pass(language, corpora).items()}
    return {"twins": twins * 2, **earlier}


def _is_bare_question(message: str) -> bool:
    return len(message) <= 5 and message.endswith("呢")


def _last_exchange(dialogue: Dialogue, example: Example, dice: random.Random) -> Dialogue:
    turns = dialogue.turns[: example.position][-2:][: dice.choice([1, 2, 2, 2])]
    return Dialogue(dialogue.domain, turns, [replace(example, position=len(turns))])


PLAN = Plan(
    language="zh",
    corpora=("rewrite", "crosswoz", "kdconv", "csrl", "chase", "massive_zh", "nlpcc_kbqa", "duqm"),
    start=_start,
    mixture=_mixture,
    commands=sentences.massive,
    passes=PASSES,
    finishing_passes=2,  # 3 adds the twins, which fix no more bot cases: see docs/talk.md
    peak_rate=1.2e-4,
    frozen_layers=2,
    label_weight=0.3,
    rows_per_batch=3,
    row_tokens=ROW_TOKENS,
    longest_message=120,
    least_changes_right=87.0,
)
