"""Checks the component's options, language and place in config.yml, and finds its files."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphSchema
from rasa.nlu.tokenizers.tokenizer import Tokenizer
from rasa.shared.exceptions import InvalidConfigException

from rasa_ctxres.errors import CtxresError
from rasa_ctxres.languages import language_code
from rasa_ctxres.models import folder
from rasa_ctxres.options import Options

_REWRITES = (Path("data/rewrites.yml"), Path("data/rewrites.yaml"))
NAME = "rasa_ctxres.ContextResolver"


def invalid(problem: object) -> InvalidConfigException:
    return InvalidConfigException(f"{NAME}: {problem}")


def read_options(config: Mapping[str, Any]) -> Options:
    try:
        return Options.read(config)
    except ValueError as error:
        raise invalid(error) from error


def rewrites_file(config: Mapping[str, Any]) -> Path | None:
    if config.get("rewrites") is None:
        return next(filter(Path.exists, _REWRITES), None)
    path = Path(str(config["rewrites"]))
    if not path.is_file():
        raise invalid(f"there is no file {path}. Create it, or remove 'rewrites:' from config.yml.")
    return path


def check_place(context: ExecutionContext) -> None:
    nodes = context.graph_schema.nodes
    node = nodes.get(context.node_name)
    while node and (node := nodes.get(node.needs.get("training_data"))):
        if issubclass(node.uses, Tokenizer) or node.uses.__name__ == "SpacyNLP":
            raise invalid(
                f"it comes after the tokenizer step {node.uses.__name__}, which would read the message "
                f"before it is rewritten. Move '- name: {NAME}' to the first place in config.yml's pipeline."
            )


def bot_language(schema: GraphSchema) -> str | None:
    provider = schema.nodes.get("nlu_training_data_provider")
    return provider.config.get("language") if provider else None


def model_folder(config: Mapping[str, Any], language: str | None) -> Path:
    if not isinstance(config.get("model"), str | None):
        raise invalid(f"model must be the path of a model folder, not {config['model']!r}")
    code = language_code(language)
    if not config.get("model") and code not in folder.preset_names():
        supported = " or ".join(f"'language: {name}'" for name in folder.preset_names())
        raise invalid(
            f"the language '{language}' is not supported. Set {supported} in config.yml, "
            "or remove the component."
        )
    try:
        path = folder.locate(config.get("model") or code)
        own = folder.read_config(path)["language"]
    except CtxresError as error:
        raise invalid(error) from error
    if own != code:
        raise invalid(
            f"the model {path} is for '{own}', not '{language}'. Set 'language: {own}' in config.yml."
        )
    return path


def schema_being_trained() -> GraphSchema | None:
    """Rasa 3.6 gives `fingerprint_addon` no way to ask for `language:`, but its callers hold the schema."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        names = frame.f_locals
        context = names.get("execution_context") or getattr(names.get("self"), "_execution_context", None)
        if isinstance(context, ExecutionContext):
            return context.graph_schema
    return None
