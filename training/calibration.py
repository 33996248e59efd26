"""Fits the confidence, and chooses the default threshold and the early exit, on validation data alone."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from rasa_ctxres import Resolver
from rasa_ctxres.learning.examples import KEEP
from rasa_ctxres.learning.scoring import Case
from rasa_ctxres.models import folder
from rasa_ctxres.models.confidence import UNCALIBRATED
from rasa_ctxres.models.span_ranker import SpanRanker
from rasa_ctxres.resolution import apply_edits
from training import suites
from training.corpora.files import Corpora
from training.curve import THRESHOLDS, at_threshold, propose_all
from training.plans.plan import Plan

LEAST_KEPT = 97.5
LEAST_COMMANDS_KEPT = 99.2
# The share of right rewrites that stopping after the first layers may cost.
EARLY_EXIT_LOSS = 0.005


def calibrate(plan: Plan, path: Path, corpora: Corpora) -> None:
    config = {**folder.read_config(path), "calibration": UNCALIBRATED, "early_exit": 0.0}
    bots, commands = suites.written_cases(plan.language), suites.command_cases(plan, corpora, "validation")
    model = SpanRanker(config, *folder.read_parts(path, config))
    config["calibration"], config["early_exit"] = _fit(model, bots)
    folder.write_config(path, config)
    config["threshold"] = _choose_threshold(plan, Resolver.load(path, threshold=0), bots, commands)
    folder.write_config(path, config)


def _fit(model: SpanRanker, cases: Sequence[Case]) -> tuple[list[float], float]:
    evidence, outcomes, gates = [], [], []
    for case in tqdm(cases, desc="calibrating", mininterval=5):
        for proposal in model.propose(case.history, case.message)[:1]:
            evidence.append(proposal.evidence)
            outcomes.append(case.fault(apply_edits(case.message, proposal.edits)) is None)
            if outcomes[-1] and case.kind != KEEP and proposal.confidence > 0.5:
                gates.append(model.gate(case.history, case.message))
    curve = LogisticRegression().fit(evidence, outcomes)
    weights = [round(float(weight), 4) for weight in (*curve.intercept_, *curve.coef_[0])]
    return weights, round(float(np.quantile(gates, EARLY_EXIT_LOSS)), 4)


def _choose_threshold(
    plan: Plan, resolver: Resolver, bots: Sequence[Case], commands: Sequence[Case]
) -> float:
    """The lowest that is safe enough, since it fixes the most."""
    bot_results, command_results = propose_all(resolver, bots), propose_all(resolver, commands)
    for threshold in THRESHOLDS:
        figures = at_threshold(bot_results, threshold)
        reached = [
            (figures["kept"], LEAST_KEPT),
            (figures["changes right"], plan.least_changes_right),
            (at_threshold(command_results, threshold)["kept"], LEAST_COMMANDS_KEPT),
        ]
        if all((share.percent or 0) >= least for share, least in reached):
            return threshold
    return THRESHOLDS[-1]
