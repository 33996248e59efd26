"""A module for each preset, with its `PLAN`."""

from __future__ import annotations

import importlib

from rasa_ctxres.languages import load_language
from training.plans.plan import Plan


def load_plan(code: str) -> Plan:
    return importlib.import_module(f"{__name__}.{load_language(code).code}").PLAN
