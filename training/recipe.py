"""Trains a preset's network. Every stage keeps its result in the work folder, so a new run resumes."""

from __future__ import annotations

import random
from dataclasses import asdict
from pathlib import Path

import tensorflow as tf
from tqdm import tqdm

from rasa_ctxres.learning.batches import grow_trees, make_batch, pack_rows
from rasa_ctxres.learning.fitting import Fitter, build_network
from rasa_ctxres.models import folder
from rasa_ctxres.models.quantization import quantize
from rasa_ctxres.models.span_ranker import ARCHITECTURE
from training.corpora.files import Corpora
from training.plans.plan import Plan

WARM_UP = 0.02
STEPS_PER_CHECKPOINT = 100


def _rate(plan: Plan, number: int, share: float) -> float:
    if number >= plan.passes:
        return plan.peak_rate / 4 * min(10 * share + 0.1, 1 - share)
    done = (number + share) / plan.passes
    return plan.peak_rate * min((done + 1e-3) / WARM_UP, 1.0, 1.25 * (1 - done))


def train(plan: Plan, corpora: Corpora, work: Path) -> Path:
    """Returns a model folder that is not calibrated yet. It is written anew after each pass."""
    work.mkdir(parents=True, exist_ok=True)
    tf.keras.utils.set_random_seed(0)
    vocabulary, sizes, arrays = plan.start(corpora, work)
    fitter = Fitter(
        build_network(sizes, vocabulary, arrays), vocabulary, plan.frozen_layers, plan.label_weight
    )
    reached = tf.Variable([0, 0])
    checkpoint = tf.train.Checkpoint(fitter=fitter.checkpoint, reached=reached)
    manager = tf.train.CheckpointManager(checkpoint, str(work / "checkpoints"), max_to_keep=2)
    checkpoint.restore(manager.latest_checkpoint).expect_partial()
    first_pass, first_step = reached.numpy().tolist()
    passes = plan.passes + plan.finishing_passes
    for number in range(first_pass, passes):
        dialogues = [dialogue for source in plan.mixture(corpora, number).values() for dialogue in source]
        aligning = tqdm(dialogues, "aligning", mininterval=2)
        trees = [tree for dialogue in aligning for tree in grow_trees(vocabulary, dialogue, plan.row_tokens)]
        rows = pack_rows(trees, random.Random(number), plan.row_tokens)
        steps = len(rows) // plan.rows_per_batch
        name = f"pass {number + 1} of {passes}"
        progress = tqdm(range(first_step, steps), name, total=steps, initial=first_step, mininterval=5)
        recent: dict[str, float] = {}
        for step in progress:
            own = rows[step * plan.rows_per_batch : (step + 1) * plan.rows_per_batch]
            batch = make_batch(vocabulary, own, random.Random(step))
            losses = fitter.step(batch, _rate(plan, number, step / steps))
            recent = {part: 0.98 * recent.get(part, loss) + 0.02 * loss for part, loss in losses.items()}
            progress.set_postfix(recent, refresh=False)
            if (step + 1) % STEPS_PER_CHECKPOINT == 0:
                reached.assign([number, step + 1])
                manager.save()
        config = {"architecture": ARCHITECTURE, "threshold": 0.5, "longest_message": plan.longest_message}
        folder.write(
            work / "model", config | {"sizes": asdict(sizes)}, vocabulary, quantize(fitter.network.arrays())
        )
        reached.assign([number + 1, first_step := 0])
        manager.save()
    return work / "model"
