"""Make labelled follow-ups and complete messages from a file of complete sentences."""

from __future__ import annotations

import argparse
import json

from rasa_ctxres.errors import InputError
from rasa_ctxres.files import read_lines
from rasa_ctxres.languages import load_language
from rasa_ctxres.learning.generator import Generator
from rasa_ctxres.learning.marking import Sentence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one complete sentence a line; - is standard input")
    parser.add_argument("--language", default="zh", help="the sentences' language (default: zh)")
    parser.add_argument("--seed", type=int, default=0, help="another seed gives other cases (default: 0)")


def run(options: argparse.Namespace) -> int:
    language = load_language(options.language)
    sentences = [Sentence(line) for _, line in read_lines(options.file)]
    number = 0
    for dialogue, sentence_type, word_type in Generator(language, sentences, options.seed):
        history = [{"speaker": turn.speaker, "text": turn.text} for turn in dialogue.turns]
        for example in dialogue.examples:
            number += 1
            case = {"id": f"generated-{number}", "kind": example.kind, "history": history}
            case |= {"message": example.message, "rewrite": example.rewrite}
            labels = {"type": word_type, "sentence_type": int(sentence_type)}
            print(json.dumps(case | labels, ensure_ascii=False))
    if not number:
        raise InputError(f"{options.file} holds no complete sentence; write one on each line")
    return 0
