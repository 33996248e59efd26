"""The Keras network against the pretrained model, and the fast path against the Keras network."""

import os
import random
from dataclasses import replace

import numpy as np
import pytest
from tensorflow import keras

from rasa_ctxres.learning.batches import grow_trees, make_batch
from rasa_ctxres.learning.fitting import build_network
from rasa_ctxres.models import folder
from rasa_ctxres.models.fast import FastNetwork
from rasa_ctxres.models.quantization import SCALE, dequantize, quantize
from rasa_ctxres.models.sizes import Sizes
from tests.helpers import TINY_DIALOGUE, tiny_sizes
from training.plans.zh import PRETRAINED, REACHABLE
from training.pretrained import load_pretrained
from training.pruning import full_encoder, prune

LAYERS = 2


@pytest.fixture(scope="module")
def pretrained(chinese):
    try:
        return load_pretrained(PRETRAINED, REACHABLE, chinese, LAYERS)
    except OSError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"{PRETRAINED} cannot be downloaded: {error}")


def test_the_keras_encoder_matches_transformers(pretrained):
    from transformers import BertTokenizer, TFBertModel

    vocabulary, arrays = pretrained
    first, second = "iphone 15多少钱?", "它防水吗"
    inputs = BertTokenizer.from_pretrained(PRETRAINED)(first, second, return_tensors="np")
    reference = TFBertModel.from_pretrained(PRETRAINED, num_hidden_layers=LAYERS, use_safetensors=True)
    expected = reference(dict(inputs)).last_hidden_state[0]

    ids = [vocabulary.opening_id]
    for text in (first, second):
        ids += [*(token.id for token in vocabulary.split(text)), vocabulary.separator_id]
    tokens = np.stack([ids, range(len(ids)), inputs["token_type_ids"][0]], axis=-1)[None]
    encoder = full_encoder(Sizes(len(vocabulary.entries), 8, layers=LAYERS), arrays)
    found = encoder(tokens, np.ones((1, len(ids), len(ids)), dtype=bool))[-1]
    np.testing.assert_allclose(found, expected, atol=2e-4)


def test_pruning_drops_the_units_that_others_stand_in_for(vocabulary):
    wide = replace(tiny_sizes(vocabulary), heads=4, feed_forward=16)
    keras.utils.set_random_seed(0)
    weights = build_network(wide, vocabulary, {}).arrays()
    arrays = {name.removeprefix("encoder."): array for name, array in weights.items()}
    for layer in range(wide.layers):
        arrays[f"blocks.{layer}.expand.kernel"][:, 8:] = arrays[f"blocks.{layer}.expand.kernel"][:, :8]
    batch = make_batch(vocabulary, [list(grow_trees(vocabulary, TINY_DIALOGUE))], random.Random(0))
    narrow = replace(wide, feed_forward=8)
    pruned = prune(narrow, arrays, batch)
    assert pruned["blocks.0.contract.kernel"].shape == (8, 32)
    full, found = (full_encoder(wide, a)(batch["tokens"], batch["visible"])[-1] for a in (arrays, pruned))
    cut = {name: array[tuple(map(slice, pruned[name].shape))] for name, array in arrays.items()}
    without_refit = full_encoder(wide, cut)(batch["tokens"], batch["visible"])[-1]
    assert np.mean(np.square(full - found)) < np.mean(np.square(full - without_refit)) / 5


def largest_difference(vocabulary, sizes, keras_arrays, stored):
    """Over every probability of every step. Keras reads the whole dialogue at once, as in training."""
    (tree,) = grow_trees(vocabulary, TINY_DIALOGUE)
    batch = make_batch(vocabulary, [[tree]], random.Random(0))
    outputs = build_network(sizes, vocabulary, keras_arrays)(batch)
    fast = FastNetwork(sizes, stored)
    branches = iter(sorted(tree.branches, key=lambda branch: len(branch.layout)))
    pairs = []
    for group, scores in zip(batch["groups"], outputs, strict=True):
        size, length = group["boundaries"].shape[1], group["places"].shape[1]
        gaps, spans = iter(np.exp(scores["gaps"])), iter(np.exp(scores["spans"]))
        labels = iter(scores["labels"].numpy())
        for logit in scores["gate"].numpy():
            _, layout, steps = next(branches)
            states, gate = fast.begin(layout)
            pairs.append((gate, 1 / (1 + np.exp(-logit))))
            reading = fast.finish(layout, states)
            state, done = reading.first_state, []
            for step in steps if steps and steps[0].action else [*steps, None]:
                stop, found = reading.detect(state, done[-1].gap[1] if done else None)
                expected, own = next(gaps), found.shape[1]
                pairs += [(stop, expected[0]), (found, expected[1:].reshape(2, size, size)[:, :own, :own])]
                if step:
                    gap = reading.read_gap(step.action, step.gap)
                    found = reading.rank(state, gap, step.action, [earlier.span for earlier in done])
                    pairs.append((found, next(spans).reshape(length, length)[: len(layout), : len(layout)]))
                    state, logits = reading.choose(state, gap, step.gap, step.span)
                    pairs.append((np.concatenate(logits) / 10, next(labels) / 10))
                    done.append(step)
    assert len(pairs) == 26
    return max(np.abs(found - expected).max() for found, expected in pairs)


@pytest.mark.parametrize("has_label_shortcut", [False, True])
def test_the_fast_path_is_the_same_arithmetic(vocabulary, has_label_shortcut):
    sizes = replace(tiny_sizes(vocabulary), has_label_shortcut=has_label_shortcut)
    noise = np.random.default_rng(0)
    shapes = build_network(sizes, vocabulary, {}).arrays()
    stored = quantize({name: array + noise.normal(0, 0.1, array.shape) for name, array in shapes.items()})
    arrays = dequantize(stored)
    in_floats = {name: stored[name] for name in stored if not ("blocks." in name and name.endswith(SCALE))}
    in_floats |= {name: array for name, array in arrays.items() if "blocks." in name}
    assert largest_difference(vocabulary, sizes, arrays, in_floats) < 1e-4


def test_the_preset_in_int8_stays_close_to_keras(vocabulary):
    preset = folder.locate("zh")
    config = folder.read_config(preset)
    stored = folder.read_parts(preset, config)[1]
    assert largest_difference(vocabulary, Sizes(**config["sizes"]), dequantize(stored), stored) < 0.1
