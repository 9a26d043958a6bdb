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

    Ranks are four bits each. One part is by three of them and then a bit for a flush; the other is by two.
    """
    keys = np.resize(RANK_KEYS, 16)
    two = np.add.outer(keys, keys).ravel()
    twos, by_two = np.unique(two, return_inverse=True)
    threes, by_three = np.unique(np.add.outer(keys, two).ravel(), return_inverse=True)
    table = strength_table()[:, np.add.outer(threes, twos)]
    by_flush_and_three = len(twos) * np.concatenate([by_three, by_three + len(threes)])
    return by_flush_and_three.astype(np.uint32), by_two.astype(np.uint32), table.ravel()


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
    byte, word = np.uint8, np.uint64
    small, twos, thirds = np.zeros(5 * _BLOCK + 4, byte), np.zeros(5 * _BLOCK, byte), np.zeros(5 * _BLOCK, byte)
    after = np.zeros(5 * _BLOCK, byte)  # How many cards of the same hand follow each place.
    for place in range(5 * _BLOCK):
        after[place] = 4 - place % 5
    for first in range(0, len(strengths), _BLOCK):
        # All but the look-ups run over the block as one flat row of bytes, which LLVM vectorises.
        block, ranked = cards[5 * first : 5 * (first + _BLOCK)], strengths[first : first + _BLOCK]
        bad, bits = False, block[0]
        for place in range(len(block)):
            small[place] = block[place]
            bits = cards.dtype.type(bits | block[place])
        for place in range(len(block)):
            a, b, c, d, e = small[place], small[place + 1], small[place + 2], small[place + 3], small[place + 4]
            rest = after[place]
            bad |= (a == b) & (rest > 0) | (a == c) & (rest > 1) | (a == d) & (rest > 2) | (a == e) & (rest > 3)
            bad |= a > byte(51)
            twos[place] = a >> 2 | b << 2 & 0xF0
            thirds[place] = c >> 2 | (16 if byte((a ^ b | a ^ c | a ^ d | a ^ e) & 3) == 0 else 0)
        if bad or bits > byte(63):
            return first
        next_block = block.ctypes.data + word(block.nbytes)
        for hand in range(len(ranked)):
            at = word(5 * hand)
            _prefetch(next_block + at * word(cards.itemsize))  # 64-bit cards are bound by memory.
            three = by_three[word(thirds[at]) << word(8) | word(twos[at])]
            ranked[hand] = table[word(three) + by_two[twos[at + word(3)]]]
    return len(strengths)
