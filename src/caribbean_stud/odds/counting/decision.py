"""Counts the dealer's possible hands for one decision, in closed form. docs/mathematics.md explains the method.

A polynomial is held as one integer, with a coefficient in each `width` bits, so Python multiplies it in one step.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import comb, prod
from typing import NamedTuple

from caribbean_stud.game.ranking import SHAPES, SUITED, WEAKEST, Category

type Counts = tuple[int, int, int, int]

_BITS = 21  # Enough for any count of five cards.
_HIGH_CARD, _STRAIGHT, _FLUSH = Category.HIGH_CARD, WEAKEST[Category.STRAIGHT], Category.FLUSH
_STRAIGHT_FLUSH = WEAKEST[Category.STRAIGHT_FLUSH]
_RUNS = [sum(1 << rank for rank in shape.ranks) for shape in SHAPES[_STRAIGHT : _STRAIGHT + 10]]
# The power for holding 0 to 4 cards of a rank. It is 6 for each card and a little more for a set, so that
# five cards come to a different power for each category.
_POWERS = (0, 6, 13, 21, 29)
_PAIRED = {
    Category.PAIR: 31,
    Category.TWO_PAIR: 32,
    Category.THREE_OF_A_KIND: 33,
    Category.FULL_HOUSE: 34,
    Category.FOUR_OF_A_KIND: 35,
}


class Marks(NamedTuple):
    ranks: frozenset[int]
    in_hole: int
    """How many of the dealer's hidden cards have those ranks."""


_UNMARKED = Marks(frozenset(), 0)
_ONE_SUIT = sum(1 << 4 * rank for rank in range(13))


class _Rank(NamedTuple):
    """The ways for the dealer to end up with some cards of one rank."""

    ways: tuple[int, ...]
    """By how many."""
    terms: tuple[int, ...]
    """The same, each at its place in `_POWERS`."""
    up_to: tuple[int, ...]
    """The running sums of the terms."""


@cache
def _rank(unseen: int, shown: int, is_marked: bool, width: int) -> _Rank:
    """A marked card moves the count one field up."""
    drawn = range(-shown, 5 - shown)
    ways = [comb(unseen, each) << _BITS * each * is_marked if each >= 0 else 0 for each in drawn]
    terms = [each << width * power for each, power in zip(ways, _POWERS, strict=True)]
    return _Rank(tuple(ways), tuple(terms), tuple(sum(terms[: most + 1]) for most in range(5)))


@cache
def _groups(strength: int) -> list[tuple[int, int]]:
    """The one or two sizes of group in a hand, larger first, each with its ranks as bits."""
    ranks, groups = SHAPES[strength].ranks, dict[int, int]()
    for rank in ranks:
        groups[ranks.count(rank)] = groups.get(ranks.count(rank), 0) | 1 << rank
    return list(groups.items())


def count_holes(player: int, qualifier: int, dealer: Sequence[int], gone: int, marks: Marks | None = None) -> Counts:
    """No qualify, win, push and lose, over every way to complete `dealer` from the cards not in `gone`."""
    marked, in_hole = marks or _UNMARKED
    width, free, shown, needed, suits = 6 * _BITS if marked else _BITS, ~gone, 0, 0, 0
    for card in dealer:
        shown += 1 << (card & ~3)
        needed |= 1 << (card >> 2)
        suits |= 1 << (card & 3)
    unseen = (free & _ONE_SUIT) + (free >> 1 & _ONE_SUIT) + (free >> 2 & _ONE_SUIT) + (free >> 3 & _ONE_SUIT)
    # Count as if no hand were a flush, and then move each flush to its true strength.
    unqualified, weaker, alike = _by_ranks(player, qualifier, unseen, shown, needed, marked, width)
    if suits.bit_count() == 1:
        suit = free >> (dealer[0] & 3) & _ONE_SUIT
        unqualified += _flush_change(_beside_flushes(qualifier), suit, needed, marked, width)
        if player >= qualifier:
            weaker += _flush_change(_beside_flushes(player), suit, needed, marked, width)
            if SHAPES[player].category not in _PAIRED and not needed & ~_groups(player)[0][1]:
                ones = _suited(suit, needed, marked, width).ones
                flushes = prod([ones[rank] for rank in SHAPES[player].ranks])
                alike += flushes if SHAPES[player].category in SUITED else -flushes
    hidden, shift, field = 5 - len(dealer), _BITS * in_hole, (1 << _BITS) - 1
    unqualified, push = unqualified >> shift & field, alike >> shift & field
    win = (weaker >> shift & field) - unqualified if player >= qualifier else 0
    left = sum([unseen >> 4 * rank & 15 for rank in marked]) if marked else 0
    total = comb(left, in_hole) * comb(52 - gone.bit_count() - left, hidden - in_hole)
    return unqualified, win, push, total - unqualified - win - push


