"""The jackpot's average prize as the meter rises: straight pieces, which meet where a prize reaches a bound."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from caribbean_stud.game.money import ZERO
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules.jackpot import Jackpot, Share

VAST_METER = 1 << 64
"""In cents. No share of this is worth folding."""


def _within(prize: Fraction, least: int, most: int) -> Fraction | int:
    return least if prize < least else most if prize > most else prize


class ReturnCurve:
    """In cents, for fixed chances of being paid for each hand. Shares are not rounded up."""

    def __init__(self, jackpot: Jackpot, chances: Mapping[Category, Fraction], besides: Fraction) -> None:
        """`besides` is whatever else comes back on average."""
        self._fixed, self._shares = besides, list[tuple[Fraction, Fraction, int, int]]()
        for hand, chance in chances.items():
            if isinstance(prize := jackpot.pays[hand], Share):
                least, most = (prize.least or ZERO).cents, prize.most.cents if prize.most else VAST_METER
                self._shares.append((chance, prize.of_meter, least, most))
            else:
                self._fixed += chance * jackpot.prize(hand, ZERO).cents
        bends = {bound / share for _, share, *bounds in self._shares if share for bound in bounds}
        self.bends: list[Fraction | int] = sorted({0, *(meter for meter in bends if meter < VAST_METER)})

    def at(self, meter: Fraction | int) -> Fraction:
        prizes = (chance * _within(share * meter, least, most) for chance, share, least, most in self._shares)
        return sum(prizes, self._fixed)

    def slope_above(self, meter: Fraction | int) -> Fraction:
        rising = (chance * share for chance, share, least, most in self._shares if least <= share * meter < most)
        return sum(rising, Fraction())

    def reaches(self, cents: int) -> int:
        """The lowest meter that returns so much, or `VAST_METER`."""
        for meter in reversed(self.bends):
            if (short := cents - self.at(meter)) > 0:
                slope = self.slope_above(meter)
                return min(ceil(meter + short / slope), VAST_METER) if slope else VAST_METER
        return 0
