"""Optimal play where one card may be exchanged: how all the deals end, and every decision as arrays.

`Strategy.tally(stakes, progress=...)` gives the `ExchangeTally`, which `counting.pricing` reads.
`Strategy.exchange_play(stakes)` gives the `ExchangePlay`, and `Strategy.table` the play of a hand that stands pat.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.ranking import SHAPES, Category
from caribbean_stud.odds.counting.classes import CATEGORIES, Integers, classes
from caribbean_stud.odds.counting.exchange.hands import exchanges
from caribbean_stud.odds.counting.exchange.values import (
    AFTER,
    BLOCK,
    DEALS,
    PAT,
    Gains,
    dealer_counts,
    gains_of,
    values,
)
from caribbean_stud.odds.counting.pricing import ByOutcome, ExchangeTally, Line, Progress, Stakes
from caribbean_stud.odds.counting.upcard import unpack

STAND = -1
_BEYOND_ANY_VALUE = 1 << 61


class ExchangePlay(NamedTuple):
    """A `pattern` has bit i set if the hand holds its i-th lowest distinct rank in the upcard's suit."""

    discard: NDArray[np.int8]
    """`discard[odd, strength, upcard rank, pattern]` is `STAND`, or the card to give up as 3 * rank + kind.

    `odd` is 0 unless exactly four cards share a suit that isn't the upcard's. Then it is 1 + i, where the fifth
    card has the hand's i-th lowest distinct rank. The kind is 0 for the upcard's suit, 1 for another suit that four
    or five of the cards share, and 2 for any other; where two cards fit, either will do.
    """
    after: NDArray[np.uint32]
    """Raise the new hand if `after[strength, upcard rank, 2 * rank + in_suit] >> pattern & 1`.

    `rank` is the discard's, and `in_suit` is 1 if it has the upcard's suit.
    """


def exchange_play(stakes: Stakes, progress: Progress | None = None) -> ExchangePlay:
    qualifier, (gains, _), kinds, (dealt, _) = stakes.rules.qualifier, gains_of(stakes), classes(), exchanges()
    discard, after = np.full((6, len(SHAPES), 13, 32), STAND, np.int8), np.empty((len(SHAPES), 13, 26), np.uint32)
    bits = (1 << kinds.pattern[:, None]).astype(np.uint32)
    for upcard in _upcards(progress):
        worth, hand = values(qualifier, gains, upcard), np.flatnonzero(choose(stakes, upcard)[0])
        held = dealt.held[hand]
        discard[dealt.odd[hand], kinds.strength[held], upcard, kinds.pattern[held]] = dealt.cards[
            hand, worth.place[hand]
        ]
        after[:, upcard] = np.bitwise_or.reduceat(worth.raises_after * bits, kinds.starts[:-1])
    return ExchangePlay(discard, after)


def exchange_tally(stakes: Stakes, progress: Progress | None = None) -> ExchangeTally:
    return _tally(stakes, _Listener(progress))


@dataclass(frozen=True)
class _Listener:
    """Any two are equal, so that a cache takes no notice of who is listening."""

    progress: Progress | None = field(compare=False)


@lru_cache(maxsize=256)
def _tally(stakes: Stakes, listener: _Listener) -> ExchangeTally:
    qualifier, (gains, _) = stakes.rules.qualifier, gains_of(stakes)
    deals = np.zeros((2, len(Category), len(Category), 5), np.int64)
    for upcard in _upcards(listener.progress):
        deals += deals_as_chosen(qualifier, gains, upcard, np.packbits(choose(stakes, upcard)).tobytes())
    return ExchangeTally.of(
        [
            Line(first, exchange, last, ByOutcome(*row))
            for exchange, by_first in zip((False, True), deals.tolist(), strict=True)
            for first in Category
            for last, row in zip(Category, by_first[first], strict=True)
            if any(row) or (first is last and not exchange)
        ]
    )