@lru_cache(maxsize=1 << 15)
def _by_ranks(
    player: int, qualifier: int, unseen: int, shown: int, needed: int, marked: frozenset[int], width: int
) -> tuple[int, int, int]:
    """With no flushes: the hands below the qualifier and, if the player's isn't one, those below it and equal to it.

    `unseen` and `shown` count the cards of each rank, in four bits each.
    """
    ranks = [
        *_ranks(0, unseen & 0xFFFF, shown & 0xFFFF, marked, width),
        *_ranks(4, unseen >> 16 & 0xFFFF, shown >> 16 & 0xFFFF, marked, width),
        *_ranks(8, unseen >> 32 & 0xFFFF, shown >> 32 & 0xFFFF, marked, width),
        _rank(unseen >> 48, shown >> 48, 12 in marked, width),
    ]
    plain = _Unpaired([rank.ways[1] for rank in ranks], needed, width)

    def below(strength: int) -> int:
        return plain.below(strength, _HIGH_CARD, _STRAIGHT) + _paired_below(strength, ranks, needed, width)

    if player < qualifier:
        return below(qualifier), 0, 0
    (category, held), alike = SHAPES[player], 0
    if category not in SUITED and not needed & ~sum([members for _, members in _groups(player)]):
        alike = prod([ranks[rank].ways[held.count(rank)] for rank in set(held)])
    return below(qualifier), below(player), alike


@lru_cache(maxsize=1 << 12)
def _ranks(first: int, unseen: int, shown: int, marked: frozenset[int], width: int) -> list[_Rank]:
    """Four in a row."""
    return [_rank(unseen >> 4 * at & 15, shown >> 4 * at & 15, first + at in marked, width) for at in range(4)]


@cache
def _beside_flushes(strength: int) -> int:
    """All the hands of a paired category stand alike to a flush, so its weakest does for them."""
    category = SHAPES[strength].category
    return WEAKEST[category] if category in _PAIRED else strength


@lru_cache(maxsize=1 << 13)
def _suited(suit: int, needed: int, marked: frozenset[int], width: int) -> _Unpaired:
    """The dealer's flushes. `suit` has a bit, four apart, for each rank of it that is unseen."""
    ones = [1 if needed >> rank & 1 else (suit >> 4 * rank & 1) << _BITS * (rank in marked) for rank in range(13)]
    return _Unpaired(ones, needed, width)


@lru_cache(maxsize=1 << 15)
def _flush_change(strength: int, suit: int, needed: int, marked: frozenset[int], width: int) -> int:
    suited = _suited(suit, needed, marked, width)
    return suited.below(strength, _FLUSH, _STRAIGHT_FLUSH) - suited.below(strength, _HIGH_CARD, _STRAIGHT)


class _Unpaired:
    """The hands of five different ranks, given the ways to hold each rank and the ranks that are `needed`."""

    __slots__ = ("needed", "ones", "runs", "width")

    def __init__(self, ones: list[int], needed: int, width: int) -> None:
        self.ones, self.needed, self.width = ones, needed, width
        ace_low = [ones[12], *ones]
        self.runs = [(low, prod(ace_low[low : low + 5])) for low in _runs_through(needed)]

    def below(self, strength: int, scattered: Category, first_run: int) -> int:
        """If those not in a run are of the category `scattered`, and runs start at the strength `first_run`."""
        category = SHAPES[strength].category
        if category < scattered:
            return 0
        limit = _groups(strength)[0][1] if category is scattered else 1 << 13
        hands = _lower_sets(self.ones, self.needed, limit, 5, self.width)
        for low, ways in self.runs:
            hands += ways * ((first_run + low < strength) - (_RUNS[low] < limit))
        return hands


@cache
def _runs_through(ranks: int) -> list[int]:
    return [low for low, run in enumerate(_RUNS) if not ranks & ~run]


def _lower_sets(ways: list[int], needed: int, limit: int, size: int, width: int) -> int:
    """The ways to hold `size` ranks that include the `needed` ones and, as bits, come to less than `limit`."""
    every, lower = 1, 0
    for each in ways:
        if needed & 1:
            lower = lower * each << width if limit & 1 else 0
            every = every * each << width
        else:
            if limit & 1:
                lower = (lower * each << width) + every
            every += every * each << width
        needed >>= 1
        limit >>= 1
    return (every if limit else lower) >> width * size & (1 << width) - 1


def _paired_below(strength: int, ranks: list[_Rank], needed: int, width: int) -> int:
    """The hands with a pair or more of a rank that are weaker than this."""
    category = SHAPES[strength].category
    if category is _HIGH_CARD:
        return 0
    (size, leading), *rest = _groups(strength) if category in _PAIRED else [(4, 0)]
    every, lower, equal, five_cards = 1, 0, 1, (1 << 36 * width) - 1
    for place, (ways, terms, up_to) in enumerate(ranks):
        if leading >> place & 1:
            lower = lower * terms[size] + every * up_to[size - 1] & five_cards
            equal *= ways[size]
        elif lower:
            lower = lower * up_to[size - 1] & five_cards
        every = every * up_to[size] & five_cards
    field = (1 << width) - 1
    hands = sum([every >> width * power & field for hand, power in _PAIRED.items() if hand < category])
    for small, kickers in rest:
        others = [0 if leading >> place & 1 else rank.ways[small] for place, rank in enumerate(ranks)]
        hands += lower >> width * _PAIRED[category] & field
        hands += equal * _lower_sets(others, needed & ~leading, kickers, kickers.bit_count(), width)
    return hands


def card_bits(cards: Iterable[int]) -> int:
    bits = 0
    for card in cards:
        bits |= 1 << card
    return bits
