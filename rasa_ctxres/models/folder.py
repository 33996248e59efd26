"""The model folder: all that decides a trained bot's answers. See docs/formats.md."""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load, save

from rasa_ctxres.errors import ModelError
from rasa_ctxres.knowledge.names import Names
from rasa_ctxres.languages import load_language
from rasa_ctxres.models.vocabulary import Vocabulary

FORMAT_VERSION = 1
CONFIG, VOCABULARY, WEIGHTS, LISTS = "config.json", "vocabulary.txt", "weights.safetensors", "lists.json"
# Optional: dialogues that adapting trains on, and checks on, so as not to forget the general case.
REHEARSAL, CHECKS = "rehearsal.txt", "checks.txt"
PRESETS = Path(__file__).parent.parent / "presets"


def preset_names() -> list[str]:
    return sorted(path.parent.name for path in PRESETS.glob(f"*/{CONFIG}"))


def locate(model: str | Path) -> Path:
    if model in preset_names():
        return PRESETS / model
    if not Path(model).is_dir():
        raise ModelError(
            f"{str(model)!r} is neither a preset ({', '.join(preset_names())}) nor a model folder"
        )
    return Path(model)


def files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())


def digest(folder: Path) -> str:
    """Changes whenever a file of the folder does."""
    total = hashlib.sha256()
    for path in files(folder):
        total.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()


def read_config(folder: Path) -> dict[str, Any]:
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        version = config["format_version"]
        if version > FORMAT_VERSION:
            raise ModelError(
                f"model folder {folder} has format {version}, and this release reads up to "
                f"{FORMAT_VERSION}; upgrade rasa-ctxres"
            )
        if missing := {"language", "architecture", "threshold"} - config.keys():
            raise ValueError(f"it lacks {', '.join(sorted(missing))}")
        if not 0 <= config["threshold"] <= 1:
            raise ValueError("threshold must be between 0 and 1")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"model folder {folder} has no usable {CONFIG}: {error!r}") from error
    return config


def write_config(folder: Path, config: Mapping[str, Any]) -> None:
    text = json.dumps({"format_version": FORMAT_VERSION, **config}, indent=2)
    (folder / CONFIG).write_text(text + "\n", encoding="utf-8")


def read_parts(
    folder: Path, config: Mapping[str, Any], names: Names | None = None
) -> tuple[Vocabulary, dict[str, np.ndarray]]:
    entries, stored = read_entries(folder), read_weights(folder, config)
    return Vocabulary(entries, load_language(config["language"]), names), stored


def read_entries(folder: Path) -> list[str]:
    return (folder / VOCABULARY).read_text(encoding="utf-8").removesuffix("\n").split("\n")


def read_weights(folder: Path, config: Mapping[str, Any]) -> dict[str, np.ndarray]:
    content = (folder / WEIGHTS).read_bytes()
    if hashlib.sha256(content).hexdigest() != config["weights_sha256"]:
        raise ValueError(f"{WEIGHTS} does not have the sha256 that {CONFIG} records")
    return load(content)


def write(
    folder: Path, config: Mapping[str, Any], vocabulary: Vocabulary, stored: dict[str, np.ndarray]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / VOCABULARY).write_text("\n".join(vocabulary.entries) + "\n", encoding="utf-8")
    language = vocabulary.language
    shutil.copyfile(language.folder / LISTS, folder / LISTS)
    # The network numbers the function words, so they belong to the model and not to the installed package.
    own = {"language": language.code, "function_words": language.function_words}
    write_weights(folder, {**own, **config}, stored)


def write_weights(folder: Path, config: Mapping[str, Any], stored: dict[str, np.ndarray]) -> None:
    content = save(stored)
    (folder / WEIGHTS).write_bytes(content)
    write_config(folder, {**config, "weights_sha256": hashlib.sha256(content).hexdigest()})


def copy(source: Path, target: Path) -> None:
    """Without the files' modes, since an installed preset may be read-only."""
    target.mkdir(parents=True, exist_ok=True)
    for path in files(source):
        shutil.copyfile(path, target / path.name)
