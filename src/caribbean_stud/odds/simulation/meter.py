"""Follows the jackpot meter through rounds that were played out of order.

While only fixed prizes are won, the meter's course is the same from any start, except for top-ups, and those
depend only on its lowest point. So a worker boils such a stretch down to two numbers. The round that ends a
stretch, as one with a share prize must, is paid by `Jackpot.award` once the meter is known.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules.jackpot import Jackpot, Share

_MOST_READINGS = 512
_HANDS = tuple(Category)


class Stretches(NamedTuple):
    """A column for each field, and a row for each stretch."""

    end: list[int]
    """The rounds played by then."""
    change: list[int]
    """Contributions less fixed prizes, in cents, up to the settlement of the last round."""
    dip: list[int | None]
    """The lowest that the change stood after a prize; None if there was none."""
    winners: list[Sequence[int]]
    """The winning categories of the last round."""
    fixed_wins: list[int]
    """Not a column: all the other prizes, counted by category."""


def _reading_gap(played: int) -> int:
    """The rounds between readings of the meter. It doubles as a run goes on, and every other reading is dropped."""
    return 1 << ((played - 1) // _MOST_READINGS).bit_length()


def summarise(jackpot: Jackpot, seats: int, prizes: NDArray[np.uint32], first: int, rounds: int) -> Stretches:
    """From the kernel's list of the winners in a batch."""
    gap = _reading_gap(first + rounds)
    read_after = np.array([*range(-(first + 1) % gap, rounds, gap), rounds - 1], np.uint32)
    won_in, hands = prizes >> 4, (prizes & 15).astype(np.intp)
    fixed_wins = np.bincount(hands, minlength=len(Category)).tolist()
    if jackpot.fixed_prizes_from == "house":  # These are only counted: they don't even bring a top-up.
        off_meter = np.array([jackpot.comes_off_meter(hand) for hand in Category]).take(hands)
        won_in, hands = won_in.compress(off_meter), hands.compress(off_meter)
    is_share = np.array([isinstance(prize, Share) for prize in jackpot.pays])
    ends = np.unique(np.concatenate([won_in.compress(is_share.take(hands)), read_after]))
    # The winners of each stretch's last round are those from `cuts` up to `resumes`.
    cuts, resumes = np.searchsorted(won_in, ends), np.searchsorted(won_in, ends, side="right")
    begins = np.concatenate([[0], resumes[:-1]])

    added, fixed = jackpot.to_meter.cents * seats, [jackpot.prize(hand, ZERO).cents for hand in Category]
    cents = np.int64 if added * rounds + max(fixed) * len(prizes) < 1 << 62 else object
    paid = np.zeros(len(hands) + 1, cents)
    np.cumsum(np.array(fixed, cents).take(hands), out=paid[1:])
    levels = np.zeros_like(paid)  # The meter's change after each prize, and a spare place for `reduceat` to end on.
    levels[:-1] = won_in
    levels *= added
    levels[:-1] -= paid[1:]
    at_end = ends.astype(cents) * added
    at_start = np.concatenate([np.array([-added], cents), at_end[:-1]]) - paid[begins]
    lowest = np.minimum.reduceat(levels, np.column_stack([begins, cuts]).ravel())[::2] - at_start

    winners: list[Sequence[int]] = [()] * len(ends)
    for stretch in np.flatnonzero(cuts < resumes).tolist():
        winners[stretch] = hands[cuts[stretch] : resumes[stretch]].tolist()
    for last_round in winners:
        for hand in last_round:
            fixed_wins[hand] -= 1
    return Stretches(
        end=[first + end + 1 for end in ends.tolist()],
        change=(at_end - paid[cuts] - at_start).tolist(),
        dip=[dip if won else None for dip, won in zip(lowest.tolist(), (begins < cuts).tolist(), strict=True)],
        winners=winners,
        fixed_wins=fixed_wins,
    )


@dataclass(frozen=True)
class Books:
    """The jackpot's accounts so far, in cents. The tuples are by `Category`."""

    jackpot: Jackpot
    meter: int
    top_ups: int = 0
    wins: tuple[int, ...] = (0,) * len(Category)
    paid: tuple[int, ...] = (0,) * len(Category)
    readings: tuple[tuple[int, int], ...] = ()
    """Rounds played, and the meter then."""

    @classmethod
    def open(cls, jackpot: Jackpot, meter: Amount | None) -> Books:
        cents = jackpot.read_meter(meter).cents
        return cls(jackpot, cents, readings=((0, cents),))

    def after(self, stretches: Stretches) -> Books:
        jackpot, meter, top_ups, gap = self.jackpot, self.meter, self.top_ups, _reading_gap(stretches.end[-1])
        readings = [reading for reading in self.readings if reading[0] % gap == 0]
        wins, paid, seed = list(self.wins), list(self.paid), self.jackpot.seed.cents
        for hand, count in zip(Category, stretches.fixed_wins, strict=True):
            wins[hand] += count
            paid[hand] += count and count * jackpot.prize(hand, ZERO).cents
        for end, change, dip, winners in zip(*stretches[:4], strict=True):
            if dip is not None and (short := seed - meter - dip) > 0:
                meter, top_ups = meter + short, top_ups + short
            meter += change
            if winners:
                prizes, left, top_up = jackpot.award(map(_HANDS.__getitem__, winners), Money.from_cents(meter))
                meter, top_ups = left.cents, top_ups + top_up.cents
                for winner in winners:
                    wins[winner] += 1
                    paid[winner] += prizes[_HANDS[winner]].cents
            if end % gap == 0:
                readings.append((end, meter))
        return Books(jackpot, meter, top_ups, tuple(wins), tuple(paid), tuple(readings))
