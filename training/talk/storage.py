"""The trained resolvers as JSON files in the work folder."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from rasa_ctxres.errors import ModelError
from training.corpora.files import CACHE

WORK = CACHE / "talk"
FORMAT_VERSION = 1

_Model = TypeVar("_Model")


def save(path: Path, parts: Mapping[str, Any]) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps({"format_version": FORMAT_VERSION, **parts}), encoding="utf-8")
    partial.replace(path)


def load(path: Path, build: Callable[..., _Model]) -> _Model:
    if not path.is_file():
        raise ModelError(f"there is no {path}; run `make talk` first, or name its folder with --work")
    try:
        parts = json.loads(path.read_bytes())
        if (version := parts.pop("format_version")) != FORMAT_VERSION:
            raise ModelError(f"{path} has format version {version}, and this release reads {FORMAT_VERSION}")
        return build(**parts)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(f"{path} is damaged ({error!r}); run `make talk` again") from error
