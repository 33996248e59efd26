"""Trains the Chinese network. Every stage keeps its result in the work folder, so a new run resumes."""

from __future__ import annotations

import random
from dataclasses import asdict
from pathlib import Path

import numpy as np
import tensorflow as tf
from safetensors.numpy import load_file, save_file
from tqdm import tqdm

from rasa_ctxres.languages import load_language
from rasa_ctxres.learning.batches import Tree, grow_trees, make_batch, pack_rows
from rasa_ctxres.learning.examples import Dialogue
from rasa_ctxres.learning.fitting import Fitter, build_network
from rasa_ctxres.models import folder
from rasa_ctxres.models.quantization import quantize
from rasa_ctxres.models.sizes import Sizes
from rasa_ctxres.models.span_ranker import ARCHITECTURE
from rasa_ctxres.models.vocabulary import Vocabulary
from training import mixture, written
from training.corpora import rewrite
from training.corpora.files import Corpora
from training.pretrained import load_pretrained
from training.pruning import prune

PEAK_RATE = 1.2e-4
WARM_UP = 0.02
FROZEN_LAYERS = 2
ROWS_PER_BATCH = 3
PRUNING_ROWS = 80
STEPS_PER_CHECKPOINT = 100


def _rows(vocabulary: Vocabulary, dialogues: list[Dialogue], seed: int) -> list[list[Tree]]:
    trees = [
        tree for d in tqdm(dialogues, desc="aligning", mininterval=2) for tree in grow_trees(vocabulary, d)
    ]
    return pack_rows(trees, random.Random(seed))


def _pruned_encoder(corpora: Corpora, work: Path) -> tuple[Vocabulary, Sizes, dict[str, np.ndarray]]:
    language = load_language("zh")
    vocabulary, arrays = load_pretrained(language, Sizes.layers)
    sizes = Sizes(len(vocabulary.entries), len(language.function_words))
    path = work / "pruned.safetensors"
    if not path.exists():
        dice = random.Random(0)
        dialogues = dice.sample(written.read("train"), 260) + dice.sample(rewrite.read(corpora, "train"), 260)
        sample = make_batch(vocabulary, _rows(vocabulary, dialogues, 0)[:PRUNING_ROWS], dice)
        pruned = {name: np.ascontiguousarray(array) for name, array in prune(sizes, arrays, sample).items()}
        save_file(pruned, path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)
    return vocabulary, sizes, {f"encoder.{name}": array for name, array in load_file(path).items()}


def _rate(number: int, share: float) -> float:
    if number == mixture.PASSES:
        return PEAK_RATE / 4 * min(10 * share + 0.1, 1 - share)
    done = (number + share) / mixture.PASSES
    return PEAK_RATE * min((done + 1e-3) / WARM_UP, 1.0, 1.25 * (1 - done))


def train(corpora: Corpora, work: Path) -> Path:
    """Returns a model folder that is not calibrated yet. It is written anew after each pass."""
    work.mkdir(parents=True, exist_ok=True)
    tf.keras.utils.set_random_seed(0)
    vocabulary, sizes, arrays = _pruned_encoder(corpora, work)
    fitter = Fitter(build_network(sizes, vocabulary, arrays), vocabulary, FROZEN_LAYERS)
    reached = tf.Variable([0, 0])
    checkpoint = tf.train.Checkpoint(fitter=fitter.checkpoint, reached=reached)
    manager = tf.train.CheckpointManager(checkpoint, str(work / "checkpoints"), max_to_keep=2)
    checkpoint.restore(manager.latest_checkpoint).expect_partial()
    first_pass, first_step = reached.numpy().tolist()
    for number in range(first_pass, mixture.PASSES + 1):
        sources = mixture.dialogues_of_pass(vocabulary.language, corpora, number)
        rows = _rows(vocabulary, [dialogue for source in sources.values() for dialogue in source], number)
        steps = len(rows) // ROWS_PER_BATCH
        name = f"pass {number + 1} of {mixture.PASSES + 1}"
        progress = tqdm(range(first_step, steps), name, total=steps, initial=first_step, mininterval=5)
        recent: dict[str, float] = {}
        for step in progress:
            own = rows[step * ROWS_PER_BATCH : (step + 1) * ROWS_PER_BATCH]
            batch = make_batch(vocabulary, own, random.Random(step))
            losses = fitter.step(batch, _rate(number, step / steps))
            recent = {part: 0.98 * recent.get(part, loss) + 0.02 * loss for part, loss in losses.items()}
            progress.set_postfix(recent, refresh=False)
            if (step + 1) % STEPS_PER_CHECKPOINT == 0:
                reached.assign([number, step + 1])
                manager.save()
        config = {"architecture": ARCHITECTURE, "threshold": 0.5, "sizes": asdict(sizes)}
        folder.write(work / "model", config, vocabulary, quantize(fitter.network.arrays()))
        reached.assign([number + 1, first_step := 0])
        manager.save()
    return work / "model"
