"""The kernel: deals, decides, settles and counts a range of rounds."""

from collections.abc import Callable
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from caribbean_stud.odds.counting.kernel import Kernel
from caribbean_stud.odds.simulation.kernels.dealing import MOST_PACKETS, deal
from caribbean_stud.odds.simulation.kernels.exchanging import decide_again, exchange, give_up_jackpot
from caribbean_stud.odds.simulation.kernels.judging import (
    CATEGORY,
    STRENGTH,
    best_of_six,
    decide,
    jackpot_winners,
    look_up,
    pattern_of,
    ranks_of,
    settle,
)
from caribbean_stud.odds.simulation.kernels.lanes import LANES, lowest_bit
from caribbean_stud.odds.simulation.kernels.sharing import WEIGHTS, decide_together
from caribbean_stud.odds.simulation.kernels.tallying import tally, tally_with_exchanges


class Settings(NamedTuple):
    key: np.uint64
    """Picks the stream of cards."""
    seats: int
    qualifier: int
    share_cards: bool
    exchanges: bool
    bonus: bool
    weakest_prize: int
    """The lowest strength that wins a jackpot prize; negative with no jackpot bet."""
    survives_fold: int


class Workspace(NamedTuple):
    """Rows of 64 rounds. After a call they hold its last block of rounds."""

    cards: NDArray[np.int8]
    limbs: NDArray[np.uint16]
    slots: NDArray[np.uint16]
    entries: NDArray[np.uint32]
    raises: NDArray[np.uint8]
    endings: NDArray[np.uint8]
    winners: NDArray[np.int64]
    ways: NDArray[np.uint16]
    weights: NDArray[np.uint16]
    discards: NDArray[np.int8]
    held: NDArray[np.int8]
    """The cards after the exchanges."""
    held_entries: NDArray[np.uint32]
    keeps: NDArray[np.uint8]
    """Whether a seat still has its jackpot bet."""

    @classmethod
    def new(cls) -> Workspace:
        return cls(
            cards=aligned((5 * MOST_PACKETS + 10, LANES), np.int8),
            limbs=aligned((4, LANES), np.uint16),
            slots=aligned((LANES,), np.uint16),
            entries=aligned((MOST_PACKETS + 2, LANES), np.uint32),
            raises=aligned((MOST_PACKETS, LANES), np.uint8),
            endings=aligned((MOST_PACKETS, LANES), np.uint8),
            winners=aligned((MOST_PACKETS,), np.int64),
            ways=aligned((52,), np.uint16),
            weights=aligned((WEIGHTS,), np.uint16),
            discards=aligned((MOST_PACKETS, LANES), np.int8),
            held=aligned((5 * MOST_PACKETS, LANES), np.int8),
            held_entries=aligned((MOST_PACKETS, LANES), np.uint32),
            keeps=aligned((MOST_PACKETS, LANES), np.uint8),
        )


def aligned(shape: tuple[int, ...], dtype: Any) -> NDArray[Any]:
    """Zeros on cache lines of their own, so that no vector straddles two and no two threads share one."""
    size = prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 128, np.uint8)
    start = -memory.ctypes.data % 64
    return np.ndarray(shape, dtype, memory, start)


@Kernel
def _play(first: int, rounds: int, settings: Settings, tables: Any, work: Workspace, out: Any) -> int:
    """Returns the number of jackpot winners that it listed: 16 * (round - first) + category."""
    key, seats, qualifier, share_cards, exchanges, bonus, weakest_prize, survives_fold = settings
    hands, decisions, ending_terms, rank_terms, steps, dealer_hands, gains, choices, after = tables
    cards, limbs, slots, entries, raises, endings, winners, ways, weights, discards, held, held_entries, keeps = work
    if not exchanges:
        held_entries, keeps = entries, raises
    counts, bonus_counts, prizes = out
    shared, listed = (rank_terms, steps, dealer_hands, gains, ways, weights), 0
    for block in range(first // LANES, (first + rounds + LANES - 1) // LANES):
        offset = block * LANES - first
        start, stop = max(-offset, 0), min(rounds - offset, LANES)
        live = (-1 << start) & ~(-2 << stop - 1)

        deal(cards, limbs, key, block, seats + 1 + (seats + 4) // 5 * exchanges)
        look_up(cards, seats + 1, hands, slots, entries)
        if exchanges:
            for seat in range(seats):
                exchange(cards, entries, seat, seats, choices, choices.shape[1], held_entries, held, discards)
            look_up(held, seats + 1, hands, slots, held_entries)
        for lane in range(start, stop if share_cards else 0):
            decide_together(cards, entries, raises, lane, seats, qualifier, shared)
        for seat in range(seats):
            close = 0 if share_cards else decide(cards, entries, seat, seats, raises)
            while close:
                lane = lowest_bit(close)
                close ^= 1 << lane
                raises[seat, lane] = _raises_with_these_suits(cards, entries, lane, seat, seats, decisions)
            if exchanges:
                decide_again(held, held_entries, discards, seat, seats, after, raises)
                give_up_jackpot(discards, raises, seat, keeps)
            settle(held_entries, raises, seat, seats, qualifier, endings)
        if exchanges:
            tally_with_exchanges(endings, discards, seats, start, stop, ending_terms, counts)
        else:
            tally(endings, seats, start, stop, live, ending_terms, counts)

        if bonus:
            for seat in range(seats):
                best_of_six(cards, seat, seats, hands, slots, entries, endings)
            tally(endings, seats, start, stop, live, ending_terms, bonus_counts)
        if weakest_prize >= 0:
            for seat in range(seats):
                winners[seat] = jackpot_winners(entries, keeps, seat, weakest_prize, survives_fold) & live
            listed = _list_winners(winners, entries, seats, offset, prizes, listed)
    return listed


@register_jitable(_nrt=False, forceinline=True)
def _list_winners(winners: Any, entries: Any, seats: int, offset: int, prizes: Any, listed: int) -> int:
    """Writes first and counts after, even with no winner, which is quicker than a branch that can't be foreseen."""
    lanes = 0
    for seat in range(seats):
        lanes |= winners[seat]
    while True:
        lane = lowest_bit(lanes | -1 << LANES - 1)
        for seat in range(seats):
            prizes[listed] = (offset + lane) * 16 + (entries[seat, lane] >> CATEGORY & 15)
            listed += winners[seat] >> lane & 1
        lanes &= ~(1 << lane)
        if not lanes:
            return listed


@register_jitable(_nrt=False, forceinline=True)
def _raises_with_these_suits(cards: Any, entries: Any, lane: int, seat: int, seats: int, decisions: Any) -> Any:
    """Reads `Strategy.table`."""
    upcard = cards[5 * seats, lane]
    by_pattern = decisions[entries[seat, lane] >> STRENGTH, upcard >> 2]
    if by_pattern == 0xFFFFFFFF:
        return 1
    return by_pattern >> pattern_of(cards, lane, seat, upcard, ranks_of(cards, lane, seat)) & 1


_machine_code: list[Callable[..., int]] = []


def play(*arguments: Any) -> int:
    """The types never change, and working them out for each batch would cost as much as 100,000 rounds."""
    if not _machine_code:
        _machine_code.append(_play.compiled(*arguments))
    return _machine_code[0](*arguments)
