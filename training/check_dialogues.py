"""Checks the written dialogues: the format, that copying can give each rewrite, and near-duplicates."""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from rasa_ctxres.dialogue import USER, WINDOW
from rasa_ctxres.errors import CtxresError
from rasa_ctxres.learning.alignment import can_copy
from rasa_ctxres.learning.examples import KEEP, Dialogue, read_dialogues
from rasa_ctxres.models import folder
from rasa_ctxres.models.layout import Layout, Segment, segment
from rasa_ctxres.models.vocabulary import Vocabulary
from training import written

# Two dialogues are near-duplicates when their user turns share this much of their three-character runs.
NEAR_DUPLICATE = 0.5


def unreachable(vocabulary: Vocabulary, dialogue: Dialogue) -> Iterator[str]:
    turns = [segment(vocabulary, turn) for turn in dialogue.turns]
    for example in dialogue.examples:
        if example.kind != KEEP:
            message = Segment(True, example.message, vocabulary.split(example.message))
            layout = Layout(vocabulary, turns[: example.position][-WINDOW:], message)
            if not can_copy(vocabulary, layout, example):
                yield f"{dialogue.place}: copying from the last {WINDOW} turns cannot give {example.rewrite}"


def near_duplicates(dialogues: Sequence[Dialogue]) -> Iterator[str]:
    holders: dict[str, list[int]] = defaultdict(list)
    sizes: list[int] = []
    for index, dialogue in enumerate(dialogues):
        text = "".join(c for turn in dialogue.turns if turn.speaker == USER for c in turn.text if c.isalnum())
        runs = {text[k : k + 3] for k in range(len(text) - 2)}
        for other, shared in Counter(other for run in runs for other in holders[run]).most_common(3):
            if shared / (len(runs) + sizes[other] - shared) >= NEAR_DUPLICATE:
                yield f"{dialogue.place}: nearly repeats {dialogues[other].place}"
        sizes.append(len(runs))
        for run in runs:
            holders[run].append(index)


def problems(dialogues: Sequence[Dialogue]) -> list[str]:
    preset = folder.locate("zh")
    vocabulary, _ = folder.read_parts(preset, folder.read_config(preset))
    found = [f"{d.place}: no user turn follows another turn" for d in dialogues if not d.examples]
    found += [problem for dialogue in dialogues for problem in unreachable(vocabulary, dialogue)]
    return [*found, *near_duplicates(dialogues)]


def main(paths: Sequence[str]) -> int:
    dialogues = [d for path in paths for d in read_dialogues(Path(path))] if paths else written.read_all()
    found = problems(dialogues)
    kinds = Counter(example.kind for dialogue in dialogues for example in dialogue.examples)
    domains = {dialogue.domain for dialogue in dialogues}
    print(*found, f"{len(dialogues)} dialogues in {len(domains)} domains; turns: {dict(kinds)}", sep="\n")
    return bool(found)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except CtxresError as error:
        sys.exit(str(error))
