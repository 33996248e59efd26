"""Private. Each language is a folder here, with its word lists as data and a `Language` subclass."""

from __future__ import annotations

import importlib
from functools import cache
from pathlib import Path

from rasa_ctxres.errors import ModelError
from rasa_ctxres.languages.base import Language


def language_code(setting: object) -> str:
    """The code in a bot's `language:`, which may be written zh-CN or en_GB."""
    return str(setting).lower().replace("_", "-").split("-")[0]


@cache
def load_language(code: str) -> Language:
    known = sorted(path.parent.name for path in Path(__file__).parent.glob("*/words.json"))
    if code not in known:
        raise ModelError(f"language {code!r} is not supported; use one of: {', '.join(known)}")
    return importlib.import_module(f"{__name__}.{code}").LANGUAGE
