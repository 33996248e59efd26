"""Builds the Chinese preset: prunes, trains, calibrates. Run it again to resume."""

from __future__ import annotations

import argparse
import os
import shutil
import sys
from pathlib import Path

from rasa_ctxres.errors import CtxresError
from rasa_ctxres.models import folder
from training.corpora.files import CACHE, SOURCES, Corpora


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--corpora", type=Path, metavar="DIR", help="the raw files (default: download them)")
    parser.add_argument("--work", type=Path, default=CACHE / "zh", metavar="DIR", help="where checkpoints go")
    parser.add_argument(
        "--output", type=Path, default=folder.PRESETS / "zh", metavar="DIR", help="the model folder to write"
    )
    options = parser.parse_args()
    corpora = Corpora(options.corpora)
    for name in SOURCES:  # a missing file should stop the run now, and not an hour in
        corpora.path(name)

    # TensorFlow reads this as it loads. It is off by default on AMD processors, where it saves a sixth.
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")
    from training.calibration import calibrate
    from training.recipe import train

    print(f"Checkpoints are in {options.work}. Delete that folder to start afresh.", file=sys.stderr)
    trained = train(corpora, options.work)
    calibrate(trained, corpora)
    shutil.copytree(trained, options.output, dirs_exist_ok=True)
    print(f"Wrote {options.output}")


if __name__ == "__main__":
    try:
        main()
    except CtxresError as error:
        sys.exit(f"training: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to resume from the last checkpoint.")
