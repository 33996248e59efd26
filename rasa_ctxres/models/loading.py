"""Opens a model folder as the architecture that its config.json names."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rasa_ctxres.errors import ModelError
from rasa_ctxres.languages import load_language
from rasa_ctxres.models import folder as folders
from rasa_ctxres.models.seam import Model
from rasa_ctxres.models.span_ranker import ARCHITECTURE, SpanRanker
from rasa_ctxres.picks import Picker


def load(folder: Path, config: Mapping[str, Any]) -> tuple[Model, Picker]:
    if config["architecture"] != ARCHITECTURE:
        raise ModelError(
            f"model folder {folder} has the unknown architecture {config['architecture']!r}; "
            "upgrade rasa-ctxres"
        )
    language = load_language(config["language"])
    try:
        model = SpanRanker(config, *folders.read_parts(folder, config))
        return model, Picker(language.fold, json.loads((folder / folders.LISTS).read_bytes()))
    except Exception as error:  # ONNX Runtime and safetensors share no narrower base
        raise ModelError(f"model folder {folder} is damaged: {type(error).__name__}: {error}") from error
