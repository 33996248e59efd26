"""Builds a preset: trains it and calibrates it. Run it again to resume."""

from __future__ import annotations

import argparse
import os
import shutil
import sys
from pathlib import Path

from rasa_ctxres.errors import CtxresError
from rasa_ctxres.models import folder
from training.corpora.files import CACHE, Corpora
from training.plans import load_plan
from training.rehearsal import write_rehearsal


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--language", default="zh", help="the preset to build (default: zh)")
    parser.add_argument("--corpora", type=Path, metavar="DIR", help="the raw files (default: download them)")
    parser.add_argument("--work", type=Path, metavar="DIR", help="where checkpoints go")
    parser.add_argument(
        "--output", type=Path, metavar="DIR", help="the model folder to write (default: the preset)"
    )
    options = parser.parse_args()
    plan, corpora = load_plan(options.language), Corpora(options.corpora)
    work, output = options.work or CACHE / plan.language, options.output or folder.PRESETS / plan.language
    corpora.require(plan.corpora)

    # TensorFlow reads this as it loads. It is off by default on AMD processors, where it saves a sixth.
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")
    from training.calibration import calibrate
    from training.recipe import train

    print(f"Checkpoints are in {work}. Delete that folder to start afresh.", file=sys.stderr)
    trained = train(plan, corpora, work)
    calibrate(plan, trained, corpora)
    write_rehearsal(plan.language, trained)
    shutil.copytree(trained, output, dirs_exist_ok=True)
    print(f"Wrote {output}")


if __name__ == "__main__":
    try:
        main()
    except CtxresError as error:
        sys.exit(f"training: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to resume from the last checkpoint.")
