"""Ranks many hands at once."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from llvmlite import ir
lazy from numba import types
lazy from numba.extending import intrinsic

from caribbean_stud.game.cards import parse_cards
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.ranking import RANK_KEYS
from caribbean_stud.odds.counting.kernel import Kernel, require_numba
from caribbean_stud.odds.counting.keys import strength_table

_BLOCK = 512


def rank_hands(cards: ArrayLike) -> NDArray[np.uint16]:
    """The strengths (0 to 7461) of an (n, 5) array of integers, where card = 4 * rank + suit."""
    try:
        hands = np.asarray(cards)
    except ValueError:
        raise InputError("expected an (n, 5) array of cards, got rows of different lengths") from None
    if hands.ndim != 2 or hands.shape[1] != 5:
        raise InputError(f"expected an (n, 5) array of cards, got the shape {hands.shape}")
    if hands.size and hands.dtype.kind not in "iu":
        raise InputError(f"cards are integers from 0 to 51, not {hands.dtype}")
    strengths = np.empty(len(hands), np.uint16)
    # Unsigned, a negative card is just one that is too large.
    flat = np.ascontiguousarray(hands, hands.dtype.newbyteorder("=")).view(f"u{hands.itemsize}").ravel()
    flat.flags.writeable = False
    ranked = _rank(flat, *_TABLES, strengths)
    for row, hand in enumerate(hands[ranked : ranked + _BLOCK].tolist(), ranked):
        try:
            parse_cards(hand)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    return strengths


def _tables() -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.uint16]]:
    """The place in a table of strengths, as two parts to add; and that table, small enough to stay in the cache.

    One part is by three ranks as digits in base 13, and the other by two after a digit that says "flush".
    """
    two = np.add.outer(RANK_KEYS, RANK_KEYS).ravel()
    twos, by_two = np.unique(two, return_inverse=True)
    threes, by_three = np.unique(np.add.outer(two, RANK_KEYS).ravel(), return_inverse=True)
    table = strength_table()[:, np.add.outer(threes, twos)]
    by_flush_and_two = np.concatenate([by_two, by_two + table[0].size])
    return (by_three * len(twos)).astype(np.uint32), by_flush_and_two.astype(np.uint32), table.ravel()


_TABLES = _tables()


def _prefetch_code(_: Any, address: Any) -> Any:
    """Asks the processor to fetch this memory. It never waits, and never faults."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(prefetch, [builder.inttoptr(arguments[0], pointer), word(0), word(2), word(1)])  # To read data.

    return types.void(types.uintp), generate


require_numba()
_prefetch: Any = intrinsic(_prefetch_code)


@Kernel
def _rank(cards: Any, by_three: Any, by_two: Any, table: Any, strengths: Any) -> int:
    """Returns how many hands it ranked: all, or those before the block with a bad card."""
    small = np.zeros(5 * _BLOCK + 4, np.uint8)
    threes, twos = np.zeros(5 * _BLOCK, np.uint16), np.zeros(5 * _BLOCK, np.uint16)
    after = np.zeros(5 * _BLOCK, np.uint8)  # How many cards of the same hand follow each place.
    for place in range(5 * _BLOCK):
        after[place] = 4 - place % 5
    for first in range(0, len(strengths), _BLOCK):
        # The checks run over the block as one flat row of bytes, which LLVM vectorises.
        block, ranked = cards[5 * first : 5 * (first + _BLOCK)], strengths[first : first + _BLOCK]
        bad = False
        for place in range(len(block)):
            small[place] = block[place]
            bad |= block[place] > np.uint8(51)
        for place in range(len(block)):
            card, rest = small[place], after[place]
            bad |= (
                (card == small[place + 1]) & (rest > 0)
                | (card == small[place + 2]) & (rest > 1)
                | (card == small[place + 3]) & (rest > 2)
                | (card == small[place + 4]) & (rest > 3)
            )
        if bad:
            return first
        for place in range(len(block)):  # Only each hand's first place is used, but all of them vectorise.
            a, b, c, d, e = small[place], small[place + 1], small[place + 2], small[place + 3], small[place + 4]
            is_flush = np.uint8((a ^ b | a ^ c | a ^ d | a ^ e) & 3) == 0
            threes[place] = 169 * (a >> 2) + 13 * (b >> 2) + (c >> 2)
            twos[place] = 169 * is_flush + 13 * (d >> 2) + (e >> 2)
        next_block = block.ctypes.data + np.uint64(block.nbytes)
        for hand in range(len(ranked)):
            at = np.uint64(5 * hand)
            _prefetch(next_block + at * np.uint64(cards.itemsize))  # 64-bit cards are bound by memory.
            ranked[hand] = table[np.uint64(by_three[threes[at]]) + by_two[twos[at]]]
    return len(strengths)
