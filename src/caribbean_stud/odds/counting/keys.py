"""The game's ranking in the form that kernels look up: the sum of five rank keys gives a strength."""

from bisect import bisect_left
from functools import cache
from typing import TYPE_CHECKING

from caribbean_stud.game import ranking

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

RANK_KEYS = ranking.RANK_KEYS
PLAIN_BY_KEY = ranking.PLAIN_BY_KEY
FLUSH_BY_KEY = ranking.FLUSH_BY_KEY
WEAKEST = tuple(bisect_left(ranking.SHAPES, (category,)) for category in ranking.Category)
"""The lowest strength of each category."""


@cache
def strength_table() -> NDArray[np.uint16]:
    """Strengths by key: row 0 for mixed suits, row 1 for one suit."""
    import numpy as np

    table = np.zeros((2, 5 * RANK_KEYS[-1] + 1), np.uint16)
    for row, strengths in zip(table, (PLAIN_BY_KEY, FLUSH_BY_KEY), strict=True):
        row[list(strengths)] = list(strengths.values())
    table.flags.writeable = False
    return table
