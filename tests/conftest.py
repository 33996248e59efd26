import os

import pytest
from hypothesis import settings

from rasa_ctxres import Resolver
from rasa_ctxres.languages import load_language
from rasa_ctxres.models import folder

pytest_plugins = ["tests.demo"]

os.environ["RASA_TELEMETRY_ENABLED"] = "false"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def resolver():
    return Resolver.load("zh")


@pytest.fixture(scope="session")
def chinese():
    return load_language("zh")


@pytest.fixture(scope="session")
def english():
    return load_language("en")


@pytest.fixture(scope="session")
def vocabulary():
    preset = folder.locate("zh")
    return folder.read_parts(preset, folder.read_config(preset))[0]
