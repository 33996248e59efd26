"""Adapts a model folder to one bot, and keeps the result only if examples kept aside say that it helps."""

from __future__ import annotations

import logging
import random
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from rasa_ctxres.dialogue import BOT
from rasa_ctxres.knowledge.bot import Knowledge
from rasa_ctxres.languages import load_language
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.batches import Tree, grow_trees, make_batch, pack_rows
from rasa_ctxres.learning.bot_dialogues import BotDialogues
from rasa_ctxres.learning.examples import KEEP, Dialogue, read_dialogues
from rasa_ctxres.learning.generator import Generator
from rasa_ctxres.learning.marking import Sentence
from rasa_ctxres.learning.material import Material, Request
from rasa_ctxres.learning.multiplying import with_names
from rasa_ctxres.learning.scoring import Case, loose_cases
from rasa_ctxres.models import folder
from rasa_ctxres.models.quantization import dequantize, quantize
from rasa_ctxres.models.sizes import Sizes
from rasa_ctxres.models.span_ranker import ARCHITECTURE
from rasa_ctxres.models.vocabulary import Vocabulary
from rasa_ctxres.resolver import Resolver

logger = logging.getLogger(__name__)

MOST_STEPS = 120
_FEWEST_REQUESTS = 50
_FEWEST_WITH_SLOTS = 20
_REQUESTS_PER_STEP = 4
_MOST_REQUESTS = 5000
_ROW_TOKENS = 192
_OWN_ROWS, _GENERAL_ROWS = 2, 2
_PEAK_RATE = 3e-5
# Going only part of the way from the preset keeps most of the gain, and forgets less.
_SHARE_OF_CHANGE = 0.7
_CHECKED_CASES = 200
# The share of general cases that adapting may cost, and of the bot's own that it must gain.
_MOST_LOSS, _LEAST_GAIN = 0.03, 0.02


class _Score(NamedTuple):
    fixed: int
    wrong: int
    cases: int

    @property
    def worth(self) -> float:
        """A wrong rewrite is worse than none."""
        return (self.fixed - self.wrong) / max(self.cases, 1)

    def __str__(self) -> str:
        return f"{self.fixed} fixed and {self.wrong} wrong"


