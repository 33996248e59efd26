"""The Rasa component. Trained archives record this module's name, so it never moves."""

from __future__ import annotations

import logging
import shutil
import traceback
from importlib.metadata import version
from pathlib import Path
from typing import Any, Optional
from uuid import uuid4

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.constants import ACTION_TWO_STAGE_FALLBACK_NAME
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_ctxres.dialogue import USER, Turn
from rasa_ctxres.errors import CtxresError
from rasa_ctxres.integration import configuration
from rasa_ctxres.integration.history import PARSE_DATA_KEY, recent_turns
from rasa_ctxres.models import folder
from rasa_ctxres.resolution import Resolution, left_alone
from rasa_ctxres.resolver import Resolver, guard

logger = logging.getLogger(__name__)

_ARCHIVED_MODEL = "model"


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
        return dict(configuration.DEFAULTS)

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
        except InvalidConfigException:
            return uuid4().hex  # never a hit, so `train` runs, and reports the problem if there is one
        return f"{version('rasa-ctxres')} {language} {digest}"

    def train(self, training_data: TrainingData) -> Resource:
        """Puts the whole model folder into the archive, so that an upgrade leaves a trained bot as it was."""
        configuration.check_options(self._config)
        configuration.check_place(self._context)
        source = configuration.model_folder(
            self._config, configuration.bot_language(self._context.graph_schema)
        )
        self._open(source)  # a damaged folder fails now, and not when the bot starts
        with self._storage.write_to(self._resource) as directory:
            (directory / _ARCHIVED_MODEL).mkdir(exist_ok=True)
            for path in folder.files(source):
                shutil.copyfile(path, directory / _ARCHIVED_MODEL / path.name)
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
        with model_storage.read_from(resource) as directory:
            component._resolver = component._open(directory / _ARCHIVED_MODEL)
        return component

    def _open(self, path: Path) -> Resolver:
        try:
            resolver = Resolver.load(path, threshold=self._config.get("threshold"))
        except CtxresError as error:
            raise configuration.invalid(error) from error
        # A warm-up, so that the first user waits no longer than the rest.
        resolver.resolve("它呢", [Turn(USER, "北京天气")])
        return resolver

    # Rasa compares these annotations with its own, and does not know `X | None`.
    def process(
        self,
        messages: list[Message],
        tracker: Optional[DialogueStateTracker] = None,  # noqa: UP045
    ) -> list[Message]:
        for message in messages:
            text = message.get(TEXT) or ""
            try:
                resolution = self._resolve(text, tracker)
            except Exception as error:  # if this raised, Rasa would lose the message
                # The error's own text may quote the user, so only its type and place are logged.
                where = traceback.extract_tb(error.__traceback__)[-1]
                place = f"{Path(where.filename).name}:{where.lineno}"
                logger.error("Left a message unchanged after %s at %s.", type(error).__name__, place)
                resolution = left_alone(text, "error")
            if resolution.applied:
                message.set(TEXT, resolution.rewrite, add_to_output=True)
            message.set(PARSE_DATA_KEY, resolution.to_dict(), add_to_output=True)
        return messages

    def _resolve(self, text: str, tracker: DialogueStateTracker | None) -> Resolution:
        if self._resolver is None:
            raise RuntimeError("the component was created for training, not loaded")
        if tracker is None:
            return self._resolver.resolve(text)
        if tracker.active_loop_name not in (None, ACTION_TWO_STAGE_FALLBACK_NAME):
            return left_alone(text, guard(text) or "form")
        return self._resolver.resolve(text, recent_turns(tracker.events))
