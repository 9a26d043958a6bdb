"""The game's ranking in the form that kernels look up: the sum of five rank keys gives a strength."""

from functools import cache

lazy import numpy as np
lazy from numpy.typing import NDArray

from caribbean_stud.game.ranking import FLUSH_BY_KEY, PLAIN_BY_KEY, RANK_KEYS


@cache
def strength_table() -> NDArray[np.uint16]:
    """Strengths by key: row 0 for mixed suits, row 1 for one suit."""
    table = np.zeros((2, 5 * RANK_KEYS[-1] + 1), np.uint16)
    for row, strengths in zip(table, (PLAIN_BY_KEY, FLUSH_BY_KEY), strict=True):
        row[list(strengths)] = list(strengths.values())
    table.flags.writeable = False
    return table
