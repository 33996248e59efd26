"""Puts a sample of the written dialogues into a model folder, for adapting in `rasa train`."""

from __future__ import annotations

import random
from pathlib import Path

from rasa_ctxres.learning.examples import write_dialogues
from rasa_ctxres.models import folder
from training import written

_SAMPLES = {folder.REHEARSAL: ("train", 500), folder.CHECKS: ("validation", 90)}


def write_rehearsal(language: str, path: Path) -> None:
    for name, (split, count) in _SAMPLES.items():
        write_dialogues(path / name, random.Random(0).sample(written.read(language, split), count))
