"""The jackpot meter's long-run average, from the balance equations of its Markov chain."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.money import ZERO
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules.jackpot import Jackpot, Share

_LEVELS = 240
_TAIL = 40  # The levels reach this many times the meter's scale, where its chance is below 1e-17.

Step = tuple[float, float, float]
"""A chance, the share of the meter that is won, and the cents that then come off it."""


def average_meter(jackpot: Jackpot, chances: Mapping[Category, Fraction]) -> float | None:
    """The meter in cents that one seat's bets are paid from, on average; None if it grows for ever."""
    steps = [(float(1 - sum(chances.values())), 0.0, 0.0)]
    drift = Fraction(jackpot.to_meter.cents)
    for hand, chance in chances.items():
        prize, fixed = jackpot.pays[hand], jackpot.prize(hand, ZERO).cents
        steps.append((float(chance), float(prize.of_meter) if isinstance(prize, Share) else 0.0, fixed))
        drift -= chance * fixed
    steps = [step for step in steps if step[0]]
    seed, added = jackpot.seed.cents, jackpot.to_meter.cents
    if not added:
        return seed
    if drift >= 0 and not any(share for _, share, _ in steps):
        return None
    return seed + added + _average_surplus(seed, added, float(drift), tuple(steps))


@lru_cache(maxsize=64)
def _average_surplus(seed: int, added: int, drift: float, steps: tuple[Step, ...]) -> float:
    """The mean above the seed between rounds. The top-ups at the seed rule out a closed form."""
    chance, share, taken = np.array(steps).T
    variance, decay = chance @ (added - taken) ** 2, chance @ share
    # What holds the meter down: share prizes, fixed prizes that outrun the bets, or both.
    scales = [(max(drift, 0) + np.sqrt(variance * decay)) / decay] if decay else []
    scales += [variance / -drift] if drift < 0 else []
    top = _TAIL * max(min(scales), added)
    levels = added * np.expm1(np.linspace(0, np.log1p(top / added), _LEVELS))

    flow = np.zeros((_LEVELS, _LEVELS))
    for step_chance, step_share, step_taken in steps:
        moves = added - (seed + levels + added) * step_share - step_taken
        flow += step_chance * _spread(levels, np.clip(moves, -levels, levels[-1] - levels))
    np.fill_diagonal(flow, 0)
    np.fill_diagonal(flow, -flow.sum(1))
    flow[:, 0] = 1  # One equation is redundant; in its place, the chances sum to 1.
    return float(np.linalg.solve(flow.T, np.eye(_LEVELS)[0]) @ levels)


def _spread(levels: NDArray[np.float64], moves: NDArray[np.float64]) -> NDArray[np.float64]:
    """Where each level moves to, as weights on the four nearest. Cubic weights add no drift or variance."""
    below = np.searchsorted(levels, levels + moves) - 1
    nearest = np.clip(below - 1, 0, _LEVELS - 4)[:, None] + np.arange(4)
    points, level, move = levels[nearest], levels[:, None], moves[:, None]
    # Subtract the two like-sized terms first, or a vast level rounds away a small move or a low point.
    gaps = np.where(abs(move) < level / 2, level - points + move, level + move - points)
    weights = np.zeros((_LEVELS, _LEVELS))
    for own in range(4):
        lagrange = np.delete(gaps, own, axis=1) / (points[:, [own]] - np.delete(points, own, axis=1))
        weights[np.arange(_LEVELS), nearest[:, own]] = lagrange.prod(1)
    return weights
