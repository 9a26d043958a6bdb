"""Chances and returns as the odds' tables print them."""

from collections.abc import Mapping
from fractions import Fraction


def chance(probability: Fraction) -> tuple[str, str]:
    one_in = f"{float(1 / probability):,.1f}" if probability else "never"
    return f"{float(probability):.9f}", one_in


def signed_return(ratio: Fraction) -> str:
    return f"{float(ratio):+,.6f}" if ratio else "0"


def indices(volatility_index: Mapping[str, float]) -> str:
    return ", ".join(f"{index:,.2f} at {confidence}" for confidence, index in volatility_index.items())
