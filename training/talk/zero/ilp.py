"""The integer linear program that joins the ranker's choice to the verb's preferences."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.optimize import LinearConstraint, milp

from training.talk.zero.attributes import PRONOUNS, VALUES

_WEIGHTS_TRIED = (0.0, 0.05, 0.2, 0.5, 1.0)
_Y = [(attribute, value) for attribute, values in enumerate(VALUES) for value in values]
_HAS = np.array([[own[attribute] == value for own in PRONOUNS.values()] for attribute, value in _Y], float)

Preferences = Sequence[dict[str, float]]


def _gains(preferences: Preferences, weights: Sequence[float]) -> np.ndarray:
    return np.array([weights[attribute] * preferences[attribute][value] for attribute, value in _Y])


def solve(ranked: np.ndarray, preferences: Preferences, weights: Sequence[float]) -> tuple[int, int]:
    """The pronoun and the candidate. Variables are x(pronoun, candidate) and then y(attribute, value)."""
    no_x, no_y = np.zeros(ranked.size), np.zeros(len(_Y))
    one_pair = LinearConstraint(np.r_[no_x + 1, no_y], 1, 1)
    one_value = LinearConstraint([np.r_[no_x, [a == own for a, _ in _Y]] for own in range(len(VALUES))], 1, 1)
    signs = [{"animate": 1, "masculine": -1, "feminine": -1}.get(value, 0) for _, value in _Y]
    sexed_is_animate = LinearConstraint(np.r_[no_x, signs], lb=0)
    agreement = LinearConstraint(np.c_[np.repeat(_HAS, ranked.shape[1], axis=1), -np.eye(len(_Y))], 0, 0)
    gains = np.r_[ranked.ravel(), _gains(preferences, weights)]
    constraints = [one_pair, one_value, sexed_is_animate, agreement]
    solution = milp(-gains, constraints=constraints, integrality=np.ones(len(gains)), bounds=(0, 1))
    return divmod(int(solution.x[: ranked.size].argmax()), ranked.shape[1])


def objective(ranked: np.ndarray, preferences: Preferences, weights: Sequence[float]) -> np.ndarray:
    """The program's value for every pair. Tuning needs too many solutions to call the solver for each."""
    return ranked + (_gains(preferences, weights) @ _HAS)[:, None]


def tune(cases: Sequence[tuple[np.ndarray, Preferences, Sequence[bool]]]) -> tuple[float, ...]:
    """The four weights that resolve most cases. Each case says which of its candidates are right."""

    def resolved(weights: Sequence[float]) -> int:
        return sum(right[objective(own, verb, weights).max(axis=0).argmax()] for own, verb, right in cases)

    return max(product(_WEIGHTS_TRIED, repeat=len(VALUES)), key=resolved)
