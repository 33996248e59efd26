"""Makes a bot's own model folder from a preset, its NLU data and its corrections."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from rasa_ctxres.dialogue import BOT, USER, Turn
from rasa_ctxres.errors import InputError
from rasa_ctxres.knowledge.bot import Knowledge
from rasa_ctxres.knowledge.corrections import Correction, UncopyableError, copying_edits
from rasa_ctxres.knowledge.rewrites_file import Rewrites
from rasa_ctxres.learning.adapting import adapt
from rasa_ctxres.learning.material import Material
from rasa_ctxres.models import folder, loading
from rasa_ctxres.options import Options
from rasa_ctxres.resolver import Resolver


def teach(source: Path, target: Path, material: Material, rewrites: Rewrites, options: Options) -> None:
    language = loading.load(source).language  # a damaged folder fails now, and not when the bot starts
    folder.copy(source, target)
    complete = [request.text for request in material.complete_requests(language)]
    Knowledge(language, material.names(language), complete, rewrites).write(target)
    _check(target, options, rewrites.corrections)  # first, so that a mistake does not cost minutes
    if options.adapt and adapt(target, material, options.threshold):
        _check(target, options, rewrites.corrections)


def _check(path: Path, options: Options, corrections: Sequence[Correction]) -> None:
    """Every listed case must come out as written."""
    if not corrections:
        return
    resolver = Resolver._open(path, options)
    problems = [
        f"{c.place}: {problem}" for c in corrections if (problem := _problem(resolver, c, corrections))
    ]
    if problems:
        raise InputError("\n".join(problems))


def _with_replies(history: Sequence[Turn]) -> list[Turn]:
    """The replies that a case leaves out still take up room in the window."""
    turns = []
    for turn, following in zip_longest(history, history[1:]):
        is_unanswered = turn.speaker == USER and not (following and following.speaker == BOT)
        turns += [turn, Turn(BOT, "…")] if is_unanswered else [turn]
    return turns


def _problem(resolver: Resolver, case: Correction, others: Sequence[Correction]) -> str | None:
    resolution, window, _ = resolver._explain(case.message, _with_replies(case.history))
    if resolution.rewrite == case.rewrite:
        return None
    if resolution.reason in ("payload", "too_long"):
        return f"such a message is never rewritten ({resolution.reason})"
    try:
        copying_edits(resolver._loaded.language, case.message, case.rewrite, window)
    except UncopyableError as missing:
        return (
            f"the rewrite adds '{missing}', which is not in its history, or too far back. "
            "A rewrite keeps the typed words in their order, and copies the rest"
        )
    units = resolver._loaded.language.units
    rivals = [
        other.place for other in others if other is not case and units(other.message) == units(case.message)
    ]
    return f"it comes out as '{resolution.rewrite}'" + (f"; it conflicts with {rivals[0]}" if rivals else "")
