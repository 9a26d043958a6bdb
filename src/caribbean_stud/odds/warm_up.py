"""Readies the odds engine ahead of need, for a server."""

import threading

from caribbean_stud.odds.counting.kernel import in_background
lazy from caribbean_stud.odds.analysis import analyze
lazy from caribbean_stud.odds.bonus import six_card_hands
lazy from caribbean_stud.odds.risk import risk


def warm_up() -> threading.Thread:
    """Compile or load the kernels and count the game, in a thread of its own. Returns at once."""
    return in_background(_warm)


def _warm() -> None:
    ante = analyze().ante
    six_card_hands()
    risk(bankroll=ante * 10, ante=ante, rounds=1)
