"""Readies the odds engine ahead of need, for a server."""

import threading
from fractions import Fraction

from caribbean_stud.odds.counting.kernel import in_background
lazy from caribbean_stud.odds.analysis import analyze
lazy from caribbean_stud.odds.bonus import six_card_hands
lazy from caribbean_stud.odds.counting.sitting.walk import Walk
lazy from caribbean_stud.odds.counting.whole_game import counted_game
lazy from caribbean_stud.odds.risk import MAX_WORK, risk


def warm_up() -> threading.Thread:
    """Compile or load the kernels and count the game, in a thread of its own. Returns at once."""
    return in_background(_warm)


def _warm() -> None:
    ante = (analysis := analyze()).ante
    six_card_hands()
    counted_game(analysis.rules.qualifier)
    risk(bankroll=ante * 10, ante=ante, rounds=1)
    list(Walk(1, {1: {-1: Fraction(1)}}, 1, 2).play([1], MAX_WORK))  # Only a long sitting takes this compiled way.
