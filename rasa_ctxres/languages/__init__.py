"""Private. Each language is a folder here, with its word lists as data and a `Language` subclass."""

from __future__ import annotations

import importlib
from functools import cache
from pathlib import Path

from rasa_ctxres.errors import ModelError
from rasa_ctxres.languages.base import Language


@cache
def load_language(code: str) -> Language:
    known = sorted(path.parent.name for path in Path(__file__).parent.glob("*/words.json"))
    if code not in known:
        raise ModelError(f"language {code!r} is not supported; use one of: {', '.join(known)}")
    return importlib.import_module(f"{__name__}.{code}").LANGUAGE
