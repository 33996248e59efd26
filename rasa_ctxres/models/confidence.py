"""How likely a whole rewrite is to be right.

The network spreads its belief over rewrites that mean the same: the name in another place, or with one more
word. So a rewrite counts the belief in those that agree with it too, and a fitted curve makes that a chance.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from rasa_ctxres.languages.base import Language

# A bias, then a weight for each part of the evidence. Uncalibrated, the confidence is the agreeing belief.
UNCALIBRATED = (0.0, 0.0, 1.0, 0.0)


def added_content(language: Language, message: str, rewrite: str) -> Counter[str]:
    added = Counter(language.units(rewrite)) - Counter(language.units(message))
    return Counter({unit: count for unit, count in added.items() if unit not in language.function_words})


def agreement(first: Counter[str], second: Counter[str]) -> float:
    """Above zero only if one rewrite adds all that the other does: 北京天气 and 上海天气 do not agree."""
    shared, sizes = (first & second).total(), (first.total(), second.total())
    if shared < min(sizes):
        return 0.0
    return shared / max(sizes) if max(sizes) else 1.0


def evidence(own: float, agreeing: float, complete: float) -> tuple[float, ...]:
    bounded = (min(max(chance, 1e-3), 1 - 1e-3) for chance in (own, agreeing, 1 - complete))
    return tuple(math.log(chance / (1 - chance)) for chance in bounded)


def confidence(calibration: Sequence[float], logits: Sequence[float]) -> float:
    total = sum(weight * logit for weight, logit in zip(calibration, (1.0, *logits), strict=True))
    return round(1 / (1 + math.exp(-total)), 4)
