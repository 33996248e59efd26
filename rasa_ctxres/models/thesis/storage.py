"""Writes and reads the thesis's networks as a model folder. See docs/formats.md."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rasa_ctxres.languages import load_language
from rasa_ctxres.models import folder as folders
from rasa_ctxres.models.thesis import ARCHITECTURE, BIGRAM, RANKERS, parts_for
from rasa_ctxres.models.thesis.bigram import Bigrams
from rasa_ctxres.models.thesis.lexicon import Lexicon
from rasa_ctxres.models.thesis.networks import Network, word_embedding

_THRESHOLD = 0.5
_VECTORS = "word_vectors"


class Trained(NamedTuple):
    lexicon: Lexicon
    vectors: np.ndarray
    parts: Mapping[str, Any]  # a Network by its word type or its ranker's name; Bigrams for that ranker


def write(folder: Path, trained: Trained, ranker: str) -> None:
    stored = {_VECTORS: trained.vectors.astype(np.float16)}
    for name in parts_for(ranker):
        for index, array in enumerate(trained.parts[name].arrays()):
            stored[f"{name}/{index:02}"] = array.astype(np.float16) if array.dtype.kind == "f" else array
    lexicon = trained.lexicon
    folder.mkdir(parents=True, exist_ok=True)
    (folder / folders.VOCABULARY).write_text("\n".join(lexicon.words) + "\n", encoding="utf-8")
    shutil.copyfile(lexicon.language.folder / folders.LISTS, folder / folders.LISTS)
    config = {"language": lexicon.language.code, "architecture": ARCHITECTURE, "threshold": _THRESHOLD}
    folders.write_weights(folder, {**config, "ranker": ranker, "tags": lexicon.tags}, stored)


def read(folder: Path, config: Mapping[str, Any]) -> Trained:
    if config["ranker"] not in RANKERS:
        raise ValueError(f"its ranker {config['ranker']!r} is not one of {', '.join(RANKERS)}")
    stored = folders.read_weights(folder, config)
    lexicon = Lexicon(load_language(config["language"]), folders.read_entries(folder), config["tags"])
    vectors = stored[_VECTORS].astype(np.float32)
    if len(vectors) != len(lexicon.words):
        raise ValueError(f"{folders.VOCABULARY} has {len(lexicon.words)} words for {len(vectors)} vectors")
    embedding = word_embedding(vectors)
    parts = {}
    for name in parts_for(config["ranker"]):
        arrays = [stored[key] for key in sorted(stored) if key.startswith(f"{name}/")]
        if not arrays:
            raise ValueError(f"{folders.WEIGHTS} has no weights for {name!r}")
        parts[name] = Bigrams() if name == BIGRAM else Network(name, embedding, len(lexicon.tags))
        parts[name].assign(arrays)
    return Trained(lexicon, vectors, parts)
