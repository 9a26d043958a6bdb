"""The jackpot meter in the long run, from the balance equations of its Markov chain."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf
from typing import NamedTuple

lazy import numpy as np
lazy from numpy.typing import NDArray

from caribbean_stud.game.money import ZERO
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules.jackpot import Jackpot, Share
from caribbean_stud.odds.counting.store import remembered

_LEVELS = 240
_TAIL = 40  # The levels reach this many times the meter's scale, where its chance is below 1e-17.

Step = tuple[float, float, float, float]
"""A chance, the share of the meter that comes off it, and the least and the most cents that this may be."""


class LongRun(NamedTuple):
    """Averages, in cents."""

    meter: float | None
    """That a bet is paid from; None if it grows for ever."""
    funding: float
    """What the house puts on the meter for each bet: its contribution, and top-ups."""


def long_run(jackpot: Jackpot, chances: Mapping[Category, Fraction]) -> LongRun:
    taken = {hand: chance for hand, chance in chances.items() if jackpot.comes_off_meter(hand)}
    steps = [(float(1 - sum(taken.values())), 0.0, 0.0, 0.0)]
    for hand, chance in taken.items():
        prize, least = jackpot.pays[hand], jackpot.prize(hand, ZERO).cents
        if isinstance(prize, Share) and prize.of_meter:
            steps.append((float(chance), float(prize.of_meter), least, prize.most.cents if prize.most else inf))
        else:
            steps.append((float(chance), 0.0, least, least))
    return _long_run(jackpot.seed.cents, jackpot.to_meter.cents, tuple(step for step in steps if step[0]))


@remembered
def _long_run(seed: int, added: int, steps: tuple[Step, ...]) -> LongRun:
    """The top-ups at the seed rule out a closed form."""
    chance, share, least, most = np.array(steps).T
    if not added:
        return LongRun(seed, float(chance @ np.clip(share * seed, least, most)))
    if (top := _reach(seed, added, steps)) == inf:
        return LongRun(None, added)
    levels = added * np.expm1(np.linspace(0, np.log1p(top / added), _LEVELS))  # Above the seed, between rounds.
    prizes = np.clip(np.outer(seed + levels + added, share), least, most).T

    flow = np.zeros((_LEVELS, _LEVELS))
    for step_chance, prize in zip(chance, prizes, strict=True):
        flow += step_chance * _spread(levels, np.clip(added - prize, -levels, levels[-1] - levels))
    np.fill_diagonal(flow, 0)
    np.fill_diagonal(flow, -flow.sum(1))
    flow[:, 0] = 1  # One equation is redundant; in its place, the chances sum to 1.
    weights = np.linalg.solve(flow.T, np.eye(_LEVELS)[0])
    # A meter that stays in bounds is given as much as is won from it.
    return LongRun(seed + added + float(weights @ levels), float(chance @ prizes @ weights))


def _reach(seed: int, added: int, steps: tuple[Step, ...]) -> float:
    """How far above its seed the meter may go. Shares hold it down, as do prizes that outrun the bets."""
    chance, share, _, most = np.array(steps).T
    bounded_from = np.divide(most, share, out=np.zeros_like(most), where=share > 0)
    reaches = []
    for floor in {0, *bounded_from[bounded_from < inf].tolist()}:
        # From this meter up, a share that has reached its bound is a fixed prize.
        rising = bounded_from > floor
        fixed = np.where(rising, 0, most)
        drift, variance = added - chance @ fixed, chance @ (added - fixed) ** 2
        scales = [variance / -drift] if drift < 0 else [inf]
        if decay := chance[rising] @ share[rising]:
            scales.append((max(drift, 0) + np.sqrt(variance * decay)) / decay)
        reach = max(floor - seed, 0) + _TAIL * max(min(scales), added)
        if seed + reach <= min(bounded_from[rising], default=inf):
            reaches.append(float(reach))
    return min(reaches)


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
