"""Opens a model folder as the architecture that its config.json names."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from rasa_ctxres.errors import ModelError
from rasa_ctxres.knowledge.bot import Knowledge
from rasa_ctxres.languages import load_language
from rasa_ctxres.languages.base import Language
from rasa_ctxres.models import folder as folders
from rasa_ctxres.models import thesis
from rasa_ctxres.models.seam import Model
from rasa_ctxres.models.span_ranker import ARCHITECTURE, SpanRanker
from rasa_ctxres.picks import Picker

# For a config.json that does not give its own.
_LONGEST_MESSAGE = 120


class Loaded(NamedTuple):
    language: Language
    model: Model
    picker: Picker
    knowledge: Knowledge
    threshold: float
    longest_message: int


def load(folder: Path) -> Loaded:
    config = folders.read_config(folder)
    if config["architecture"] not in (ARCHITECTURE, thesis.ARCHITECTURE):
        raise ModelError(
            f"model folder {folder} has the unknown architecture {config['architecture']!r}; "
            "upgrade rasa-ctxres"
        )
    try:
        language = load_language(config["language"])
    except (ModelError, TypeError) as error:
        raise ModelError(f"model folder {folder} cannot be used: {error}") from error
    try:
        knowledge = Knowledge.read(language, folder)
        model = _model(folder, config, knowledge)
        picker = Picker(language, json.loads((folder / folders.LISTS).read_bytes()))
        longest = int(config.get("longest_message", _LONGEST_MESSAGE))
    except ModelError:
        raise
    except Exception as error:  # ONNX Runtime and safetensors share no narrower base
        raise ModelError(f"model folder {folder} is damaged: {type(error).__name__}: {error}") from error
    return Loaded(language, model, picker, knowledge, config["threshold"], longest)


def _model(folder: Path, config: dict[str, Any], knowledge: Knowledge) -> Model:
    if config["architecture"] == ARCHITECTURE:
        return SpanRanker(config, *folders.read_parts(folder, config, knowledge.names))
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    try:
        # Imported late, since the default model serves without TensorFlow.
        from rasa_ctxres.models.thesis import model, storage
    except ModuleNotFoundError as error:
        raise ModelError(f"model folder {folder} needs {error.name}; install rasa-ctxres[thesis]") from error
    return model.ThesisModel(storage.read(folder, config), config["ranker"])
