"""The edits of a substitution, which the model and a bot's known values both make."""

from __future__ import annotations

import re

from rasa_ctxres.resolution import Edit, Source

_CLOSING_MARKS = re.compile(r"[\s?？!！.。~～,，…]*$")


def swap_edits(
    message: str, value: tuple[int, int], request: str, old: Source, value_type: str
) -> list[Edit]:
    """The earlier request goes around the new value. The message keeps its own closing marks and emoji."""
    value_start, value_end = value
    worded = [index for index, character in enumerate(message) if character.isalnum()] or [value_start]
    sides = [
        (min(worded[0], value_start), value_start, len(request) - len(request.lstrip()), old.start),
        (value_end, max(worded[-1] + 1, value_end), old.end, len(_CLOSING_MARKS.sub("", request))),
    ]
    edits = []
    for start, end, copy_start, copy_end in sides:
        if copy_start < copy_end:
            source = Source(old.turn, copy_start, copy_end, request[copy_start:copy_end])
            edits.append(Edit(start, end, source.text, "substitution", value_type, (source,)))
        else:
            edits.append(Edit(start, end, "", "substitution"))
    return edits
