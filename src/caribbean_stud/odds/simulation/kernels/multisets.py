"""Numbers the multisets of small values from 0 with no gaps: five ranks, or the seats' outcomes."""

from functools import cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray


@cache
def terms(kinds: int, size: int) -> NDArray[np.uint32]:
    """A multiset's number is the sum of `terms[place, value]` over its values in ascending order."""
    return np.array([[comb(value + place, place + 1) for value in range(kinds)] for place in range(size)], np.uint32)


def number_of(a: Any, b: Any, c: Any, d: Any, e: Any) -> Any:
    """The same sum for five ranks, in 16-bit arithmetic with as few multiplications as it can."""
    d_ends, e_ends = d * (d + 3), e * (e + 3)  # x (x + 1) (x + 2) (x + 3) is this times two more than this.
    times_15 = (
        (c * (c + 1) >> 1) * (c + 2) * 5 + (d_ends * (d_ends + 2) >> 3) * 5 + (e_ends * (e_ends + 2) >> 3) * (e + 4)
    )
    # An exact division by an odd number is a multiplication by its inverse, even after wrapping round.
    return a + (b * (b + 1) >> 1) + times_15 * pow(15, -1, 1 << 16)


@cache
def in_number_order(kinds: int, size: int) -> NDArray[np.uint8]:
    """Every multiset, as a row of ascending values."""
    rest = np.arange(comb(kinds + size - 1, size))
    values = np.empty((len(rest), size), np.uint8)
    for place in reversed(range(size)):
        values[:, place] = np.searchsorted(terms(kinds, size)[place], rest, side="right") - 1
        rest -= terms(kinds, size)[place, values[:, place]]
    return values
