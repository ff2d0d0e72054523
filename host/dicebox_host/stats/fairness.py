"""Judges a die's rolls against its odds, by Pearson's chi-square test."""

import math
from collections.abc import Mapping
from typing import NamedTuple

LEAST_EXPECTED = 5  # of each face, for the test to hold
SUSPECT, UNFAIR = 0.01, 0.001  # how often a fair die is called so


class Fairness(NamedTuple):
    verdict: str  # too-few, fair, suspect or unfair
    chi_square: float | None = None
    p: float | None = None


def judge(seen: Mapping[str, int], expected: Mapping[str, float]) -> Fairness:
    if any(face not in expected for face in seen):
        return Fairness("unfair", None, 0.0)  # the die has no such side
    if not expected or min(expected.values()) < LEAST_EXPECTED - 1e-9:
        return Fairness("too-few")
    chi_square = sum((seen.get(face, 0) - count) ** 2 / count for face, count in expected.items())
    p = tail(chi_square, len(expected) - 1)
    return Fairness("unfair" if p < UNFAIR else "suspect" if p < SUSPECT else "fair", chi_square, p)


def tail(chi_square: float, freedom: int) -> float:
    """The chance of a chi-square this large or larger. Whole degrees of freedom give it a closed form."""
    half = chi_square / 2
    if half <= 0 or not freedom:
        return 1.0
    powers = [freedom % 2 / 2 + step for step in range(freedom // 2)]
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(series + (math.erfc(math.sqrt(half)) if freedom % 2 else 0), 1.0)
