"""Reads and checks the body of a request to the webhook."""

from __future__ import annotations

import json
from typing import Any

from sanic.request import Request

_OPTIONAL_FIELDS: dict[str, tuple[Any, str]] = {
    "sender": (str | int | float, "a string or a number"),
    "input_channel": (str, "a string"),
    "metadata": (dict, "an object"),
}


class RefusedError(Exception):
    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


async def read_body(request: Request, limit: int) -> dict[str, Any]:
    content = bytearray()
    while (chunk := await request.stream.read()) is not None:
        content += chunk
        if len(content) > limit:
            raise RefusedError(413, f"the body is too large: the limit is {limit} bytes")
    try:
        body = json.loads(content)
        json.dumps(body, ensure_ascii=False).encode()  # half a surrogate pair would break Rasa's own steps
    except UnicodeError as error:
        raise RefusedError(400, f"the body is not valid UTF-8 text: {error.args[-1]}") from error
    except (ValueError, RecursionError) as error:
        raise RefusedError(400, f"the body is not JSON: {error}") from error
    if not isinstance(body, dict):
        raise RefusedError(400, 'the body must be a JSON object such as {"sender": "me", "message": "hi"}')
    if not isinstance(body.get("message"), str):
        raise RefusedError(400, '"message" must be a string' if "message" in body else '"message" is missing')
    for name, (kind, description) in _OPTIONAL_FIELDS.items():
        if body.get(name) and not isinstance(body[name], kind):
            raise RefusedError(400, f'"{name}" must be {description}')
    return body
