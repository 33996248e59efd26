"""Prints figures as a Markdown table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence


def print_table(title: str, columns: Sequence[str], rows: Mapping[str, Sequence[float]]) -> None:
    print(f"{title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for name, values in rows.items():
        print(f"| {name} | {' | '.join(f'{v:.1f}' if isinstance(v, float) else str(v) for v in values)} |")
    print(flush=True)
