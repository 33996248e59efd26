"""Reads a pretrained BERT into the Keras encoder's weight names."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from rasa_ctxres.languages.base import Language
from rasa_ctxres.models.vocabulary import Vocabulary

_DENSE = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "expand": "intermediate.dense",
    "contract": "output.dense",
}
_NORMS = {"mix_norm": "attention.output.LayerNorm", "contract_norm": "output.LayerNorm"}
_SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")


def load_pretrained(
    model: str, reachable: re.Pattern[str], language: Language, layers: int
) -> tuple[Vocabulary, dict[str, np.ndarray]]:
    """The first layers, and the part of the vocabulary that folded text can reach."""
    entries = Path(hf_hub_download(model, "vocab.txt")).read_text(encoding="utf-8").split("\n")
    kept = [
        index
        for index, entry in enumerate(entries)
        if entry in _SPECIAL
        or (reachable.fullmatch(entry) and (len(entry) > 1 or language.fold(entry) == entry))
    ]
    source = {
        name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): array
        for name, array in load_file(hf_hub_download(model, "model.safetensors")).items()
    }
    arrays = {
        "words.embeddings": source["embeddings.word_embeddings.weight"][kept],
        "positions.embeddings": source["embeddings.position_embeddings.weight"],
        "sides.embeddings": source["embeddings.token_type_embeddings.weight"],
        "norm.gamma": source["embeddings.LayerNorm.weight"],
        "norm.beta": source["embeddings.LayerNorm.bias"],
    }
    for layer in range(layers):
        for ours, theirs in _DENSE.items():
            arrays[f"blocks.{layer}.{ours}.kernel"] = source[f"encoder.layer.{layer}.{theirs}.weight"].T
            arrays[f"blocks.{layer}.{ours}.bias"] = source[f"encoder.layer.{layer}.{theirs}.bias"]
        for ours, theirs in _NORMS.items():
            arrays[f"blocks.{layer}.{ours}.gamma"] = source[f"encoder.layer.{layer}.{theirs}.weight"]
            arrays[f"blocks.{layer}.{ours}.beta"] = source[f"encoder.layer.{layer}.{theirs}.bias"]
    return Vocabulary([entries[index] for index in kept], language), arrays
