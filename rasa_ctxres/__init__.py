"""Rewrites follow-up messages so that they stand alone.

The names in `__all__` are the public interface. Every submodule is private.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rasa_ctxres.dialogue import Turn
from rasa_ctxres.errors import CtxresError
from rasa_ctxres.resolution import Edit, Resolution, Source
from rasa_ctxres.resolver import Resolver

if TYPE_CHECKING:
    from rasa_ctxres.integration.channel import ContextRestInput as ContextRestInput
    from rasa_ctxres.integration.component import ContextResolver as ContextResolver

# ContextResolver and ContextRestInput are public too, but `import *` must not load Rasa.
__all__ = ["CtxresError", "Edit", "Resolution", "Resolver", "Source", "Turn"]


def __getattr__(name: str) -> Any:
    if name == "ContextResolver":
        from rasa_ctxres.integration.component import ContextResolver

        return ContextResolver
    if name == "ContextRestInput":
        from rasa_ctxres.integration.channel import ContextRestInput

        return ContextRestInput
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
