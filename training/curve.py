"""Fixed against kept, as the threshold moves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from tqdm import tqdm

from rasa_ctxres import Resolution, Resolver
from rasa_ctxres.learning.scoring import Case, Share, figures

THRESHOLDS = [step / 20 for step in range(20)]

Results = list[tuple[Case, Resolution]]


def propose_all(resolver: Resolver, cases: Sequence[Case]) -> Results:
    progress = tqdm(cases, desc="resolving", mininterval=5, leave=False)
    return [(case, resolver.resolve(case.message, case.history)) for case in progress]


def at_threshold(results: Results, threshold: float) -> dict[str, Share]:
    """The figures, from resolutions that were made with the threshold off."""
    return figures((c, r.rewrite if (r.confidence or 0) >= threshold else c.message) for c, r in results)


def plot(results: Mapping[str, Results], default: float, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 4.2), layout="tight")
    axes = figure.subplots()
    for name, own in results.items():
        points = {t: at_threshold(own, t) for t in sorted({*THRESHOLDS, default})}
        places = {t: (point["kept"].percent, point["fixed"].percent) for t, point in points.items()}
        (line,) = axes.plot(*zip(*places.values(), strict=True), marker=".", label=name)
        axes.plot(*places[default], marker="o", markersize=11, fillstyle="none", color=line.get_color())
        for threshold in (0.1, 0.3, 0.7, 0.9):
            axes.annotate(
                str(threshold), places[threshold], xytext=(-16, -12), textcoords="offset points", size=8
            )
    axes.set(xlabel="complete messages kept (%)", ylabel="follow-ups fixed (%)")
    axes.set_title(f"Thresholds from 0 to 0.95; the ring is the default, {default}")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left")
    figure.savefig(path, dpi=110)
