"""The chat page, served as one document so that one token in its address is enough."""

from __future__ import annotations

import base64
import hashlib
from pathlib import Path

from sanic import response


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def page_response() -> response.HTTPResponse:
    style, script = _read("chat.css"), _read("chat.js")
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    headers = {
        "Content-Security-Policy": policy,
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
    }
    return response.html(_read("chat.html").format(style=style, script=script), headers=headers)
