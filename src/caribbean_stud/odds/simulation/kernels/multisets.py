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


def number_of(ranks: list[Any]) -> Any:
    """The same sum for up to five ranks by arithmetic alone, within 16 bits."""
    number = ranks[0]
    for place, rank in enumerate(ranks[1:], 1):
        term = rank
        for step in range(1, place + 1):
            term *= rank + step
            # The division is exact, so by an odd number it is a multiplication by the inverse.
            term = term * pow(step + 1, -1, 1 << 16) if step % 2 == 0 else term // (step + 1)
        number += term
    return number


@cache
def in_number_order(kinds: int, size: int) -> NDArray[np.uint8]:
    """Every multiset, as a row of ascending values."""
    rest = np.arange(comb(kinds + size - 1, size))
    values = np.empty((len(rest), size), np.uint8)
    for place in reversed(range(size)):
        values[:, place] = np.searchsorted(terms(kinds, size)[place], rest, side="right") - 1
        rest -= terms(kinds, size)[place, values[:, place]]
    return values
