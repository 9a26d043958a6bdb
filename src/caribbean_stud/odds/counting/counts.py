"""How many deals end in each way, for any strategy at any table. NumPy is loaded only for a new question."""

from functools import lru_cache
from math import gcd

from caribbean_stud.game.ranking import Category
from caribbean_stud.odds.counting.pricing import Advantage, Stakes, Tally, completions, net_cents
from caribbean_stud.odds.counting.store import remembered
lazy from caribbean_stud.odds.counting import whole_game

_NO_REGRETS = (1, 1, 1, 0)  # Even a raise that loses is as good as a fold.


def advantages(stakes: Stakes, known_cards: int = 1) -> tuple[Advantage, ...]:
    """By `Category`."""
    found = []
    for hand in Category:
        *raised, folded = net_cents(stakes.rules, hand, stakes.ante)
        folded -= stakes.forfeit(hand).cents
        no_qualify, win, push, lose = (net - folded for net in raised)
        # Past this, one win outweighs every loss. Stopping here keeps the sums within 64 bits.
        win = min(win, -lose * completions(known_cards))
        unit = gcd(no_qualify, win, push, lose)
        found.append((no_qualify // unit, win // unit, push // unit, lose // unit) if lose < 0 else _NO_REGRETS)
    return tuple(found)


@lru_cache(maxsize=1024)
@remembered
def _upcard_rows(qualifier: int, gains: tuple[Advantage, ...]) -> Tally:
    return tuple(whole_game.optimal_row(qualifier, hand, gains[hand]) for hand in Category)


@lru_cache(maxsize=256)
def _flashed_rows(qualifier: int, known_cards: int, gains: tuple[Advantage, ...], first: int = 0) -> Tally:
    return whole_game.count_afresh(qualifier, known_cards, gains, first)


def optimal_tally(stakes: Stakes, known_cards: int = 1) -> Tally:
    qualifier, gains = stakes.rules.qualifier, advantages(stakes, known_cards)
    if known_cards == 1:
        return _upcard_rows(qualifier, gains)
    # Count without the jackpot bet, and again only from the lowest hand that would fold a prize away.
    counted = _flashed_rows(qualifier, known_cards, advantages(stakes._replace(meter=None), known_cards))
    first = next((hand for hand in Category if counted[hand].fold and stakes.forfeit(hand)), None)
    return counted if first is None else counted[:first] + _flashed_rows(qualifier, known_cards, gains, first)


def marked_tally(stakes: Stakes, marked: frozenset[int]) -> Tally:
    """Optimal play by one who knows how many of the hole cards have these ranks."""
    return whole_game.marked_rows(stakes.rules.qualifier, marked, advantages(stakes))


@remembered
def fixed_tally(qualifier: int, raise_from: int, raises_below: bytes) -> Tally:
    """For play that goes only by the hand's strength and the upcard's rank: see `whole_game.fixed_raises`."""
    return whole_game.fixed_rows(qualifier, whole_game.fixed_raises(raise_from, raises_below))
