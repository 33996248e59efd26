"""Finds the publishers' raw files, or downloads them by commit, and checks their sha256."""

from __future__ import annotations

import hashlib
import json
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from rasa_ctxres.errors import InputError

SOURCES: dict[str, dict[str, str]] = json.loads(Path(__file__).with_name("sources.json").read_text("utf-8"))
CACHE = Path.home() / ".cache" / "rasa-ctxres"


@dataclass(frozen=True)
class Corpora:
    """With a `folder`, files are read from it and nothing is downloaded."""

    folder: Path | None = None
    cache: Path = CACHE / "corpora"
    host: str = "https://raw.githubusercontent.com"

    def require(self, folders: tuple[str, ...]) -> None:
        """A missing file should stop a long run at its start, and not an hour in."""
        for name in SOURCES:
            if name.partition("/")[0] in folders:
                self.path(name)

    def path(self, name: str) -> Path:
        path = (self.folder or self.cache) / name
        if path.is_file():
            _check(name, path.read_bytes(), str(path))
        elif self.folder:
            raise InputError(f"{path} is missing; add it, or leave out --corpora to download the corpora")
        else:
            self._download(name, path)
        return path

    def lines(self, name: str) -> list[str]:
        return self.path(name).read_text(encoding="utf-8-sig").rstrip("\n").split("\n")

    def _download(self, name: str, path: Path) -> None:
        url = "{host}/{repository}/{commit}/{path}".format(host=self.host, **SOURCES[name])
        try:
            with urllib.request.urlopen(url, timeout=60) as response:
                content = response.read()
        except OSError as error:
            raise InputError(
                f"cannot download {url} ({error}); pass --corpora DIR with {name} in it"
            ) from error
        _check(name, content, url)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{path.name}.partial")
        partial.write_bytes(content)
        partial.replace(path)


def _check(name: str, content: bytes, origin: str) -> None:
    found, expected = hashlib.sha256(content).hexdigest(), SOURCES[name]["sha256"]
    if found != expected:
        raise InputError(f"{origin} is not the publisher's file: its sha256 is {found}, not {expected}")
