"""The game's ranking, in the order in which the kernels number hands."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.ranking import RANK_KEYS
from caribbean_stud.odds.counting.keys import strength_table
from caribbean_stud.odds.simulation.kernels import multisets


@cache
def keys_by_number(size: int) -> NDArray[np.int64]:
    """The key of each multiset of so many ranks."""
    return np.array(RANK_KEYS)[multisets.in_number_order(13, size)].sum(1)


@cache
def strengths_by_slot() -> NDArray[np.uint16]:
    return strength_table()[:, keys_by_number(5)].ravel()
