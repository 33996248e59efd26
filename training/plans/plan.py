"""All that differs between the presets' recipes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rasa_ctxres.learning.examples import Dialogue
from rasa_ctxres.models.sizes import Sizes
from rasa_ctxres.models.vocabulary import Vocabulary
from training.corpora.files import Corpora

Start = tuple[Vocabulary, Sizes, dict[str, np.ndarray]]


@dataclass(frozen=True)
class Plan:
    language: str
    corpora: tuple[str, ...]  # the folders of sources.json that it reads
    start: Callable[[Corpora, Path], Start]  # the encoder's first weights, given the work folder
    mixture: Callable[[Corpora, int], dict[str, list[Dialogue]]]  # the dialogues of one pass, by source
    commands: Callable[[Corpora, str], list[str]]  # complete single-turn messages of one split
    passes: int
    finishing_passes: int  # short ones at a low rate, after the others
    peak_rate: float
    frozen_layers: int
    label_weight: float  # in the loss, of a step's function words, kind and type
    rows_per_batch: int
    row_tokens: int
    longest_message: int
    least_changes_right: float  # on validation data, when the threshold is chosen
