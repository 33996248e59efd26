"""Prints figures as a Markdown table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence


def print_rows(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in [headings, ["---"] * len(headings), *rows]:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def print_table(title: str, columns: Sequence[str], rows: Mapping[str, Sequence[float]]) -> None:
    print(title, end="\n\n")
    print_rows(columns, ([name, *map(_cell, values)] for name, values in rows.items()))


def _cell(value: float) -> str:
    return f"{value:.1f}" if isinstance(value, float) else str(value)