def adapt(path: Path, material: Material, threshold: float | None) -> bool:
    """Replaces the weights in `path`, or says in the log why not."""
    config = folder.read_config(path)
    language = load_language(config["language"])
    requests = material.complete_requests(language)
    is_adaptable = (
        config["architecture"] == ARCHITECTURE and config["function_words"] == language.function_words
    )
    if not (is_adaptable and (path / folder.REHEARSAL).exists() and (path / folder.CHECKS).exists()):
        logger.info("The model is used as it is: its folder has no dialogues to adapt with.")
        return False
    if len(requests) < _FEWEST_REQUESTS:
        logger.info("The model is used as it is: adapting needs %d complete NLU examples.", _FEWEST_REQUESTS)
        return False
    requests = random.Random(0).sample(requests, min(len(requests), _MOST_REQUESTS))
    general, steps = (
        read_dialogues(path / folder.REHEARSAL),
        min(MOST_STEPS, len(requests) // _REQUESTS_PER_STEP),
    )
    replies = [
        t.text for d in general for t in d.turns if t.speaker == BOT and _is_plain_reply(language, t.text)
    ]
    own = _generate(
        language, [r for r in requests if not _is_aside(r)], material, replies, 4 * steps * _OWN_ROWS
    )
    # The general dialogues guard what the model knows, and some of them show the bot's names in other talk.
    by_entity = material.names(language)
    names, dice = [name for own in by_entity.values() for name in own], random.Random(0)
    general += [with_names(language, d, names, dice) for d in general] if names else []
    aside = _generate(language, [r for r in requests if _is_aside(r)], material, replies, _CHECKED_CASES)
    checks = [loose_cases(language.code, part) for part in (aside, read_dialogues(path / folder.CHECKS))]
    checks[0] = checks[0][:_CHECKED_CASES]

    with tempfile.TemporaryDirectory() as directory:
        trial = Path(directory)
        folder.copy(path, trial)
        # Without the list of complete messages, which would answer for the examples kept aside.
        knowledge = Knowledge(language, by_entity)
        knowledge.write(trial)
        before = _scores(trial, threshold, checks, "Checking the preset")
        if before[0].worth + _LEAST_GAIN > sum(case.kind != KEEP for case in checks[0]) / max(
            len(checks[0]), 1
        ):
            logger.info("The model is used as it is: it leaves nothing to gain on the examples kept aside.")
            return False
        vocabulary, stored = folder.read_parts(path, config, knowledge.names)
        stored = _fit(vocabulary, Sizes(**config["sizes"]), stored, own, general, steps)
        folder.write_weights(trial, config, stored)
        after = _scores(trial, threshold, checks, "Checking the adapted model")
    helps = after[0].worth >= before[0].worth + _LEAST_GAIN and after[1].worth >= before[1].worth - _MOST_LOSS
    logger.info(
        "%s. Of %d cases from the bot's examples kept aside: %s before, %s after. "
        "Of %d general cases: %s before, %s after.",
        "Adapted the model to the bot"
        if helps
        else "The model is used as it is, since adapting did not help",
        *(figure for old, new in zip(before, after, strict=True) for figure in (old.cases, old, new)),
    )
    if helps:
        folder.write_weights(path, config, stored)
    return helps


def _is_aside(request: Request) -> bool:
    """By the sentence's shape, so that the same words around another name do not count as unseen."""
    shape = request.text
    for slot in reversed(request.slots):
        shape = shape[: slot.start] + shape[slot.end :]
    return zlib.crc32(ascii(shape).encode()) % 6 == 0


def _is_plain_reply(language: Language, reply: str) -> bool:
    return len(language.units(reply)) <= 16 and not {"\n", "?"} & {*language.fold(reply)}


def _generate(
    language: Language, requests: Sequence[Request], material: Material, replies: Sequence[str], count: int
) -> list[Dialogue]:
    maker = BotDialogues(language, requests, material.values, replies, seed=0)
    if maker.with_slots and len(maker.with_slots) >= min(_FEWEST_WITH_SLOTS, len(requests) / 5):
        return [maker.dialogue() for _ in range(count)]
    # With no entities to go by, the tagger finds the words that may be left out.
    sentences = [Sentence(request.text) for request in requests]
    return [made.dialogue for seed in range(3) for made in Generator(language, sentences[: 2 * count], seed)]


def _rows(vocabulary: Vocabulary, dialogues: Sequence[Dialogue], count: int) -> list[list[Tree]]:
    trees = [tree for dialogue in dialogues for tree in grow_trees(vocabulary, dialogue, _ROW_TOKENS)]
    rows = pack_rows(trees, random.Random(0), _ROW_TOKENS)
    return [rows[index % len(rows)] for index in range(count)] if rows else []


def _fit(
    vocabulary: Vocabulary,
    sizes: Sizes,
    stored: dict[str, np.ndarray],
    own: Sequence[Dialogue],
    general: Sequence[Dialogue],
    steps: int,
) -> dict[str, np.ndarray]:
    from rasa_ctxres.learning.fitting import Fitter, build_network  # loads TensorFlow

    # The first layers stay as they are: that halves the backward pass, and keeps the early exit valid.
    preset = dequantize(stored)
    fitter = Fitter(build_network(sizes, vocabulary, preset), vocabulary, sizes.layers // 2)
    own_rows = _rows(vocabulary, own, steps * _OWN_ROWS)
    general_rows = _rows(vocabulary, general, steps * _GENERAL_ROWS)
    for step in tqdm(range(steps), "Adapting to the bot", mininterval=2):
        rate = _PEAK_RATE * min((step + 1) / 5, 1, 1.5 * (1 - step / steps))
        rows = own_rows[step::steps] + general_rows[step::steps]
        fitter.step(make_batch(vocabulary, rows, random.Random(step)), rate)
    fitted = fitter.network.arrays()
    return quantize({name: old + _SHARE_OF_CHANGE * (fitted[name] - old) for name, old in preset.items()})


def _scores(
    path: Path, threshold: float | None, checks: Sequence[Sequence[Case]], title: str
) -> list[_Score]:
    resolver, scores = Resolver.load(path, threshold=threshold), []
    with tqdm(desc=title, total=sum(map(len, checks)), mininterval=2) as progress:
        for cases in checks:
            changes = []
            for case in cases:
                resolution = resolver.resolve(case.message, case.history)
                changes += [case.fault(resolution.rewrite) is None] * resolution.applied
                progress.update()
            scores.append(_Score(sum(changes), changes.count(False), len(cases)))
    return scores
