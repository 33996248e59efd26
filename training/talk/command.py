"""What the talk's three commands share."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from rasa_ctxres.errors import CtxresError
from training.talk.storage import WORK


def run(parser: argparse.ArgumentParser, work: Callable[[argparse.Namespace], None]) -> None:
    parser.add_argument("--work", type=Path, default=WORK, metavar="DIR", help="the trained models' folder")
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    try:
        work(parser.parse_args())
    except CtxresError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    except ModuleNotFoundError as error:
        parser.exit(2, f"{parser.prog} needs {error.name}; install the extra: pip install '.[talk]'\n")
    except KeyboardInterrupt:
        parser.exit(130)


def print_lines(rows: Iterable[Mapping[str, Any]]) -> None:
    """JSON Lines, which are UTF-8 in any locale."""
    for row in rows:
        sys.stdout.buffer.write(json.dumps(row, ensure_ascii=False).encode() + b"\n")
