"""Checks the written dialogues: the format, that copying can give each rewrite, and near-duplicates."""

from __future__ import annotations

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from rasa_ctxres.dialogue import USER, WINDOW
from rasa_ctxres.errors import CtxresError
from rasa_ctxres.languages import load_language
from rasa_ctxres.languages.base import Language
from rasa_ctxres.learning.alignment import can_copy
from rasa_ctxres.learning.examples import KEEP, Dialogue, read_dialogues
from rasa_ctxres.models import folder
from rasa_ctxres.models.layout import Layout, Segment, segment
from rasa_ctxres.models.vocabulary import Vocabulary
from training import written

# Near-duplicates share this much of the runs of three characters or words in their user turns.
NEAR_DUPLICATE = 0.5


def unreachable(vocabulary: Vocabulary, dialogue: Dialogue) -> Iterator[str]:
    turns = [segment(vocabulary, turn) for turn in dialogue.turns]
    for example in dialogue.examples:
        if example.kind != KEEP:
            message = Segment(True, example.message, vocabulary.split(example.message))
            layout = Layout(vocabulary, turns[: example.position][-WINDOW:], message)
            if not can_copy(vocabulary, layout, example):
                yield f"{dialogue.place}: copying from the last {WINDOW} turns cannot give {example.rewrite}"


def near_duplicates(language: Language, dialogues: Sequence[Dialogue]) -> Iterator[str]:
    holders: dict[str, list[int]] = defaultdict(list)
    sizes: list[int] = []
    for index, dialogue in enumerate(dialogues):
        units = [u for turn in dialogue.turns if turn.speaker == USER for u in language.units(turn.text)]
        runs = {" ".join(units[k : k + 3]) for k in range(len(units) - 2)}
        for other, shared in Counter(other for run in runs for other in holders[run]).most_common(3):
            is_twin = other == index - 1 and Path(dialogue.place).name.startswith(written.TWINS)
            if shared / (len(runs) + sizes[other] - shared) >= NEAR_DUPLICATE and not is_twin:
                yield f"{dialogue.place}: nearly repeats {dialogues[other].place}"
        sizes.append(len(runs))
        for run in runs:
            holders[run].append(index)


def _vocabulary(language: Language) -> Vocabulary:
    """The preset's, or for a language that has none yet, one in which every word is a token."""
    if language.code not in folder.preset_names():
        return Vocabulary(["[UNK]", "[CLS]", "[SEP]"], language)
    preset = folder.locate(language.code)
    return folder.read_parts(preset, folder.read_config(preset))[0]


def problems(language: Language, dialogues: Sequence[Dialogue]) -> list[str]:
    vocabulary = _vocabulary(language)
    found = [f"{d.place}: no user turn follows another turn" for d in dialogues if not d.examples]
    found += [problem for dialogue in dialogues for problem in unreachable(vocabulary, dialogue)]
    return [*found, *near_duplicates(language, dialogues)]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training.check_dialogues", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="default: those in data/")
    parser.add_argument("--language", help="default: every language of data/, or zh with FILE")
    options = parser.parse_args()
    every = ["zh"] if options.files else sorted(path.name for path in written.FOLDER.iterdir())
    status = 0
    for code in [options.language] if options.language else every:
        dialogues = [d for path in options.files for d in read_dialogues(path)]
        dialogues = dialogues if options.files else written.read_all(code)
        found = problems(load_language(code), dialogues)
        kinds = Counter(example.kind for dialogue in dialogues for example in dialogue.examples)
        counts = f"{len(dialogues)} dialogues in {len({dialogue.domain for dialogue in dialogues})} domains"
        print(*found, f"{code}: {counts}; turns: {dict(kinds)}", sep="\n")
        status |= bool(found)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CtxresError as error:
        sys.exit(str(error))
