"""spaCy's models and NLTK's data, unpacked once from conda-forge's packages, with no need of conda."""

from __future__ import annotations

import hashlib
import re
import shutil
import sys
import tempfile
import urllib.request
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rasa_ctxres.errors import InputError
from training.corpora.files import CACHE

CHANNEL = "https://conda.anaconda.org/conda-forge"


class Package(NamedTuple):
    path: str
    sha256: str
    wanted: str  # matches the files to unpack; its group is where they go


_MODEL = r"site-packages/\w+/\w+-[\d.]+/(.+)"
_PARSERS = {
    "zh": Package(
        "noarch/spacy-model-zh_core_web_md-3.8.0-pyhd8ed1ab_0.conda",
        "1e1cc99fc58253da68d28392f4ace6ab09cc94db648eef3f6905b17e29ac8017",
        _MODEL,
    ),
    "en": Package(
        "noarch/spacy-model-en_core_web_md-3.8.0-pyhd8ed1ab_0.conda",
        "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
        _MODEL,
    ),
}
_NLTK_DATA = Package(
    "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2",
    "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
    r".*/corpora/((?:framenet_v17/frame/|opinion_lexicon/).+)",
)


def unpacked(package: Package, cache_folder: Path = CACHE / "conda-forge", channel: str = CHANNEL) -> Path:
    from conda_package_streaming.package_streaming import stream_conda_component

    name = package.path.rpartition("/")[2]
    target = cache_folder / name
    if target.is_dir():
        return target
    cache_folder.mkdir(parents=True, exist_ok=True)
    print(f"Fetching {name} into {cache_folder}", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=cache_folder) as scratch:
        archive, files = Path(scratch, name), Path(scratch, "files")
        _download(f"{channel}/{package.path}", archive, package.sha256)
        for tar, member in stream_conda_component(archive):
            if member.isfile() and (found := re.fullmatch(package.wanted, member.name)):
                (files / found[1]).parent.mkdir(parents=True, exist_ok=True)
                with (files / found[1]).open("wb") as file:
                    shutil.copyfileobj(tar.extractfile(member), file)
        files.rename(target)
    return target


def _download(url: str, path: Path, sha256: str) -> None:
    digest = hashlib.sha256()
    try:
        with urllib.request.urlopen(url, timeout=300) as response, path.open("wb") as file:
            while block := response.read(1 << 20):
                digest.update(block)
                file.write(block)
    except OSError as error:
        raise InputError(f"cannot download {url} ({error})") from error
    if digest.hexdigest() != sha256:
        raise InputError(
            f"{url} is not the publisher's file: its sha256 is {digest.hexdigest()}, not {sha256}"
        )


@cache
def parser(language: str) -> Any:
    import spacy

    return spacy.load(unpacked(_PARSERS[language]))


def nltk_corpus(name: str) -> Path:
    return unpacked(_NLTK_DATA) / name
