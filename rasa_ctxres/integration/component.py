"""The Rasa component. Trained archives record this module's name, so it never moves."""

from __future__ import annotations

import hashlib
import logging
import time
from contextlib import suppress
from dataclasses import fields, replace
from importlib.metadata import version
from typing import Any, Optional
from uuid import uuid4

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_ctxres.archive import ARCHIVED_MODEL
from rasa_ctxres.dialogue import USER, Turn
from rasa_ctxres.errors import CtxresError
from rasa_ctxres.integration import configuration
from rasa_ctxres.integration.conversation import resolve_next
from rasa_ctxres.integration.history import PARSE_DATA_KEY
from rasa_ctxres.integration.nlu_data import read_material
from rasa_ctxres.integration.reporting import describe_error, report
from rasa_ctxres.knowledge.rewrites_file import Rewrites, read_rewrites
from rasa_ctxres.learning.teaching import teach
from rasa_ctxres.models import folder
from rasa_ctxres.options import Options
from rasa_ctxres.resolution import Resolution, left_alone
from rasa_ctxres.resolver import Resolver

logger = logging.getLogger(__name__)


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class ContextResolver(GraphComponent):
    """Rewrites each message against the tracker's history, before the tokenizer sees it."""

    def __init__(
        self, config: dict[str, Any], storage: ModelStorage, resource: Resource, context: ExecutionContext
    ) -> None:
        self._config, self._storage, self._resource, self._context = config, storage, resource, context
        self._resolver: Resolver | None = None

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return dict.fromkeys(field.name for field in fields(Options))  # the defaults are those of `Options`

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> ContextResolver:
        return cls(config, model_storage, resource, execution_context)

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        schema = configuration.schema_being_trained()
        language = configuration.bot_language(schema) if schema else None
        try:
            digest = folder.digest(configuration.model_folder(config, language))
            rewrites = configuration.rewrites_file(config)
            corrections = rewrites and hashlib.sha256(rewrites.read_bytes()).hexdigest()
        except (InvalidConfigException, OSError):
            return uuid4().hex  # never a hit, so `train` runs, and reports the problem if there is one
        return f"{version('rasa-ctxres')} {language} {digest} {corrections}"

    def train(self, training_data: TrainingData) -> Resource:
        """Puts the whole model folder into the archive, so that an upgrade leaves a trained bot as it was."""
        options = configuration.read_options(self._config)
        configuration.check_place(self._context)
        source = configuration.model_folder(
            self._config, configuration.bot_language(self._context.graph_schema)
        )
        path = configuration.rewrites_file(self._config)
        try:
            rewrites = read_rewrites(path) if path else Rewrites()
            with self._storage.write_to(self._resource) as directory:
                teach(source, directory / ARCHIVED_MODEL, read_material(training_data), rewrites, options)
        except CtxresError as error:
            raise configuration.invalid(error) from error
        return self._resource

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> ContextResolver:
        component = cls(config, model_storage, resource, execution_context)
        try:
            with model_storage.read_from(resource) as directory:
                resolver = Resolver._open(directory / ARCHIVED_MODEL, configuration.read_options(config))
        except CtxresError as error:
            raise configuration.invalid(error) from error
        # A warm-up, so that the first user waits no longer than the rest.
        request, follow_up = resolver._loaded.language.words["warm_up"]
        resolver._loaded.model.propose([Turn(USER, request)], follow_up)
        component._resolver = resolver
        return component

    # Rasa compares these annotations with its own, and does not know `X | None`.
    def process(
        self,
        messages: list[Message],
        tracker: Optional[DialogueStateTracker] = None,  # noqa: UP045
    ) -> list[Message]:
        for message in messages:
            text, started = message.get(TEXT) or "", time.perf_counter()
            try:
                resolution = self._resolve(text, tracker)
                report(resolution, time.perf_counter() - started, bool(self._config.get("log_text")))
            except Exception as error:  # if this raised, Rasa would lose the message
                logger.error("Left a message unchanged after %s.", describe_error(error))
                resolution = left_alone(text, "error")
                with suppress(OSError):  # the metrics' own folder may be what failed
                    report(resolution, time.perf_counter() - started, log_text=False)
            if resolution.applied:
                message.set(TEXT, resolution.rewrite, add_to_output=True)
            message.set(PARSE_DATA_KEY, resolution.to_dict(), add_to_output=True)
        return messages

    def _resolve(self, text: str, tracker: DialogueStateTracker | None) -> Resolution:
        if self._resolver is None:
            raise RuntimeError("the component was created for training, not loaded")
        if tracker is None:
            return self._resolver.resolve(text)
        resolution, _ = resolve_next(self._resolver, text, tracker, time.time())
        if resolution.applied and self._resolver._options.shadow:
            return replace(resolution, applied=False, reason="shadow")
        return resolution
