"""Prints scipy_cases.jsonl: random samples, with what SciPy makes of them."""

import json

import numpy as np
from scipy import stats

random = np.random.default_rng(1)
for size in [2, 3, 5, 8, 20, 60]:
    for shift, spread in [(0, 1), (3, 0.1), (40, 4), (-2, 9)]:
        a = np.round(random.normal(100, 5, size), 2)
        b = np.round(np.abs(random.normal(100 + shift, 5 * spread, size + size % 3)), 2)
        case = {"a": a.tolist(), "b": b.tolist()}
        tests = {
            "welch": stats.ttest_ind(a, b, equal_var=False),
            "paired": stats.ttest_rel(a, b[:size]),
        }
        for name, test in tests.items():
            case[name] = [test.statistic, float(test.df), test.pvalue, *test.confidence_interval()]
        chi = stats.chi2_contingency(np.column_stack([a, b[:size]]), correction=False)
        case["chi_square"] = [chi.statistic, chi.pvalue]
        share = stats.ttest_1samp(a / (a + b[:size]), 0.5)
        case["share"] = [share.pvalue, *np.clip(share.confidence_interval(), 0, 1)]
        print(json.dumps(case))
