"""Opens the resolver inside a trained Rasa model, without loading Rasa."""

from __future__ import annotations

import json
import tarfile
import tempfile
import zlib
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from rasa_ctxres.errors import ModelError
from rasa_ctxres.languages import language_code
from rasa_ctxres.models import loading
from rasa_ctxres.options import Options

ARCHIVED_MODEL = "model"

_COMPONENT = "rasa_ctxres.integration.component.ContextResolver"


class TrainedBot(NamedTuple):
    language: str
    options: Options
    loaded: loading.Loaded | None  # None if its pipeline has no resolver


def find_archive(model: str) -> Path | None:
    """The file itself, or the newest in a folder such as models/. None for a preset or a model folder."""
    path = Path(model)
    if path.is_file() or model.endswith(".tar.gz"):
        return path
    if (path / "config.json").exists():
        return None
    return max(path.glob("*.tar.gz"), key=lambda file: file.stat().st_mtime, default=None)


def open_archive(path: Path) -> TrainedBot:
    try:
        with tarfile.open(path) as archive, tempfile.TemporaryDirectory() as directory:
            files = {PurePosixPath(member.name): member for member in archive if member.isfile()}
            metadata = json.loads(_read(archive, files[PurePosixPath("metadata.json")]))
            if not (node := _resolver_node(metadata)):
                return TrainedBot(language_code(metadata.get("language")), Options(), None)
            folder = PurePosixPath("components", node["resource"]["name"], ARCHIVED_MODEL)
            for name in (name for name in files if name.parent == folder):
                Path(directory, name.name).write_bytes(_read(archive, files[name]))
            loaded = loading.load(Path(directory))
            return TrainedBot(loaded.language.code, Options.read(node["config"]), loaded)
    except ModelError as error:
        raise ModelError(f"the resolver in {path} cannot be opened: {error}") from error
    except (OSError, EOFError, KeyError, TypeError, ValueError, tarfile.TarError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"{type(error).__name__}: {str(error).splitlines()[0]}"
        raise ModelError(f"{path} cannot be read as a trained Rasa model ({cause})") from error


def _read(archive: tarfile.TarFile, member: tarfile.TarInfo) -> bytes:
    content = archive.extractfile(member)
    return content.read() if content else b""


def _resolver_node(metadata: dict[str, Any]) -> dict[str, Any] | None:
    return next((n for n in metadata["predict_schema"]["nodes"].values() if n["uses"] == _COMPONENT), None)