def _upcards(progress: Progress | None) -> Iterator[int]:
    for upcard in range(13):
        yield upcard
        if progress:
            progress(upcard + 1, 13)


def choose(stakes: Stakes, upcard: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """By `Dealt` hand: whether to exchange, and whether to raise if not."""
    gains, unit = gains_of(stakes)
    worth, hands = values(stakes.rules.qualifier, gains, upcard), CATEGORIES[classes().strength][exchanges()[0].held]
    fee, forfeits = stakes.rules.fee(stakes.ante).cents, [stakes.forfeit(hand).cents for hand in Category]

    def whole(cents: int) -> int:
        """Rounding down changes no comparison below, since values are whole."""
        return min(cents * DEALS // unit, _BEYOND_ANY_VALUE)

    kept = np.array([whole(prize) for prize in forfeits])[hands]
    saved = np.array([whole(prize + fee) for prize in forfeits])[hands]
    return worth.exchanging > np.maximum(worth.raising + saved, whole(fee)), worth.raising + kept >= 0


@lru_cache(maxsize=16 * 13)
def deals_as_chosen(qualifier: int, gains: Gains, upcard: int, choices: bytes) -> Integers:
    """By exchanged or not, the category dealt, the one that plays, and outcome.

    `choices` is `np.packbits` of what `choose` returns. Most changes of the meter leave it alone, and hit the cache.
    """
    (dealt, draws), dealer, kinds = exchanges(), dealer_counts(qualifier), classes()
    bits = np.unpackbits(np.frombuffer(choices, np.uint8), count=2 * len(dealt.held))
    exchanged, raised = bits.view(np.bool_).reshape(2, -1)
    worth, weights, hands = values(qualifier, gains, upcard), dealt.weights(upcard), CATEGORIES[kinds.strength]
    deals = np.zeros((2, len(Category), len(Category), 5), np.int64)

    first, pat = hands[dealt.held], DEALS // PAT * weights * ~exchanged
    _enter(deals[0], first * (len(Category) + 1), pat, raised, dealer.against(upcard)[dealt.held], PAT)

    (plain, flushes), can_be_drawn = dealer.after(upcard), kinds.weights(upcard) > 0
    exchanging = np.flatnonzero(exchanged & (weights > 0))
    for start in range(0, len(exchanging), 2 * BLOCK):
        hand = exchanging[start : start + 2 * BLOCK]
        made, ways = draws.of(dealt.kept[hand, worth.place[hand]])
        discard, hand = dealt.discards[hand, worth.place[hand], None], hand[:, None]
        # The discard is the draw that would give back the same class.
        ways = (ways - ((made == dealt.held[hand]) & (ways > 0))) * can_be_drawn.take(made) * weights[hand]
        packed = plain.take(26 * kinds.strength.take(made) + discard)
        packed += flushes.take(26 * dealer.flush_row.take(made) + discard)
        raises = worth.raises_after.take(26 * made + discard)
        _enter(deals[1], first[hand] * len(Category) + hands.take(made), ways, raises, packed, AFTER)
    return deals


def _enter(
    deals: Integers, lines: Integers, weights: Integers, raises: NDArray[np.bool_], packed: Integers, total: int
) -> None:
    """Add situations of `total` dealer hands each to their lines: 10 * the category dealt + the one that plays."""
    lines, raised = lines.ravel(), (weights * raises).ravel()
    sums = np.zeros((5, len(Category) ** 2), np.int64)
    no_qualify, win, push, _ = unpack(packed.ravel(), total)
    for row, each in zip(
        sums, (raised * no_qualify, raised * win, raised * push, raised, weights.ravel()), strict=True
    ):
        np.add.at(row, lines, each)
    sums[4] = total * (sums[4] - sums[3])
    sums[3] = total * sums[3] - sums[:3].sum(0)
    deals += sums.T.reshape(deals.shape)
