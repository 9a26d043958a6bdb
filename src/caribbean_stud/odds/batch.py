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
    ranked = _rank(flat, _CARD_KEYS, _PAIR_KEYS, _FLUSH_OFFSETS, strength_table().ravel(), strengths)
    for row, hand in enumerate(hands[ranked : ranked + _BLOCK].tolist(), ranked):
        try:
            parse_cards(hand)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    return strengths


# A card's key holds its rank key above a three-bit counter for each suit. Two bytes look up two cards' at once.
_CARD_KEYS = np.array([RANK_KEYS[card >> 2] << 12 | 1 << 3 * (card & 3) for card in range(52)], np.uint32)
_PAIR_KEYS = (_CARD_KEYS[:, None] + np.resize(_CARD_KEYS, 256)).ravel()
_FLUSH_OFFSETS = np.zeros(1 << 12, np.uint32)
_FLUSH_OFFSETS[5 << 3 * np.arange(4)] = strength_table().shape[1]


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
def _rank(cards: Any, keys: Any, pair_keys: Any, flush_offsets: Any, table: Any, strengths: Any) -> int:
    """Returns how many hands it ranked: all, or those before the block with a bad card."""
    small = np.zeros(5 * _BLOCK + 4, np.uint8)
    wide = cards.itemsize > 1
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
        next_block = block.ctypes.data + np.uint64(block.nbytes)
        for hand in range(len(ranked)):
            at = np.uint64(5 * hand)
            if wide:  # Such cards are bound by memory.
                _prefetch(next_block + at * np.uint64(cards.itemsize))
            key = np.uint64(keys[small[at + np.uint64(4)]])
            for place in (np.uint64(0), np.uint64(2)):
                low, high = small[at + place], small[at + place + np.uint64(1)]
                key += pair_keys[np.uint64(low) | np.uint64(high) << np.uint64(8)]
            ranked[hand] = table[(key >> np.uint64(12)) + flush_offsets[key & np.uint64(4095)]]
    return len(strengths)
