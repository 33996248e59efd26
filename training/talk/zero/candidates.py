"""The one set of candidates that every resolver chooses from, with what the parser says of each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from training.talk.resources import parser
from training.talk.zero.attributes import Attributes, attributes_of
from training.talk.zero.problems import Problem, Text, bare

WINDOW = 4
SUBJECTS = ("nsubj", "nsubjpass", "top")
_NOUNS = ("NN", "NR", "FW")
# CSRL takes such phrases for one word, which the tagger has never seen and so calls a name.
_PREDICATE = re.compile("^(很|还|没|不|太|挺|真|非常|特别|感觉)|[过了的]$|^[额嗯哦哈哇啊]+$")


class Candidate(NamedTuple):
    """A phrase of the last turns, described by its latest mention."""

    text: str
    distance: int  # in turns
    role: str
    verb: str
    tag: str
    entity: str
    attributes: Attributes
    is_embedded: bool  # in a longer phrase
    opens_turn: bool
    ends_clause: bool
    mentions: int = 1
    in_message: bool = False


class Context(NamedTuple):
    problem: Problem
    candidates: tuple[Candidate, ...]  # the nearest first
    verb: str
    is_subject: bool
    opens_clause: bool
    has_overt_subject: bool


def parse(texts: Iterable[Text]) -> dict[Text, Any]:
    from spacy.tokens import Doc

    pipeline, distinct = parser("zh"), list(dict.fromkeys(texts))
    inputs = (t if isinstance(t, str) else Doc(pipeline.vocab, list(t), [False] * len(t)) for t in distinct)
    return dict(zip(distinct, pipeline.pipe(inputs), strict=True))


def contexts(problems: Sequence[Problem]) -> list[Context]:
    parsed = parse(text for problem in problems for text in (*problem.history[-WINDOW:], problem.message))
    return [_context(problem, parsed) for problem in problems]


def _context(problem: Problem, parsed: dict[Text, Any]) -> Context:
    message = parsed[problem.message]
    turns = [parsed[text] for text in problem.history[-WINDOW:]]
    found: dict[str, Candidate] = {}
    for distance, turn in enumerate(reversed(turns), 1):
        for span in sorted(set(_phrases(turn)), key=lambda span: (-span[1], span[0])):
            candidate = _describe(turn[span[0] : span[1]], distance)
            mentions = sum(bare(some.text).count(candidate.text) for some in turns)
            in_message = candidate.text in bare(message.text)
            found.setdefault(candidate.text, candidate._replace(mentions=mentions, in_message=in_message))
    found.pop("", None)
    at = next((token for token in message if token.idx + len(token) > problem.offset), message[-1])
    if problem.pronoun:
        verb, is_subject = predicate_of(at), at.dep_ in SUBJECTS
    else:
        verb, is_subject = next((t for t in message[at.i :] if t.tag_.startswith("V")), at).text, True
    clause = re.split(r"[^\w·]", message.text[: problem.offset])[-1]
    overt = any(
        t.dep_ in SUBJECTS or t.tag_ == "PN" for t in message[: at.i] if t.idx >= problem.offset - len(clause)
    )
    return Context(problem, tuple(found.values()), verb, is_subject, not (problem.pronoun and clause), overt)


def predicate_of(token: Any) -> str:
    """The parser hangs the subject of 是 on the noun that follows."""
    return next((child for child in token.head.children if child.dep_ == "cop"), token.head).text


def _phrases(turn: Any) -> Iterator[tuple[int, int]]:
    """Runs of nouns, the names within them, and titles."""

    def is_name(token: Any) -> bool:
        return token.tag_ == "NR" or token.text == "·" or token.ent_type_ in ("PERSON", "WORK_OF_ART")

    def is_nominal(token: Any) -> bool:
        return (token.tag_ in _NOUNS or is_name(token)) and not _PREDICATE.search(token.text)

    for is_noun, group in groupby(turn, key=is_nominal):
        run = [token for token in group if token.text not in "《》"]
        if is_noun and run:
            yield run[0].i, run[-1].i + 1
            for named, part in groupby(run, key=is_name):
                if named and (name := list(part)):
                    yield name[0].i, name[-1].i + 1
    for title in re.finditer("(?<=《)[^《》]+(?=》)", turn.text):
        if span := turn.char_span(*title.span(), alignment_mode="contract"):
            yield span.start, span.end


def _describe(span: Any, distance: int) -> Candidate:
    head, following = span[-1], span.doc[span.end : span.end + 1]
    role = span.root.dep_
    entity = "WORK_OF_ART" if following.text == "》" else head.ent_type_
    return Candidate(
        text=bare(span.text),
        distance=distance,
        role="subject" if role in SUBJECTS else "object" if role in ("dobj", "pobj", "attr") else "other",
        verb=predicate_of(span.root),
        tag=head.tag_,
        entity=entity,
        attributes=attributes_of(span.text, entity, head.tag_ == "NR"),
        is_embedded=any(token.tag_ in (*_NOUNS, "DEG") for token in following),
        opens_turn=span.start == 0,
        ends_clause=all(token.tag_ in ("PU", "SP") for token in following),
    )
