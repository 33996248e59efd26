"""What the English preset starts from, and what it is trained on, pass by pass."""

from __future__ import annotations

import random
import re
from dataclasses import replace
from pathlib import Path

from rasa_ctxres.dialogue import USER, Turn
from rasa_ctxres.languages import load_language
from rasa_ctxres.learning.examples import Dialogue
from rasa_ctxres.learning.generator import Generator
from rasa_ctxres.learning.marking import Sentence
from rasa_ctxres.learning.multiplying import Multiplier
from rasa_ctxres.models.sizes import Sizes
from training import written
from training.corpora import canard, sentences, task
from training.corpora.files import Corpora
from training.plans.mixing import add_stranger, share
from training.plans.plan import Plan, Start
from training.pretrained import load_pretrained

PRETRAINED = "sentence-transformers/all-MiniLM-L12-v2"
REACHABLE = re.compile(r"(##)?[a-z0-9]+|[!-~\u00a1-\u00ff\u2010-\u20bf]")
_LAYERS = 12
# New dialogues teach more than another look at old ones, so the first pass leaves some for the later ones.
_LATER, _LAST = "more_", "last_"
_RUNS, _ORDERS, _TWINS, _GENERAL = _CLOSING = "runs_", "orders_", written.TWINS, "general_"
_PASSES, _FINISHING_PASSES = 3, 4


def _start(corpora: Corpora, work: Path) -> Start:
    language = load_language("en")
    vocabulary, arrays = load_pretrained(PRETRAINED, REACHABLE, language, _LAYERS)
    widths = {"hidden": 384, "heads": 12, "head_size": 32, "feed_forward": 1536}
    sizes = Sizes(
        len(vocabulary.entries),
        len(language.function_words),
        layers=_LAYERS,
        gate_layer=5,
        has_label_shortcut=True,
        **widths,
    )
    return vocabulary, sizes, {f"encoder.{name}": array for name, array in arrays.items()}


def _shuffled(dialogue: Dialogue, dice: random.Random) -> Dialogue:
    """A few of its questions in another order, some as typed, as when the resolver was unsure of them."""
    short = Dialogue(dialogue.domain, dialogue.turns[:1])
    for example in dice.sample(dialogue.examples, min(4, len(dialogue.examples))):
        short.examples.append(replace(example, position=len(short.turns)))
        short.turns.append(Turn(USER, dice.choice([example.message, example.rewrite])))
    return short


def _as_typed(dialogue: Dialogue, dice: random.Random) -> Dialogue:
    """Some of its questions stay in the history as typed, as when the resolver was unsure of them."""
    turns = list(dialogue.turns)
    for example in dialogue.examples:
        if dice.random() < 0.4:
            turns[example.position] = Turn(USER, example.message)
    return replace(dialogue, turns=turns)


def _hard_pass(corpora: Corpora) -> dict[str, list[Dialogue]]:
    """Short dialogues with hard referents, and the commands that most look like follow-ups."""
    language, dice = load_language("en"), random.Random(_PASSES)
    short = written.read("en", "train", lambda name: name.startswith(_LAST))
    usual = dice.sample(
        written.read("en", "train", lambda name: not name.startswith((_LAST, *_CLOSING))), 900
    )
    multiplier = Multiplier(language, short, seed=_PASSES)
    own = [multiplier.add_complete_twins(dialogue, 0.15) for dialogue in short * 2 + usual]
    commands = sentences.hwu64(corpora, "train")
    refers = re.compile(rf"\b(?:{language.words['referring_word']})\b").search
    doubtful = [command for command in commands if refers(command) or len(command.split()) <= 4]
    for message in doubtful + dice.sample(commands, 1500):
        add_stranger(own, message, dice)
    questions = canard.read(corpora, "train", with_replies=False)
    return {
        "written": own,
        "task": dice.sample(task.read(corpora, "train"), 200),
        "canard": questions + [_shuffled(dialogue, dice) for dialogue in questions],
    }


def _closing_pass(corpora: Corpora, number: int) -> dict[str, list[Dialogue]]:
    """Runs of questions with no replies, twin dialogues, and every command as a complete message.

    The runs teach the network to add the topic to any question. So the last pass has half as many, and
    complete questions on the same subject beside them.
    """
    is_last = number == _PASSES + _FINISHING_PASSES - 1
    language, dice = load_language("en"), random.Random(number)
    runs = written.read("en", "train", lambda name: name.startswith(_RUNS))
    new = written.read("en", "train", lambda name: name.startswith((_ORDERS, _TWINS)))
    new += written.read("en", "train", lambda name: is_last and name.startswith(_GENERAL)) * 2
    usual = dice.sample(written.read("en", "train", lambda name: not name.startswith(_CLOSING)), 2500)
    multiplier = Multiplier(language, usual, seed=number)
    own = [multiplier.add_complete_twins(dialogue, 0.15) for dialogue in new + usual]
    for message in sentences.hwu64(corpora, "train"):
        add_stranger(own, message, dice)
    questions = canard.read(corpora, "train", with_replies=False)
    as_typed = [_as_typed(dialogue, dice) for dialogue in runs]
    return {
        "written": own,
        "runs": as_typed if is_last else [multiplier.add_complete_twins(d, 0.15) for d in runs] + as_typed,
        "task": dice.sample(task.read(corpora, "train"), 250),
        "canard": questions + [_as_typed(dialogue, dice) for dialogue in questions],
    }


def _mixture(corpora: Corpora, number: int) -> dict[str, list[Dialogue]]:
    if number >= _PASSES:
        return _hard_pass(corpora) if number == _PASSES else _closing_pass(corpora, number)

    def is_read(name: str) -> bool:
        is_early = not name.startswith((_LAST, *_CLOSING))
        return is_early and (number == 2 or name.startswith(_LATER) == (number == 1))

    language, dice = load_language("en"), random.Random(number)
    originals = written.read("en", "train", is_read)
    multiplier = Multiplier(language, originals, seed=number)
    varied = [multiplier.add_complete_twins(multiplier.vary(d, swap_share=0), 0.2) for d in originals]
    commands = share(sentences.hwu64(corpora, "train"), number)
    for message in commands + dice.sample(multiplier.names, 100):
        add_stranger(varied, message, dice)
    for other in dice.sample(originals, 700):
        add_stranger(varied, other.turns[0].text, dice, unless_domain=other.domain)
    generator = Generator(language, map(Sentence, commands[:900]), seed=number)
    return {
        "written": varied,
        "generated": [g.dialogue for g in generator if len(g.dialogue.examples) > 1],
        "task": task.read(corpora, "train"),
        "canard": canard.read(corpora, "train", with_replies=False),
        "canard, shuffled": [_shuffled(d, dice) for d in canard.read(corpora, "train", with_replies=False)],
        "canard with replies": share(canard.read(corpora, "train", with_replies=True), number, 60),
    }


PLAN = Plan(
    language="en",
    corpora=("task", "canard", "hwu64"),
    start=_start,
    mixture=_mixture,
    commands=sentences.hwu64,
    passes=_PASSES,
    finishing_passes=_FINISHING_PASSES,
    peak_rate=2e-4,
    frozen_layers=3,
    label_weight=0.8,
    rows_per_batch=5,
    row_tokens=192,
    longest_message=280,
    least_changes_right=90.0,
)
