"""Chances as test labs state them: true odds, and how far results stray, by the normal approximation."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

Z_SCORES = frozendict({"90%": 1.645, "95%": 1.960, "99%": 2.576})
RUNS = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)


@dataclass(frozen=True)
class Band:
    """Where the house edge of so many rounds lies, with this confidence."""

    rounds: int
    confidence: str
    margin: float
    lowest_edge: float
    highest_edge: float


def one_in(probability: Fraction) -> float | None:
    """True odds; None for what never happens."""
    return float(1 / probability) if probability else None


def volatility_index(standard_deviation: float) -> frozendict[str, float]:
    return frozendict({confidence: z * standard_deviation for confidence, z in Z_SCORES.items()})


def bands(house_edge: Fraction, standard_deviation: float) -> tuple[Band, ...]:
    edge = float(house_edge)
    return tuple(
        Band(rounds, confidence, margin := index / sqrt(rounds), edge - margin, edge + margin)
        for rounds in RUNS
        for confidence, index in volatility_index(standard_deviation).items()
    )
