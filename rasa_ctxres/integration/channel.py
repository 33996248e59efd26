"""A REST channel that speaks Rasa's protocol, and can return a message's resolution."""

from __future__ import annotations

import hmac
import inspect
import json
import logging
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST
from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
from rasa.core.channels.rest import RestInput
from rasa.shared.exceptions import InvalidConfigException
from rasa.utils.endpoints import bool_arg
from sanic import Blueprint, response
from sanic.request import Request

from rasa_ctxres.integration.page import page_response
from rasa_ctxres.integration.reporting import describe_error, listening, metrics_text
from rasa_ctxres.integration.request_body import RefusedError, read_body
from rasa_ctxres.options import unknown
from rasa_ctxres.resolution import Resolution

logger = logging.getLogger(__name__)

_NAME = "rasa_ctxres.ContextRestInput"
_DEFAULTS: dict[str, Any] = {"token": None, "page": False, "max_body_bytes": 1_000_000}

_OnMessage = Callable[[UserMessage], Awaitable[Any]]
_Route = Callable[[Request], Awaitable[Any]]


def _invalid(problem: str) -> InvalidConfigException:
    return InvalidConfigException(f"{_NAME}: {problem}")


class ContextRestInput(RestInput):
    """Takes the place of `rest:` in credentials.yml. Only its name there and its routes are public."""

    def __init__(self, _settings: dict[str, Any] | None = None) -> None:
        self._settings = _DEFAULTS | (_settings or {})

    @classmethod
    def from_credentials(cls, credentials: dict[str, Any] | None) -> ContextRestInput:
        if not isinstance(settings := credentials or {}, dict):
            raise _invalid(f"expected settings such as 'page: true' under it, not {credentials!r}")
        for name in settings.keys() - _DEFAULTS.keys():
            raise _invalid(unknown("setting", name, list(_DEFAULTS)))
        # An empty token is most likely an empty variable, and must not open the channel to all.
        if "token" in settings and not (isinstance(settings["token"], str) and settings["token"].strip()):
            raise _invalid(
                "token must be some text, in quotes if it is a number. Remove the line for no token."
            )
        if not isinstance(settings.get("page", False), bool):
            raise _invalid(f"page must be true or false, not {settings['page']!r}")
        if type(limit := settings.get("max_body_bytes", 1)) is not int or limit < 1:
            raise _invalid(f"max_body_bytes must be a whole number above 0, not {limit!r}")
        return cls(settings)

    def blueprint(self, on_new_message: _OnMessage) -> Blueprint:
        self._refuse_rivals()
        routes = Blueprint("ctxres_rest")

        async def health(request: Request) -> Any:
            return response.json({"status": "ok"})

        async def metrics(request: Request) -> Any:
            return response.raw(metrics_text(), content_type=CONTENT_TYPE_LATEST)

        async def chat(request: Request) -> Any:
            if not self._settings["page"]:
                raise RefusedError(404, f"the page is off; set 'page: true' under {_NAME} in credentials.yml")
            return page_response()

        async def receive(request: Request) -> Any:
            return await self._receive(on_new_message, request)

        for path, route in {"/": health, "/metrics": metrics, "/chat": chat}.items():
            routes.add_route(self._guarded(route), path, methods=["GET"])
        # As a stream, so that an oversized body is refused before it is held in memory.
        routes.add_route(self._guarded(receive), "/webhook", methods=["POST"], stream=True)
        return routes

    def _refuse_rivals(self) -> None:
        """Sanic would refuse too, but only with "Route already registered". Rasa's caller has the list."""
        frame = inspect.currentframe()
        while frame := frame and frame.f_back:
            for other in frame.f_locals.get("input_channels") or ():
                if other is not self and other.url_prefix() == self.url_prefix():
                    raise _invalid("it takes the place of 'rest:'. Remove 'rest:' from credentials.yml.")

    def _guarded(self, route: _Route) -> _Route:
        @wraps(route)
        async def guarded(request: Request) -> Any:
            try:
                if not self._is_authorised(request):
                    raise RefusedError(
                        401, "the token is missing or wrong; send 'Authorization: Bearer TOKEN'"
                    )
                return await route(request)
            except RefusedError as refusal:
                headers = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else None
                return response.json({"error": str(refusal)}, refusal.status, headers)

        return guarded

    def _is_authorised(self, request: Request) -> bool:
        if self._settings["token"] is None:
            return True
        scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
        offered = [bearer.strip() if scheme.lower() == "bearer" else "", request.args.get("token", "")]
        expected = self._settings["token"].encode()
        return any(hmac.compare_digest(token.encode(errors="surrogateescape"), expected) for token in offered)

    async def _receive(self, on_new_message: _OnMessage, request: Request) -> Any:
        body = await read_body(request, self._settings["max_body_bytes"])
        text, sender, metadata = body["message"], body.get("sender"), body.get("metadata")
        channel = body.get("input_channel") or self.name()
        heard: list[Resolution] = []
        handle = partial(_handle, on_new_message, heard)
        wants_resolution = bool_arg(request, "resolution", default=False)

        def resolution() -> dict[str, Any] | None:
            return heard[0].to_dict() if heard else None

        async def stream(output: Any) -> None:
            await self.stream_response(handle, text, sender, channel, metadata)(output)
            if wants_resolution:
                await output.write(json.dumps({"resolution": resolution()}) + "\n")

        if bool_arg(request, "stream", default=False):
            return response.stream(stream, content_type="text/event-stream")
        replies = CollectingOutputChannel()
        await handle(UserMessage(text, replies, sender, input_channel=channel, metadata=metadata))
        if wants_resolution:
            return response.json({"messages": replies.messages, "resolution": resolution()})
        return response.json(replies.messages)


async def _handle(on_new_message: _OnMessage, heard: list[Resolution], message: UserMessage) -> None:
    """If the bot fails, the replies so far are the answer, as with Rasa's channel. But no text is logged."""
    try:
        with listening(heard):
            await on_new_message(message)
    except Exception as error:
        logger.error("The bot failed on a message with %s.", describe_error(error))
